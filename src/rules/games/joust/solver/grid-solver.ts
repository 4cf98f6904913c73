import { type BySeat, bySeat, type Seat } from "../../../game/index.ts";
import type { JoustSetup } from "../clash.ts";
import { carryover } from "../melee.ts";
import { type ChargeProfile, MAX_PROFILES } from "./attack-profiles.ts";
import type { Analysis, Position } from "./exact-solver.ts";
import { LazyArray } from "./lazy-array.ts";
import { MeleeGame } from "./melee-game.ts";
import { PassGame } from "./pass-game.ts";
import { outlookOf, type RiderOutlook } from "./rider-outlook.ts";

/** How closely the solved positions are spaced. */
export interface Grid {
  stamina: number;
  /** How many leads are solved on each side of an even position. */
  leads: number;
  meleeStamina: number;
  /** The margin of an unseat is rounded to a multiple of this. */
  fall: number;
}

export const GRIDS = {
  rough: { stamina: 4, leads: 6, meleeStamina: 5, fall: 12 },
  close: { stamina: 1, leads: 12, meleeStamina: 2, fall: 6 },
} as const satisfies Record<string, Grid>;

/** One pass's work space. Each pass has its own, since a pass's outcomes come from solving the next pass. */
interface Scratch {
  game: PassGame;
  /** For each of seat b's profiles: the outlook that it leaves, and the nearest stamina on the grid. */
  outlooks: Float64Array;
  columns: Int32Array;
}

const scratches = new LazyArray<Scratch>(() => ({
  game: new PassGame(),
  outlooks: new Float64Array(MAX_PROFILES),
  columns: new Int32Array(MAX_PROFILES),
}));
const fromB = new PassGame();

/** Payoffs that differ only by interpolation noise would give the simplex method pivots too small to trust. */
function rounded(chance: number): number {
  return ((chance * 16_384 + 0.5) | 0) / 16_384;
}

/**
 * Estimates the chance of winning from a grid of positions. Stamina matters mostly through the points that it will
 * score, so a position is looked up by its projected lead: the lead so far, plus the difference between the riders'
 * outlooks. What stamina does beyond that is small, which is why a coarse grid of staminas is enough.
 */
export class GridSolver {
  private readonly riders: BySeat<RiderOutlook>;
  /** By pass and the two staminas: seat a's chance at each projected lead, or -1 if not solved yet. */
  private readonly curves: LazyArray<LazyArray<LazyArray<Float32Array>>>;
  private readonly falls: BySeat<LazyArray<MeleeGame>>;
  /** Half of the solved leads are within this many points of even. */
  private readonly spread: number;

  constructor(
    private readonly setup: JoustSetup,
    private readonly grid: Grid,
  ) {
    const { accuracy, impact } = setup.rules;
    this.spread = 10 + 3 * accuracy.counter * impact.accuracy;
    this.riders = bySeat((seat) => outlookOf(setup, seat));
    this.curves = new LazyArray(
      () => new LazyArray(() => new LazyArray(() => new Float32Array(2 * grid.leads + 1).fill(-1))),
    );
    this.falls = bySeat(
      (unseated) =>
        new LazyArray((steps) => {
          const penalties = carryover(setup, { unseated, margin: steps * grid.fall * setup.one });
          return new MeleeGame(setup, penalties, grid.meleeStamina);
        }),
    );
  }

  /** Seat a's chance of winning. A draw counts as half. */
  chance({ passesRidden, stamina, lead }: Position): number {
    return this.fill(passesRidden, stamina.a, stamina.b, lead / this.setup.one).solve();
  }

  /** As `ExactSolver.analyse`, except that the chances are estimates. */
  analyse(position: Position): Analysis {
    const chance = this.chance(position);
    const { game } = scratches.at(position.passesRidden);
    fromB.reset(game.other, game.own);
    for (let i = 0; i < game.own.profiles.length; i++) {
      for (let j = 0; j < game.other.profiles.length; j++)
        fromB.outcomes[j * MAX_PROFILES + i] = 1 - (game.outcomes[i * MAX_PROFILES + j] as number);
    }
    fromB.solve();
    return { guaranteed: { a: chance, b: 1 - chance }, bounds: { a: game, b: fromB } };
  }

