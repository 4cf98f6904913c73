import { MatrixGame } from "../../../game/index.ts";
import { JOUST_ATTACKS } from "../names.ts";
import { DECLARATIONS } from "../pass.ts";
import { MAX_PROFILES, type PassOptions } from "./attack-profiles.ts";

const SIZE = DECLARATIONS.length;
const NO_OPTIONS: PassOptions = { profiles: [], shifts: [], shiftInitiative: [] };
const sealedShift = new MatrixGame(JOUST_ATTACKS.length);

/** A profile's index, and the chance that a rider ends up with it. */
export type Choice = [profile: number, chance: number];

/** One pass from one rider's side: a matrix game of declarations, whose payoffs come from solving the shifts. */
export class PassGame {
  /** The payoff to `own` of each pair of profiles, at `own * MAX_PROFILES + other`. Fill it after `reset`. */
  readonly outcomes: Float64Array = new Float64Array(MAX_PROFILES ** 2);
  /** `own` is the row player. */
  readonly declarations: MatrixGame = new MatrixGame(SIZE);
  own: PassOptions = NO_OPTIONS;
  other: PassOptions = NO_OPTIONS;
  private readonly stale = new Uint8Array(SIZE * SIZE);

  reset(own: PassOptions, other: PassOptions): void {
    this.own = own;
    this.other = other;
    this.stale.fill(1);
  }

  /** Marks one outcome as changed. The next `solve` recomputes only the declarations that can lead to it. */
  invalidate(ownProfile: number, otherProfile: number): void {
    for (const i of this.own.profiles[ownProfile]?.from ?? []) {
      for (const j of this.other.profiles[otherProfile]?.from ?? []) this.stale[i * SIZE + j] = 1;
    }
  }

  solve(): number {
    const { stale, declarations } = this;
    for (let i = 0; i < SIZE; i++) {
      for (let j = 0; j < SIZE; j++)
        if (stale[i * SIZE + j]) declarations.payoffs[i * SIZE + j] = this.afterShifts(i, j);
    }
    stale.fill(0);
    return declarations.solve();
  }

  /** How `own` shifts after declarations `i` and `j`. `seen` is the other rider's profile, if they shifted first. */
  ownShift(i: number, j: number, seen?: number): Choice[] {
    const mine = this.own.shifts[i] as number[];
    const theirs = seen === undefined ? (this.other.shifts[j] as number[]) : [seen];
    if (this.isSealed(i, j)) return this.sealed(mine, theirs, sealedShift.rowMix, mine);
    return [[best(mine, (profile) => Math.min(...theirs.map((each) => this.outcome(profile, each)))), 1]];
  }

  otherShift(i: number, j: number, seen?: number): Choice[] {
    const mine = seen === undefined ? (this.own.shifts[i] as number[]) : [seen];
    const theirs = this.other.shifts[j] as number[];
    if (this.isSealed(i, j)) return this.sealed(mine, theirs, sealedShift.columnMix, theirs);
    return [[best(theirs, (profile) => -Math.max(...mine.map((each) => this.outcome(each, profile)))), 1]];
  }

  /** Positive if `own` shifts last, negative if the other rider does, and 0 if they shift in a sealed step. */
  whoShiftsLast(i: number, j: number): number {
    if (this.other.shifts[j]?.length === 1) return 1;
    if (this.own.shifts[i]?.length === 1) return -1;
    return (this.own.shiftInitiative[i] as number) - (this.other.shiftInitiative[j] as number);
  }

  private isSealed(i: number, j: number): boolean {
    return this.whoShiftsLast(i, j) === 0;
  }

  private outcome(ownProfile: number, otherProfile: number): number {
    return this.outcomes[ownProfile * MAX_PROFILES + otherProfile] as number;
  }

  private sealed(mine: number[], theirs: number[], mix: Float64Array, profiles: number[]): Choice[] {
    this.solveSealed(mine, theirs);
    return profiles.map((profile, k): Choice => [profile, mix[k] as number]).filter(([, chance]) => chance > 0);
  }

  private solveSealed(mine: number[], theirs: number[]): number {
    let at = 0;
    for (const profile of mine) for (const each of theirs) sealedShift.payoffs[at++] = this.outcome(profile, each);
    return sealedShift.solve();
  }

  private afterShifts(i: number, j: number): number {
    const mine = this.own.shifts[i] as number[];
    const theirs = this.other.shifts[j] as number[];
    if (mine.length + theirs.length === 2) return this.outcome(i, j);
    const order = this.whoShiftsLast(i, j);
    if (order === 0) return this.solveSealed(mine, theirs);
    return order < 0
      ? this.firstMover(mine, MAX_PROFILES, theirs, 1, 1)
      : -this.firstMover(theirs, 1, mine, MAX_PROFILES, -1);
  }

  /**
   * The best payoff that the first rider to shift can guarantee. The strides and sign read `outcomes` from their side.
   */
  private firstMover(first: number[], stride: number, second: number[], across: number, sign: number): number {
    let most = -Infinity;
    for (let x = 0; x < first.length; x++) {
      const row = (first[x] as number) * stride;
      let least = Infinity;
      for (let y = 0; y < second.length && least > most; y++) {
        const payoff = sign * (this.outcomes[row + (second[y] as number) * across] as number);
        if (payoff < least) least = payoff;
      }
      if (least > most) most = least;
    }
    return most;
  }
}

/** Ties go to the first, so that a rider holds unless a shift gains something. */
function best(profiles: number[], payoff: (profile: number) => number): number {
  const payoffs = profiles.map(payoff);
  return profiles[payoffs.indexOf(Math.max(...payoffs))] as number;
}
