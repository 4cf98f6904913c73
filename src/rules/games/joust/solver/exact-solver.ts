import { type BySeat, bySeat, other, SEATS, type Seat } from "../../../game/index.ts";
import type { JoustSetup } from "../clash.ts";
import { type FixedPoint, floorDivide } from "../fixed-point.ts";
import { carryover } from "../melee.ts";
import {
  type ChargeProfile,
  fallenOf,
  MAX_PROFILES,
  marginOf,
  type PassOptions,
  passOptionsOf,
} from "./attack-profiles.ts";
import { LazyArray } from "./lazy-array.ts";
import { MeleeGame } from "./melee-game.ts";
import { PassGame } from "./pass-game.ts";
import { StepFunction } from "./step-function.ts";

/** A position is solved when the two bounds add up to within this of 1. It allows for rounding in the matrix games. */
const TOLERANCE = 1e-6;

/** A melee position takes less memory than a pass position, so this many count as one unit of work. */
const MELEE_ROUNDS_PER_PASS = 5;

/** The position before a pass. */
export interface Position {
  passesRidden: number;
  stamina: BySeat<number>;
  /** Seat a's score minus seat b's. */
  lead: FixedPoint;
}

/** One way that a pass can go. */
export interface Line {
  profiles: BySeat<number>;
  chance: number;
}

/**
 * A pass in which every unsolved outcome counts as a loss for one rider. Its value is a lower bound on their chance.
 */
class LowerBound extends PassGame {
  /** For each outcome, how much smaller the rider's lead could be without lowering its payoff. */
  readonly slack = new Float64Array(MAX_PROFILES ** 2);
}

export interface Analysis {
  /** Each rider's chance of winning under best play. A draw counts as half. */
  guaranteed: BySeat<number>;
  /** The pass from each rider's side. Playing its solution secures `guaranteed`. Valid until the next call. */
  bounds: BySeat<PassGame>;
}

/**
 * Solves the joust for the chance of winning. Positions include the score, so there are too many to solve them all.
 * Instead it keeps a proven lower bound on each rider's chance, and explores only the optimistic lines of play, until
 * the two bounds add up to 1.
 */
export class ExactSolver {
  private readonly passOptions: BySeat<LazyArray<PassOptions>>;
  private readonly knownChances: LazyArray<LazyArray<BySeat<StepFunction>>>[];
  private readonly bounds: BySeat<LowerBound>[];
  private readonly falls: BySeat<LazyArray<MeleeGame>>;
  private readonly melees = new Map<string, MeleeGame>();
  private work = 0;

  constructor(
    private readonly setup: JoustSetup,
    private readonly maxWork = 2_000_000,
  ) {
    const passes = Array.from({ length: setup.rules.passes });
    this.passOptions = bySeat((seat) => new LazyArray((stamina) => passOptionsOf(setup, seat, stamina)));
    this.knownChances = passes.map(
      () => new LazyArray(() => new LazyArray(() => ({ a: new StepFunction(), b: new StepFunction() }))),
    );
    this.bounds = passes.map(() => bySeat(() => new LowerBound()));
    this.falls = bySeat(
      (unseated) =>
        new LazyArray((points) => {
          const penalties = carryover(setup, { unseated, margin: points * setup.one });
          const key = JSON.stringify(penalties);
          const melee = this.melees.get(key) ?? new MeleeGame(setup, penalties);
          this.melees.set(key, melee);
          return melee;
        }),
    );
  }

  analyse(position: Position): Analysis {
    const bounds = this.bounds[position.passesRidden] as BySeat<LowerBound>;
    const a = this.passOptions.a.at(position.stamina.a);
    const b = this.passOptions.b.at(position.stamina.b);
    bounds.a.reset(a, b);
    bounds.b.reset(b, a);
    if (++this.work > this.maxWork) throw new RangeError(`it needs more than ${this.maxWork} positions`);
    for (let i = 0; i < a.profiles.length; i++) {
      for (let j = 0; j < b.profiles.length; j++) this.readOutcome(position, bounds, i, j);
    }
    // Each round settles at least one outcome, unless rounding errors keep the bounds apart.
    for (let round = 0; round <= MAX_PROFILES ** 2; round++) {
      const guaranteed = { a: bounds.a.solve(), b: bounds.b.solve() };
      if (1 - guaranteed.a - guaranteed.b <= TOLERANCE) {
        for (const seat of SEATS) this.record(position, seat, bounds[seat], guaranteed[seat]);
        return { guaranteed, bounds };
      }

      for (const { profiles } of linesOf(bounds, "optimistic")) {
        this.explore(position, bounds, profiles.a, profiles.b);
        this.readOutcome(position, bounds, profiles.a, profiles.b);
        bounds.a.invalidate(profiles.a, profiles.b);
        bounds.b.invalidate(profiles.b, profiles.a);
      }
    }
    throw new RangeError("rounding errors keep its bounds apart");
  }

  /** The melee that follows a pass, if one does. */
  private meleeAfter(
    { passesRidden, lead }: Position,
    a: ChargeProfile,
    b: ChargeProfile,
    margin: FixedPoint,
  ): MeleeGame | null {
    const fallen = fallenOf(a, b, margin);
    if (fallen) return (fallen === "a" ? this.falls.a : this.falls.b).at(floorDivide(Math.abs(margin), this.setup.one));
    return passesRidden + 1 === this.setup.rules.passes && lead + margin === 0 ? this.falls.a.at(0) : null;
  }

