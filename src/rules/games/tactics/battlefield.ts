import type { Seat } from "../../game/index.ts";
import { type Board, type Stop, walk } from "./board.ts";
import type { UnitState } from "./names.ts";
import type { TacticsRules } from "./ruleset.ts";
import type { UnitView } from "./view-schema.ts";

export type Unit = Omit<UnitView, "reach" | "options">;

/** A position, without its history. A bot can put one together from its view. */
export interface Field {
  rules: TacticsRules;
  board: Board;
  units: Unit[];
}

export function is(unit: Unit, state: UnitState): boolean {
  return unit.states.includes(state);
}

/** A seat's units that are not out. */
export function standing({ units }: Field, seat: Seat): Unit[] {
  return units.filter((unit) => unit.seat === seat && unit.health > 0);
}

export function healthOf(field: Field, seat: Seat): number {
  return standing(field, seat).reduce((sum, { health }) => sum + health, 0);
}

/** Half for a stunned unit, rounded up so that its one action always does something. */
export function atStrength(unit: Unit, amount: number): number {
  return is(unit, "stunned") ? Math.ceil(amount / 2) : amount;
}

export function reachOf({ armor }: TacticsRules, unit: Unit): number {
  if (is(unit, "out") || is(unit, "suppressed") || is(unit, "suppressing")) return 0;
  return atStrength(unit, unit.speed - armor[unit.armor].weight);
}

/** Where a unit can get to in that many moves, beginning with where it is. Friend and foe both block a path. */
export function stopsOf({ rules, board, units }: Field, unit: Unit, moves = 1): Stop[] {
  const taken = units.filter(({ health }) => health > 0).map(({ at }) => at);
  return walk(board, unit.at, moves * reachOf(rules, unit), taken);
}
