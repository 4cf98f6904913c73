import type { JoustSetup } from "../clash.ts";
import type { Position } from "../solver/exact-solver.ts";
import { GRIDS, GridSolver } from "../solver/grid-solver.ts";
import type { Chances, MeleePosition } from "./chances.ts";
import { Melees, meleeSpacing } from "./melees.ts";

/** The grids get coarser to stay within these, so that a long custom ruleset still takes seconds. */
const MAX_STAMINA_PAIRS = 8000;
const MAX_MELEE_POSITIONS = 8000;

/** Estimates chances with a bounded amount of work. */
export class EstimatedChances implements Chances {
  private readonly solver: GridSolver;
  private readonly melees: Melees;

  constructor(setup: JoustSetup) {
    const { rules, stats } = setup;
    const stamina = Math.ceil(Math.sqrt((rules.passes * stats.a.stamina * stats.b.stamina) / MAX_STAMINA_PAIRS));
    const meleeStamina = meleeSpacing(setup, MAX_MELEE_POSITIONS);
    this.solver = new GridSolver(setup, { ...GRIDS.close, stamina, meleeStamina });
    this.melees = new Melees(setup, meleeStamina);
  }

  beforePass(position: Position): number {
    return this.solver.chance(position);
  }

  beforeRound({ penalties, stamina, hits, ahead }: MeleePosition): number {
    return this.melees.with(penalties).next(stamina, hits, ahead).solve();
  }
}
