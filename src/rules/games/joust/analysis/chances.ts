import type { BySeat } from "../../../game/index.ts";
import type { Modifiers } from "../clash.ts";
import type { Position } from "../solver/exact-solver.ts";

/** The position before a melee round. */
export interface MeleePosition {
  penalties: BySeat<Modifiers>;
  stamina: BySeat<number>;
  hits: BySeat<number>;
  /** The sign of seat a's lead in the joust, which breaks a tie. */
  ahead: number;
}

/** Seat a's chance of winning if both riders play perfectly from here on. A draw counts as half. */
export interface Chances {
  beforePass(position: Position): number;
  beforeRound(position: MeleePosition): number;
}
