import { CENTRE, distance, type Hex } from "tiltyard/rules";
import { announcement } from "../../state/announcement.ts";
import type { MatchProps, Play } from "../contract.ts";
import { type HexToPoint, keyOf, neighbourOf, type Point } from "./geometry.ts";
import { describeHex, unitLabel } from "./narration.ts";
import { type Plan, pointAt, select, selectUnit, unitAt } from "./selection.ts";
import { isStanding, stateOf } from "./state.ts";

export interface BoardContext extends MatchProps<"tactics"> {
  plan: Plan | null;
  place: HexToPoint;
  play?: Play;
}

/** How far a tap may be from its target, in SVG units. One unit is about a pixel on a phone. */
const MAX_TAP_DISTANCE = 24;
/** Taps favour counters, because a counter is drawn larger than its hex. */
const COUNTER_BIAS = 4;

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The first tap on a hex previews the move, and the second plays it. */
function choose({ view, plan, play }: BoardContext, hex: Hex): void {
  const unit = unitAt(view, hex);
  if (unit) selectUnit(view, unit);
  else if (plan?.walk && plan.cursor && distance(plan.cursor, hex) === 0) giveOrder(plan, plan.walk, play);
  // Scrolling now would slide the hex from under the tap that confirms it.
  else pointAt(view, hex, false);
}

/** Plays a unit's order. Its target stays selected, or the next shot would default to the weakest enemy. */
export function giveOrder({ unit, target }: Plan, move: string, play?: Play): void {
  select({ unit: unit.id, target: target?.seat === unit.seat ? undefined : target?.id });
  play?.(move);
}

/** A finger is wider than a hex, so a tap goes to the nearest thing that can be chosen. */
export function tapAt(context: BoardContext, [x, y]: Point): void {
  const { view, plan, place } = context;
  const gapTo = (hex: Hex, bias: number) => ({ hex, gap: Math.hypot(place(hex)[0] - x, place(hex)[1] - y) - bias });
  const standing = stateOf(view).units.filter(isStanding);
  const [nearest] = [
    ...standing.map(({ at }) => gapTo(at, COUNTER_BIAS)),
    ...(plan?.reach ?? []).map((hex) => gapTo(hex, 0)),
  ].sort((one, other) => one.gap - other.gap);
  if (nearest && nearest.gap < MAX_TAP_DISTANCE) choose(context, nearest.hex);
  else select({ pointed: undefined });
}

function describeCursor(context: BoardContext, hex: Hex): string {
  const { view, plan } = context;
  const among = (hexes: Hex[] = []) => hexes.some((each) => distance(each, hex) === 0);
  const unit = unitAt(view, hex);
  if (unit) return `${unitLabel(unit.id)}, ${unit.health} health`;
  if (among(stateOf(view).board.obstacles)) return "a rock";
  return among(plan?.reach) ? describeHex(context, hex) : "out of reach";
}

export function pressKey(context: BoardContext, event: KeyboardEvent): void {
  const { view, plan } = context;
  if (!plan || event.altKey || event.ctrlKey || event.metaKey) return;
  const from = plan.cursor ?? plan.unit.at;
  const arrow = ARROWS[event.key];
  if (arrow) {
    const facing = view.you === "b" ? -1 : 1;
    const next = neighbourOf(from, facing * arrow[0], facing * arrow[1]);
    const hex = distance(next, CENTRE) <= stateOf(view).board.radius ? next : from;
    pointAt(view, hex);
    announcement.value = `${keyOf(hex)}: ${describeCursor(context, hex)}.`;
  } else if (event.key === "Enter" || event.key === " ") choose(context, from);
  else if (event.key === "Escape") select({ pointed: undefined });
  else return;
  event.preventDefault();
}
