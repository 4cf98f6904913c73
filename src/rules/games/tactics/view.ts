import { bySeat, isResult, type Seat, type Viewer } from "../../game/index.ts";
import { actionPoints } from "./action-points.ts";
import { healthOf, reachOf, type Unit } from "./battlefield.ts";
import { outcomeOf } from "./effects.ts";
import { type Battle, hexesOf, next } from "./flow.ts";
import type { Hex } from "./hex.ts";
import { FORMATIONS, type Formation } from "./names.ts";
import { aimText, legalAims } from "./targeting.ts";
import type { TacticsView, UnitView } from "./view-schema.ts";

function unitView(battle: Battle, unit: Unit, acting: boolean): UnitView {
  const { id, seat, armor, speed, traits, at, health, morale, sanity, states } = unit;
  const options = (acting ? legalAims(battle, unit) : []).map((aim) => ({
    move: aimText(aim),
    action: aim.action,
    target: aim.target.id,
    ...outcomeOf(battle, aim),
  }));
  const ap = acting ? unit.ap : { ...actionPoints(battle, unit), left: 0 };
  const reach = reachOf(battle.rules, unit);
  return { id, seat, armor, speed, traits, at, health, morale, sanity, states, ap, reach, options };
}

/** The same for every viewer. Both squads are secret until they are deployed, and nothing is secret after that. */
export function view(battle: Battle, _viewer: Viewer, finished: boolean): TacticsView {
  const { rules, board, turn, units, actions } = battle;
  const active = turn === 0 || finished || isResult(next(battle)) ? null : battle.active;
  const choices = (seat: Seat) =>
    Object.fromEntries(FORMATIONS.map((id) => [id, hexesOf(rules, seat, id)])) as Record<Formation, Hex[]>;
  return {
    board: { radius: board.radius, obstacles: board.obstacles, formations: turn === 0 ? bySeat(choices) : null },
    turn: Math.min(turn, rules.turns),
    turns: rules.turns,
    active,
    full: rules.unit,
    units: units.map((unit) => unitView(battle, unit, unit.seat === active)),
    health: bySeat((seat) => healthOf(battle, seat)),
    actions,
  };
}