  /** Writes what is known so far about one outcome into both bounds. */
  private readOutcome(position: Position, bounds: BySeat<LowerBound>, i: number, j: number): void {
    const a = bounds.a.own.profiles[i] as ChargeProfile;
    const b = bounds.b.own.profiles[j] as ChargeProfile;
    const margin = marginOf(a, b);
    const lead = position.lead + margin;
    const melee = this.meleeAfter(position, a, b, margin);
    const atA = i * MAX_PROFILES + j;
    const atB = j * MAX_PROFILES + i;
    if (!melee && position.passesRidden + 1 < this.knownChances.length) {
      const knownChances = (this.knownChances[position.passesRidden + 1] as LazyArray<LazyArray<BySeat<StepFunction>>>)
        .at(a.staminaLeft)
        .at(b.staminaLeft);
      readKnownChance(knownChances.a, lead, bounds.a, atA);
      readKnownChance(knownChances.b, -lead, bounds.b, atB);
      return;
    }
    const chance = melee ? melee.known(a.staminaLeft, b.staminaLeft, Math.sign(lead)) : Number(lead > 0);
    bounds.a.outcomes[atA] = Math.max(0, chance);
    bounds.b.outcomes[atB] = chance < 0 ? 0 : 1 - chance;
    // After the last pass, only the sign of the lead matters.
    bounds.a.slack[atA] = lead < 0 ? Infinity : Math.max(0, lead - 1);
    bounds.b.slack[atB] = lead > 0 ? Infinity : Math.max(0, -lead - 1);
  }

  private explore(position: Position, bounds: BySeat<LowerBound>, i: number, j: number): void {
    this.readOutcome(position, bounds, i, j);
    const known =
      (bounds.a.outcomes[i * MAX_PROFILES + j] as number) + (bounds.b.outcomes[j * MAX_PROFILES + i] as number);
    if (1 - known <= TOLERANCE) return;
    const a = bounds.a.own.profiles[i] as ChargeProfile;
    const b = bounds.b.own.profiles[j] as ChargeProfile;
    const margin = marginOf(a, b);
    const lead = position.lead + margin;
    const melee = this.meleeAfter(position, a, b, margin);
    if (melee) this.work += melee.solveStart(a.staminaLeft, b.staminaLeft, Math.sign(lead)) / MELEE_ROUNDS_PER_PASS;
    else
      this.analyse({ passesRidden: position.passesRidden + 1, stamina: { a: a.staminaLeft, b: b.staminaLeft }, lead });
  }

  /** Stores a bound. It also holds for smaller leads, until an outcome that the rider relies on would change. */
  private record({ passesRidden, stamina, lead }: Position, seat: Seat, bound: LowerBound, guaranteed: number): void {
    if (guaranteed <= 0) return;
    let slack = Infinity;
    const answers = bound.other.profiles.length;
    bound.declarations.rowMix.forEach((chance, i) => {
      if (chance === 0) return;
      for (const profile of bound.own.shifts[i] as number[]) {
        for (let at = profile * MAX_PROFILES, end = at + answers; at < end; at++) {
          if ((bound.outcomes[at] as number) > 0) slack = Math.min(slack, bound.slack[at] as number);
        }
      }
    });
    this.knownChances[passesRidden]
      ?.at(stamina.a)
      .at(stamina.b)
      [seat].add((seat === "a" ? lead : -lead) - slack, guaranteed);
  }
}

function readKnownChance(knownChances: StepFunction, lead: FixedPoint, bound: LowerBound, at: number): void {
  const step = knownChances.stepAt(lead);
  bound.outcomes[at] = knownChances.chances[step] as number;
  bound.slack[at] = lead - (knownChances.leads[step] as number);
}

/**
 * The ways that a pass can go. Cautious riders each play the solution of their own bound. Optimistic riders each play
 * the strategy that is worst for the opponent's bound. The gap between the bounds is at most the mean gap along the
 * optimistic lines.
 */
export function linesOf(bounds: BySeat<PassGame>, style: "cautious" | "optimistic"): Line[] {
  const cautious = style === "cautious";
  const mix = (seat: Seat) =>
    cautious ? bounds[seat].declarations.rowMix : bounds[other(seat)].declarations.columnMix;
  const shift = (seat: Seat, own: number, theirs: number, seen?: number) =>
    cautious ? bounds[seat].ownShift(own, theirs, seen) : bounds[other(seat)].otherShift(theirs, own, seen);
  const lines: Line[] = [];
  const [mixA, mixB] = [mix("a"), mix("b")];
  for (let i = 0; i < mixA.length; i++) {
    for (let j = 0; j < mixB.length && mixA[i]; j++) {
      const chance = (mixA[i] as number) * (mixB[j] as number);
      if (chance === 0) continue;
      const order = bounds.a.whoShiftsLast(i, j);
      if (order > 0) {
        for (const [b] of shift("b", j, i))
          for (const [a] of shift("a", i, j, b)) lines.push({ profiles: { a, b }, chance });
      } else {
        for (const [a, p] of shift("a", i, j)) {
          for (const [b, q] of shift("b", j, i, order < 0 ? a : undefined))
            lines.push({ profiles: { a, b }, chance: chance * p * q });
        }
      }
    }
  }
  return lines;
}
