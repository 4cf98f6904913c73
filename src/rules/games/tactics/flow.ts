import {
  type BySeat,
  bySeat,
  leader,
  type Moves,
  objectionUnlessListed,
  other,
  type Result,
  SEATS,
  type Seat,
  type Step,
} from "../../game/index.ts";
import { actionPoints, NO_AP } from "./action-points.ts";
import { type Battlefield, hasState, healthOf, standing, type Unit } from "./battlefield.ts";
import { boardOf } from "./board.ts";
import { type Outcome, outcomeOf, recoveryOf, withEffect } from "./effects.ts";
import { type Hex, mirrored } from "./hex.ts";
import { FORMATIONS, type Formation, type UnitId } from "./names.ts";
import { legalOrders, type Order, readOrder } from "./orders.ts";
import type { TacticsRules } from "./ruleset-schema.ts";
import type { Squad } from "./squad.ts";
import type { ActionView } from "./view-schema.ts";

export interface Battle extends Battlefield {
  squads: BySeat<Squad>;
  /** 0 during deployment. Greater than the ruleset's `turns` once time is up. */
  turn: number;
  active: Seat;
  /** The actions of the current turn and of each side's previous turn. */
  actions: ActionView[];
}

export function start(rules: TacticsRules, squads: BySeat<Squad>): Battle {
  return { rules, board: boardOf(rules.map), units: [], squads, turn: 0, active: "a", actions: [] };
}

export function next(battle: Battle): Step | Result {
  if (battle.turn === 0) return { name: "deploy", kind: "sealed", seats: [...SEATS] };
  const health = bySeat((seat) => healthOf(battle, seat));
  const winner = leader(health);
  if (health.a === 0 || health.b === 0) return { winner, reason: "elimination" };
  if (battle.turn > battle.rules.turns) return { winner, reason: "health" };
  return { name: "action", kind: "open", seats: [battle.active] };
}

export function legal(battle: Battle, seat: Seat): string[] {
  if (battle.turn === 0) return [...FORMATIONS];
  return seat === battle.active ? legalOrders(battle, seat) : [];
}

export function objection(battle: Battle, seat: Seat, move: string): string | null {
  if (battle.turn === 0) return objectionUnlessListed(FORMATIONS, move);
  if (seat !== battle.active) return "It is not your turn.";
  const order = readOrder(battle, seat, move);
  return typeof order === "string" ? order : null;
}

export function play(battle: Battle, moves: Moves): Battle {
  if (battle.turn > 0) return act(battle, moves[battle.active] ?? "");
  const units = SEATS.flatMap((seat) => deployed(battle, seat, moves[seat] as Formation));
  return beginTurn({ ...battle, units }, 1, "a");
}

export function hexesOf({ map }: TacticsRules, seat: Seat, formation: Formation): Hex[] {
  return seat === "a" ? map.formations[formation] : map.formations[formation].map(mirrored);
}

function deployed({ rules, squads }: Battle, seat: Seat, formation: Formation): Unit[] {
  const hexes = hexesOf(rules, seat, formation);
  return squads[seat].units.map((recruit, index) => ({
    id: `${seat}${index + 1}` as UnitId,
    seat,
    ...recruit,
    at: hexes[index] as Hex,
    ...rules.unit,
    // Seat b starts dug in, to make up for moving second.
    states: seat === "b" ? ["dug-in"] : [],
    ap: NO_AP,
  }));
}

export function beginTurn(battle: Battle, turn: number, active: Seat): Battle {
  const readied = (unit: Unit): Unit => ({
    ...unit,
    states: unit.states.filter((state) => state !== "braced" && state !== "dug-in"),
    ap: actionPoints(battle, unit),
  });
  const units = battle.units.map((unit) => (unit.seat === active ? readied(unit) : unit));
  // A bot plays its whole turn as soon as a player's turn ends, so the next view must still include both turns.
  const actions = battle.actions.filter((each) => each.turn >= (each.seat === "a" && active === "b" ? turn : turn - 1));
  return { ...battle, turn, active, units, actions };
}

function endTurn(battle: Battle): Battle {
  const { turn, active } = battle;
  const rested = (unit: Unit): Unit => ({
    ...unit,
    states: hasState(unit, "stunned") ? ["braced"] : [],
    ap: NO_AP,
  });
  const units = battle.units.map((unit) => (unit.seat === active && unit.health > 0 ? rested(unit) : unit));
  return beginTurn({ ...battle, units }, active === "b" ? turn + 1 : turn, other(active));
}

function outcomeOfOrder(battle: Battle, order: Order): Outcome {
  if ("target" in order) return outcomeOf(battle, order);
  return { cover: false, effects: order.action === "recover" ? [recoveryOf(battle.rules, order.unit)] : [] };
}

/** The unit after paying for its order. A stunned unit has a single action, whatever its AP. */
function spent(unit: Unit, order: Order): Unit {
  return {
    ...unit,
    at: order.action === "move" ? (order.path.at(-1) as Hex) : unit.at,
    ap: { ...unit.ap, left: hasState(unit, "stunned") ? 0 : unit.ap.left - 1 },
  };
}

function act(battle: Battle, move: string): Battle {
  const { turn, active } = battle;
  const order = readOrder(battle, active, move);
  if (typeof order === "string") throw new Error(`The illegal move ${move} was played: ${order}`);
  const action: ActionView = {
    number: (battle.actions.at(-1)?.number ?? 0) + 1,
    turn,
    seat: active,
    move,
    action: order.action,
    unit: "unit" in order ? order.unit.id : null,
    target: "target" in order ? order.target.id : null,
    path: "path" in order ? order.path : [],
    ...outcomeOfOrder(battle, order),
  };
  const units = battle.units.map((before) => {
    const unit = before.id === action.unit ? spent(before, order) : before;
    return action.effects.filter((effect) => effect.unit === unit.id).reduce(withEffect, unit);
  });
  const after = { ...battle, units, actions: [...battle.actions, action] };
  if (healthOf(after, other(active)) === 0) return after;
  return order.action === "end" || standing(after, active).every(({ ap }) => ap.left === 0) ? endTurn(after) : after;
}
