import type { Seat } from "../../game/index.ts";
import { type Board, type PathNode, searchPaths } from "./board.ts";
import type { UnitState } from "./names.ts";
import type { TacticsRules } from "./ruleset-schema.ts";
import type { UnitView } from "./view-schema.ts";

export type Unit = Omit<UnitView, "reach" | "options">;

/** A position without its history. A bot can build one from its view. */
export interface Battlefield {
  rules: TacticsRules;
  board: Board;
  units: Unit[];
}

export function hasState(unit: Unit, state: UnitState): boolean {
  return unit.states.includes(state);
}

/** A seat's units that are not out. */
export function standing({ units }: Battlefield, seat: Seat): Unit[] {
  return units.filter((unit) => unit.seat === seat && unit.health > 0);
}

export function healthOf(field: Battlefield, seat: Seat): number {
  return standing(field, seat).reduce((sum, { health }) => sum + health, 0);
}

/** Rounds up, so that a stunned unit's one action always does something. */
export function halvedIfStunned(unit: Unit, amount: number): number {
  return hasState(unit, "stunned") ? Math.ceil(amount / 2) : amount;
}

export function reachOf({ armor }: TacticsRules, unit: Unit): number {
  if (hasState(unit, "out") || hasState(unit, "suppressed") || hasState(unit, "suppressing")) return 0;
  return halvedIfStunned(unit, unit.speed - armor[unit.armor].weight);
}

/** The hexes that a unit can reach in that many moves, starting with its own. Units of both sides block a path. */
export function reachableNodes({ rules, board, units }: Battlefield, unit: Unit, moves = 1): PathNode[] {
  const taken = units.filter(({ health }) => health > 0).map(({ at }) => at);
  return searchPaths(board, unit.at, moves * reachOf(rules, unit), taken);
}
