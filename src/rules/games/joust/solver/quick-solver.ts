import { type BySeat, bySeat, other, type Seat } from "../../../game/index.ts";
import type { JoustSetup } from "../clash.ts";
import type { FixedPoint } from "../fixed-point.ts";
import { carryover } from "../melee.ts";
import { STATS } from "../names.ts";
import { fallenOf, MAX_PROFILES, marginOf, meleeProfiles, type PassOptions, passOptionsOf } from "./attack-profiles.ts";
import { LazyArray } from "./lazy-array.ts";
import { PassGame } from "./pass-game.ts";
import { type StaminaGrid, staminaGridsOf } from "./stamina-grid.ts";

/** One for each pass, since a pass's outcomes come from solving the next. */
const games: PassGame[] = [];

/** How a rider fares in an average melee round, on their feet and for each point of the margin that felled them. */
interface MeleeStrength {
  edge: number;
  lostPerPoint: number;
}

/**
 * Plays for the greatest score difference. That needs no score in the position, so a matchup has only thousands
 * of them. A fall is valued as if the melee were scored in points too.
 */
export class QuickSolver {
  private readonly passOptions: BySeat<LazyArray<PassOptions>>;
  private readonly meleeStrengths: BySeat<LazyArray<MeleeStrength>>;
  private readonly grids: StaminaGrid[];
  /** Mirrors have the most sealed shifts, which are slow, but only half their positions need solving. */
  private readonly isMirror: boolean;
  /** NaN where not yet solved. It is all that is worth keeping: hand it to a later solver of the same matchup. */
  readonly values: Float64Array;

  /** Later staminas are rounded as finely as `mostPositions` allows, which bounds both work and memory. */
  constructor(
    private readonly setup: JoustSetup,
    maxPositions = Infinity,
    values?: Float64Array,
  ) {
    this.passOptions = bySeat((seat) => new LazyArray((stamina) => passOptionsOf(setup, seat, stamina)));
    this.meleeStrengths = bySeat((seat) => new LazyArray((stamina) => meleeStrengthOf(setup, seat, stamina)));
    const { grids, positions } = staminaGridsOf(setup, maxPositions);
    this.grids = grids;
    this.isMirror = STATS.every((stat) => setup.stats.a[stat] === setup.stats.b[stat]);
    this.values = values ?? new Float64Array(positions).fill(Number.NaN);
  }

  /** The next pass, solved, with seat a as its `own`. It is good until the next call. */
  pass(passesRidden: number, a: number, b: number): PassGame {
    const game = this.fillPass(passesRidden, a, b);
    game.solve();
    return game;
  }

  /** The points by which a can expect to outscore b from here on. */
  value(passesRidden: number, a: number, b: number): number {
    if (passesRidden >= this.grids.length) return 0;
    const grid = this.grids[passesRidden] as StaminaGrid;
    const i = grid.a.nearest[a] as number;
    const j = grid.b.nearest[b] as number;
    if (this.isMirror && i <= j) return i === j ? 0 : -this.value(passesRidden, b, a);
    const at = grid.from + i * grid.b.staminas.length + j;
    const known = this.values[at] as number;
    if (!Number.isNaN(known)) return known;
    const value = this.compute(passesRidden, grid, i, j);
    this.values[at] = value;
    return value;
  }

  /** Every second mark is the mean of its neighbours, which loses far less than rounding to them would. */
  private compute(passesRidden: number, grid: StaminaGrid, i: number, j: number): number {
    const [a, b] = [grid.a.staminas[i] as number, grid.b.staminas[j] as number];
    // A mirror is decided by the smallest of margins, and is half the work as it is.
    if (this.isMirror) return this.fillPass(passesRidden, a, b).solve();
    const [aroundA, aroundB] = [neighboursOf(grid.a.staminas, i), neighboursOf(grid.b.staminas, j)];
    if (aroundA) return (this.value(passesRidden, aroundA[0], b) + this.value(passesRidden, aroundA[1], b)) / 2;
    if (aroundB) return (this.value(passesRidden, a, aroundB[0]) + this.value(passesRidden, a, aroundB[1])) / 2;
    return this.fillPass(passesRidden, a, b).solve();
  }

  /** What a pass is worth to a, with all that follows it. `margin` is a's impact less b's. */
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
  // A margin that the usual carryovers divide evenly.
  const points = 60;
  const [edge = 0, fallen = 0] = [other(seat), seat].map((unseated) => {
    const penalty = carryover(setup, { unseated, margin: points * setup.one })[seat];
    const edges = meleeProfiles(setup, seat, stamina, penalty).flatMap((profile) => profile.edge);
    return edges.reduce((sum, each) => sum + each / setup.one, 0) / edges.length;
  });
  return { edge, lostPerPoint: (edge - fallen) / points };
}
