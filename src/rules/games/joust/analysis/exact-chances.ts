import { bySeat } from "../../../game/index.ts";
import type { JoustSetup } from "../clash.ts";
import { passOptionsOf } from "../solver/attack-profiles.ts";
import { ExactSolver, type Position } from "../solver/exact-solver.ts";
import { SliceBudget } from "../solver/slice-budget.ts";
import { type StaminaGrid, staminaGridsOf } from "../solver/stamina-grid.ts";
import type { Chances, MeleePosition } from "./chances.ts";
import { Melees } from "./melees.ts";

/** A melee position takes about this many times less work than a pass position. */
const MELEE_POSITIONS_PER_PASS = 10;

/** About two seconds of work. It is a count and not a time, so that every machine gives the same analysis. */
const MAX_OUTCOMES = 24_000_000;

/**
 * A position takes time in proportion to its outcomes, and riders who stay fresh enough to shift have many more. Most
 * positions are in the last pass.
 */
export function affordablePositions(setup: JoustSetup): number {
  const last = staminaGridsOf(setup, Infinity).grids.at(-1) as StaminaGrid;
  const { a, b } = bySeat((seat) => {
    const counts = last[seat].staminas.map((stamina) => passOptionsOf(setup, seat, stamina).profiles.length);
    return counts.reduce((sum, count) => sum + count) / counts.length;
  });
  return Math.round(MAX_OUTCOMES / (a * b));
}

/** Exact chances. Its methods throw a RangeError once the solvers have used up `maxPositions`. */
export class ExactChances implements Chances {
  private readonly solver: ExactSolver;
  private readonly meleeBudget: SliceBudget;
  private readonly melees: Melees;

  constructor(setup: JoustSetup, maxPositions: number) {
    this.solver = new ExactSolver(setup, maxPositions);
    this.meleeBudget = new SliceBudget(maxPositions * MELEE_POSITIONS_PER_PASS);
    this.melees = new Melees(setup, 1, this.meleeBudget);
  }

  beforePass(position: Position): number {
    return this.solver.analyse(position).guaranteed.a;
  }

  beforeRound({ penalties, stamina, hits, ahead }: MeleePosition): number {
    // The whole budget is one slice, so a solver that asks for a second has run out.
    const slice = this.meleeBudget.run(() => this.melees.with(penalties).next(stamina, hits, ahead).solve()).next();
    if (!slice.done) throw new RangeError("The melee has too many positions");
    return slice.value;
  }
}
