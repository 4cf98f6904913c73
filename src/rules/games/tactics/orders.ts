import type { Seat } from "../../game/index.ts";
import { type Battlefield, hasState, reachableNodes, reachOf, standing, type Unit } from "./battlefield.ts";
import { isObstacle, isOnBoard, pathTo } from "./board.ts";
import { distance, type Hex, hexText, parseHex } from "./hex.ts";
import { AIMED } from "./names.ts";
import { type Aim, aimText, legalAims, objectionToAim } from "./targeting.ts";

/** A move in a turn, parsed and found legal. */
export type Order =
  Aim | { action: "move"; unit: Unit; path: Hex[] } | { action: "recover"; unit: Unit } | { action: "end" };

const USAGE = `Write move/UNIT/Q,R, ACTION/UNIT/TARGET (${AIMED.join(", ")}), recover/UNIT or end.`;

export function moveText(unit: Unit, to: Hex): string {
  return `move/${unit.id}/${hexText(to)}`;
}

function moveOrder(field: Battlefield, unit: Unit, to: Hex): Order | string {
  const { rules, board, units } = field;
  if (hasState(unit, "suppressed")) return `${unit.id} is suppressed, and cannot move.`;
  if (hasState(unit, "suppressing")) return `${unit.id} is suppressing, and cannot move again in this turn.`;
  if (!isOnBoard(board, to)) return `${hexText(to)} is off the board.`;
  if (isObstacle(board, to)) return `${hexText(to)} is an obstacle.`;
  const there = units.find(({ at, health }) => health > 0 && distance(at, to) === 0);
  if (there) return `${hexText(to)} is taken by ${there.id}.`;
  const node = reachableNodes(field, unit).find(({ hex }) => distance(hex, to) === 0);
  if (node) return { action: "move", unit, path: pathTo(node) };
  return `No free path to ${hexText(to)} is within ${unit.id}'s reach of ${reachOf(rules, unit)}.`;
}

function objectionToUnit(unit: Unit, seat: Seat): string | null {
  if (unit.seat !== seat) return `${unit.id} is not your unit.`;
  if (hasState(unit, "out")) return `${unit.id} is out.`;
  return unit.ap.left > 0 ? null : `${unit.id} is out of AP.`;
}

/** Parses a move by the seat whose turn it is. Returns the order, or a string that says why the move is illegal. */
export function readOrder(field: Battlefield, seat: Seat, move: string): Order | string {
  if (move === "end") return { action: "end" };
  const [verb, subject, object, ...more] = move.split("/");
  const [unit, target] = [subject, object].map((id) => field.units.find((each) => each.id === id));
  if (!unit || more.length > 0) return USAGE;
  if (verb === "recover" && object === undefined) {
    return (
      objectionToUnit(unit, seat) ??
      (hasState(unit, "stunned") ? { action: "recover", unit } : `${unit.id} is not stunned.`)
    );
  }
  const to = verb === "move" && parseHex(object ?? "");
  if (to) return objectionToUnit(unit, seat) ?? moveOrder(field, unit, to);
  const action = AIMED.find((each) => each === verb);
  if (!action || !target) return USAGE;
  const aim = { action, unit, target };
  return objectionToUnit(unit, seat) ?? objectionToAim(field, aim) ?? aim;
}

/** Attacks come first and `end` last, so a client that always takes the first move fights when it can. */
export function legalOrders(field: Battlefield, seat: Seat): string[] {
  const ready = standing(field, seat).filter(({ ap }) => ap.left > 0);
  const walks = (unit: Unit) => reachableNodes(field, unit).slice(1);
  return [
    ...ready.flatMap((unit) => legalAims(field, unit).map(aimText)),
    ...ready.filter((unit) => hasState(unit, "stunned")).map(({ id }) => `recover/${id}`),
    ...ready.flatMap((unit) => walks(unit).map(({ hex }) => moveText(unit, hex))),
    "end",
  ];
}