  /** Fills in a pass's outcomes. `lead` is in points. This is the inner loop, so it repeats `marginOf` and `fallenOf`. */
  private fill(passesRidden: number, staminaA: number, staminaB: number, lead: number): PassGame {
    const { riders, grid, spread } = this;
    const { game, outlooks, columns } = scratches.at(passesRidden);
    game.reset(riders.a.options.at(staminaA), riders.b.options.at(staminaB));
    const { outcomes } = game;
    const [own, answers] = [game.own.profiles, game.other.profiles];
    const next = passesRidden + 1;
    const isLast = next === this.setup.rules.passes;
    const perUnit = 1 / this.setup.one;
    for (let j = 0; j < answers.length; j++) {
      const { staminaLeft } = answers[j] as ChargeProfile;
      outlooks[j] = riders.b.points(next, staminaLeft);
      columns[j] = Math.round(staminaLeft / grid.stamina);
    }
    for (let i = 0; i < own.length; i++) {
      const a = own[i] as ChargeProfile;
      const outlook = riders.a.points(next, a.staminaLeft);
      const row = Math.round(a.staminaLeft / grid.stamina);
      const curves = this.curves.at(next).at(row);
      for (let j = 0, at = i * MAX_PROFILES; j < answers.length; j++, at++) {
        const b = answers[j] as ChargeProfile;
        const margin = (a.edge[b.attack] as number) - (b.edge[a.attack] as number);
        const after = lead + margin * perUnit;
        if (margin > 0 ? margin >= b.threshold : margin < 0 && -margin >= a.threshold) {
          outcomes[at] = this.melee(margin > 0 ? "b" : "a", Math.abs(margin) * perUnit, a, b, after);
        } else if (isLast) {
          outcomes[at] = Math.abs(after) < 1e-9 ? this.melee("a", 0, a, b, 0) : Number(after > 0);
        } else {
          const projected = after + outlook - (outlooks[j] as number);
          const place = grid.leads * (1 + projected / (Math.abs(projected) + spread));
          const below = place | 0;
          const column = columns[j] as number;
          const curve = curves.at(column);
          let low = curve[below] as number;
          let high = curve[below + 1] as number;
          if (low < 0) low = this.solveNode(next, row, column, below);
          if (high < 0) high = this.solveNode(next, row, column, below + 1);
          outcomes[at] = rounded(low + (high - low) * (place - below));
        }
      }
    }
    return game;
  }

  private solveNode(passesRidden: number, row: number, column: number, place: number): number {
    const { grid, riders } = this;
    const [a, b] = [row * grid.stamina, column * grid.stamina];
    const share = place / grid.leads - 1;
    // The two ends stand for an endless lead, so they get a large one.
    const projected = (this.spread * share) / Math.max(1 - Math.abs(share), 0.01);
    const lead = projected - riders.a.points(passesRidden, a) + riders.b.points(passesRidden, b);
    const chance = Math.max(0, this.fill(passesRidden, a, b, lead).solve());
    this.curves.at(passesRidden).at(row).at(column)[place] = chance;
    return chance;
  }

  private melee(fallen: Seat, margin: number, a: ChargeProfile, b: ChargeProfile, lead: number): number {
    const { fall, meleeStamina } = this.grid;
    const melee = (fallen === "a" ? this.falls.a : this.falls.b).at(Math.round(Math.floor(margin + 1e-9) / fall));
    const staminaA = Math.round(a.staminaLeft / meleeStamina) * meleeStamina;
    const staminaB = Math.round(b.staminaLeft / meleeStamina) * meleeStamina;
    const ahead = lead > 0 ? 1 : lead < 0 ? -1 : 0;
    const known = melee.known(staminaA, staminaB, ahead);
    if (known >= 0) return rounded(known);
    melee.solveStart(staminaA, staminaB, ahead);
    return rounded(melee.known(staminaA, staminaB, ahead));
  }
}
