import { type BySeat, bySeat, other, type Seat } from "../../../game/index.ts";
import type { JoustSetup } from "../clash.ts";
import type { FixedPoint } from "../fixed-point.ts";
import { carryover } from "../melee.ts";
import { STATS } from "../names.ts";
import { fallenOf, MAX_PROFILES, marginOf, meleeProfiles, type PassOptions, passOptionsOf } from "./attack-profiles.ts";
import { LazyArray } from "./lazy-array.ts";
import { PassGame } from "./pass-game.ts";
import type { SliceBudget } from "./slice-budget.ts";
import { type StaminaGrid, staminaGridsOf } from "./stamina-grid.ts";

/** One reusable game for each pass, since a pass's outcomes come from solving the next pass. */
const games: PassGame[] = [];

/**
 * A rider's mean edge in a melee round, and how much of it they lose for each point of the margin that unseated them.
 */
interface MeleeStrength {
  edge: number;
  lostPerPoint: number;
}

/**
 * Solves the joust for the greatest score difference. Positions then need not include the score, so a matchup has only
 * thousands of them. An unseat is valued as if the melee were also scored in points. The bots use this solver.
 */
export class QuickSolver {
  private readonly passOptions: BySeat<LazyArray<PassOptions>>;
  private readonly meleeStrengths: BySeat<LazyArray<MeleeStrength>>;
  private readonly grids: StaminaGrid[];
  /** Whether both riders have the same stats. That means many slow sealed shifts, but symmetry halves the positions. */
  private readonly isMirror: boolean;
  /**
   * Each position's value, or NaN if not solved yet. To reuse the work, pass it to a new solver of the same matchup.
   */
  readonly values: Float64Array;

  /** Later staminas are rounded as finely as `maxPositions` allows, which limits both work and memory. */
  constructor(
    private readonly setup: JoustSetup,
    maxPositions = Infinity,
    values?: Float64Array,
    private readonly budget?: SliceBudget,
  ) {
    this.passOptions = bySeat((seat) => new LazyArray((stamina) => passOptionsOf(setup, seat, stamina)));
    this.meleeStrengths = bySeat((seat) => new LazyArray((stamina) => meleeStrengthOf(setup, seat, stamina)));
    const { grids, positions } = staminaGridsOf(setup, maxPositions);
    this.grids = grids;
    this.isMirror = STATS.every((stat) => setup.stats.a[stat] === setup.stats.b[stat]);
    this.values = values ?? new Float64Array(positions).fill(Number.NaN);
  }

  /** Solves the next pass, with seat a as its `own`. The result is valid until the next call. */
  pass(passesRidden: number, a: number, b: number): PassGame {
    const game = this.fillPass(passesRidden, a, b);
    game.solve();
    return game;
  }

  /** The points by which seat a can expect to outscore seat b from this position on. */
  value(passesRidden: number, a: number, b: number): number {
    if (passesRidden >= this.grids.length) return 0;
    const grid = this.grids[passesRidden] as StaminaGrid;
    const i = grid.a.nearest[a] as number;
    const j = grid.b.nearest[b] as number;
    if (this.isMirror && i <= j) return i === j ? 0 : -this.value(passesRidden, b, a);
    const at = grid.from + i * grid.b.staminas.length + j;
    const known = this.values[at] as number;
    if (!Number.isNaN(known)) return known;
    const interpolated = this.interpolate(passesRidden, grid, i, j);
    const value =
      interpolated ?? this.fillPass(passesRidden, grid.a.staminas[i] as number, grid.b.staminas[j] as number).solve();
    this.values[at] = value;
    if (interpolated === null) this.budget?.count();
    return value;
  }

  /** Every second grid point is interpolated from its neighbours, which is far more accurate than a coarser grid. */
  private interpolate(passesRidden: number, grid: StaminaGrid, i: number, j: number): number | null {
    const [a, b] = [grid.a.staminas[i] as number, grid.b.staminas[j] as number];
    // A mirror match is decided by tiny margins and is already half the work, so it is not interpolated.
    if (this.isMirror) return null;
    const [aroundA, aroundB] = [neighboursOf(grid.a.staminas, i), neighboursOf(grid.b.staminas, j)];
    if (aroundA) return (this.value(passesRidden, aroundA[0], b) + this.value(passesRidden, aroundA[1], b)) / 2;
    if (aroundB) return (this.value(passesRidden, a, aroundB[0]) + this.value(passesRidden, a, aroundB[1])) / 2;
    return null;
  }

  /** The payoff of a pass to seat a, including all later passes. `margin` is a's impact minus b's. */
  payoff(passesRidden: number, margin: FixedPoint, fallen: Seat | null, a: number, b: number): number {
    const points = margin / this.setup.one;
    if (!fallen) return points + this.value(passesRidden + 1, a, b);
    const strengthA = this.meleeStrengths.a.at(a);
    const strengthB = this.meleeStrengths.b.at(b);
    const perRound = strengthA.edge - strengthB.edge + points * (fallen === "a" ? strengthA : strengthB).lostPerPoint;
    return points + this.setup.rules.melee.hitsToWin * perRound;
  }

  private fillPass(passesRidden: number, a: number, b: number): PassGame {
    games[passesRidden] ??= new PassGame();
    const game = games[passesRidden];
    game.reset(this.passOptions.a.at(a), this.passOptions.b.at(b));
    let row = 0;
    for (const own of game.own.profiles) {
      let at = row;
      for (const answer of game.other.profiles) {
        const margin = marginOf(own, answer);
        game.outcomes[at++] = this.payoff(
          passesRidden,
          margin,
          fallenOf(own, answer, margin),
          own.staminaLeft,
          answer.staminaLeft,
        );
      }
      row += MAX_PROFILES;
    }
    return game;
  }
}

function neighboursOf(staminas: number[], i: number): [number, number] | null {
  const [below, above] = [staminas[i - 1], staminas[i + 1]];
  return i % 2 === 1 && below !== undefined && above !== undefined ? [below, above] : null;
}

function meleeStrengthOf(setup: JoustSetup, seat: Seat, stamina: number): MeleeStrength {
  // A margin that the usual carryover divisors divide evenly.
  const points = 60;
  const [edge = 0, fallen = 0] = [other(seat), seat].map((unseated) => {
    const penalty = carryover(setup, { unseated, margin: points * setup.one })[seat];
    const edges = meleeProfiles(setup, seat, stamina, penalty).flatMap((profile) => profile.edge);
    return edges.reduce((sum, each) => sum + each / setup.one, 0) / edges.length;
  });
  return { edge, lostPerPoint: (edge - fallen) / points };
}
