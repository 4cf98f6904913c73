import { CENTRE, distance, type Hex } from "tiltyard/rules";
import { announcement } from "../../state/announcement.ts";
import type { Play, Sight } from "../contract.ts";
import { keyOf, type Place, type Point, stepped } from "./geometry.ts";
import { describeHex, tagOf } from "./narration.ts";
import { type Plan, pick, pickUnit, pointAt, unitAt } from "./selection.ts";
import { isStanding, stateOf } from "./state.ts";

export interface Pointing extends Sight<"tactics"> {
  plan: Plan | null;
  place: Place;
  play?: Play;
}

/** In the board's units, which are about a pixel each on a phone. */
const SNAP = 24;
/** A counter is drawn larger than its hex. */
const COUNTER_BIAS = 4;

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A hex is shown first, and moved to only when it is chosen again. */
function choose({ view, plan, play }: Pointing, hex: Hex): void {
  const unit = unitAt(view, hex);
  if (unit) pickUnit(view, unit);
  else if (plan?.walk && plan.cursor && distance(plan.cursor, hex) === 0) give(plan, plan.walk, play);
  // Scrolling now would slide the hex from under the tap that confirms it.
  else pointAt(view, hex, false);
}

/** Plays a unit's order. Its target stays picked, so that the next shot is not at whoever is weakest by then. */
export function give({ unit, target }: Plan, move: string, play?: Play): void {
  pick({ unit: unit.id, target: target?.seat === unit.seat ? undefined : target?.id });
  play?.(move);
}

/** A finger is wider than a hex, so a tap goes to the nearest thing that can be chosen. */
export function tapAt(pointing: Pointing, [x, y]: Point): void {
  const { view, plan, place } = pointing;
  const gapTo = (hex: Hex, bias: number) => ({ hex, gap: Math.hypot(place(hex)[0] - x, place(hex)[1] - y) - bias });
  const standing = stateOf(view).units.filter(isStanding);
  const [nearest] = [
    ...standing.map(({ at }) => gapTo(at, COUNTER_BIAS)),
    ...(plan?.reach ?? []).map((hex) => gapTo(hex, 0)),
  ].sort((one, other) => one.gap - other.gap);
  if (nearest && nearest.gap < SNAP) choose(pointing, nearest.hex);
  else pick({ pointed: undefined });
}

function whatIsAt(pointing: Pointing, hex: Hex): string {
  const { view, plan } = pointing;
  const among = (hexes: Hex[] = []) => hexes.some((each) => distance(each, hex) === 0);
  const unit = unitAt(view, hex);
  if (unit) return `${tagOf(unit.id)}, ${unit.health} health`;
  if (among(stateOf(view).board.obstacles)) return "a rock";
  return among(plan?.reach) ? describeHex(pointing, hex) : "out of reach";
}

export function pressKey(pointing: Pointing, event: KeyboardEvent): void {
  const { view, plan } = pointing;
  if (!plan || event.altKey || event.ctrlKey || event.metaKey) return;
  const from = plan.cursor ?? plan.unit.at;
  const arrow = ARROWS[event.key];
  if (arrow) {
    const facing = view.you === "b" ? -1 : 1;
    const next = stepped(from, facing * arrow[0], facing * arrow[1]);
    const hex = distance(next, CENTRE) <= stateOf(view).board.radius ? next : from;
    pointAt(view, hex);
    announcement.value = `${keyOf(hex)}: ${whatIsAt(pointing, hex)}.`;
  } else if (event.key === "Enter" || event.key === " ") choose(pointing, from);
  else if (event.key === "Escape") pick({ pointed: undefined });
  else return;
  event.preventDefault();
}
