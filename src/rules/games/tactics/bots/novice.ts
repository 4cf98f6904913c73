import { type Dice, draw, other, type Seat } from "../../../game/index.ts";
import { type Field, healthOf, is, reachOf, standing, stopsOf, type Unit } from "../battlefield.ts";
import { pathTo, type Stop } from "../board.ts";
import type { Hex } from "../hex.ts";
import type { Aimed } from "../names.ts";
import { moveText } from "../orders.ts";
import { aimText, prospectsOf } from "../targeting.ts";
import { bearingsOf, type Deed, dangerOf, deedsAt, moraleWorth, total } from "./evaluation.ts";

/** How much harm to itself counts, against harm done. */
const CAUTION = 1;
/** For each hex by which the nearest enemy is out of range. */
const PULL = 0.25;
/** The dice choose among plans that are this close to the best, unless staying put is one of them. */
const WHIM = 0.2;

/** Walk to a hex, or stay, and spend the remaining AP there. */
interface Plan {
  stop: Stop;
  deeds: Deed[];
  worth: number;
}

/** Unless the bot leads it fades to nothing halfway through the match, so that hiding cannot hold it to a draw. */
function cautionOf(field: Field, seat: Seat, turn: number): number {
  if (healthOf(field, seat) > healthOf(field, other(seat))) return CAUTION;
  return CAUTION * Math.max(0, 1 - (2 * turn) / field.rules.turns);
}

/** One for each hex that the unit can get to, so the board's size bounds the work. */
function plansOf(field: Field, unit: Unit, caution: number): Plan[] {
  const ap = is(unit, "stunned") ? 1 : unit.ap.left;
  const reach = reachOf(field.rules, unit);
  const prospects = prospectsOf(field, unit);
  return stopsOf(field, unit, ap).map((stop) => {
    const moves = stop.steps === 0 ? 0 : Math.ceil(stop.steps / reach);
    const bearings = bearingsOf(field, unit, stop.hex);
    const deeds = deedsAt(field, prospects, stop.hex, bearings, ap - moves);
    const far = Math.max(0, Math.min(...bearings.map(({ away }) => away)) - field.rules.shoot.range);
    return {
      stop,
      deeds,
      worth: total(deeds) - caution * dangerOf(field, unit, bearings) - PULL * far,
    };
  });
}

/** The unit's next move, or null if it is content where it is. */
function moveOf(field: Field, unit: Unit, plans: Plan[], dice: Dice): string | null {
  const best = Math.max(...plans.map(({ worth }) => worth));
  const [here] = plans as [Plan];
  const weights = plans.map(({ worth }) => (worth + WHIM >= best ? 1 : 0));
  const { stop, deeds } = here.worth + WHIM >= best ? here : draw(dice, plans, weights);
  if (is(unit, "stunned")) {
    const resting = here.worth - total(here.deeds) + moraleWorth(field, unit, field.rules.morale.recover);
    if (resting + WHIM >= best) return `recover/${unit.id}`;
  }
  if (stop.steps > 0) return moveText(unit, pathTo(stop)[Math.min(stop.steps, reachOf(field.rules, unit))] as Hex);
  // A stun cannot wait, and shots are the worse for it.
  const planned = (action: Aimed) => deeds.find(({ aim }) => aim.action === action);
  const deed = planned("stun") ?? planned("shoot") ?? deeds[0];
  return deed ? aimText(deed.aim) : null;
}

/** The units act one after another. Each plans afresh before every action, since a bot keeps nothing between them. */
export function order(field: Field, seat: Seat, turn: number, dice: Dice): string {
  const caution = cautionOf(field, seat, turn);
  for (const unit of standing(field, seat).filter(({ ap }) => ap.left > 0)) {
    const move = moveOf(field, unit, plansOf(field, unit, caution), dice);
    if (move) return move;
  }
  return "end";
}
