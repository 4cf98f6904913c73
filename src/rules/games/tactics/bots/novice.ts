import { type Dice, draw, other, type Seat } from "../../../game/index.ts";
import { type Battlefield, hasState, healthOf, reachableNodes, reachOf, standing, type Unit } from "../battlefield.ts";
import { type PathNode, pathTo } from "../board.ts";
import type { Hex } from "../hex.ts";
import type { Aimed } from "../names.ts";
import { moveText } from "../orders.ts";
import { aimText, candidateAims } from "../targeting.ts";
import { bestActionsAt, dangerOf, enemyRelations, moraleValue, type RatedAction, totalValue } from "./evaluation.ts";

/** The weight of damage taken, compared with damage dealt. */
const CAUTION = 1;
/** For each hex by which the nearest enemy is out of range. */
const DISTANCE_PENALTY = 0.25;
/** The bot picks at random among plans within this of the best. If staying put is one of them, it stays. */
const TOLERANCE = 0.2;

/** Walk to a hex, or stay, and spend the remaining AP there. */
interface Plan {
  node: PathNode;
  actions: RatedAction[];
  value: number;
}

/** Unless the bot leads, its caution falls to 0 by half time, so that an opponent cannot force a draw by hiding. */
function cautionOf(field: Battlefield, seat: Seat, turn: number): number {
  if (healthOf(field, seat) > healthOf(field, other(seat))) return CAUTION;
  return CAUTION * Math.max(0, 1 - (2 * turn) / field.rules.turns);
}

/** One plan for each hex that the unit can reach, so the board's size limits the work. */
function plansOf(field: Battlefield, unit: Unit, caution: number): Plan[] {
  const ap = hasState(unit, "stunned") ? 1 : unit.ap.left;
  const reach = reachOf(field.rules, unit);
  const candidates = candidateAims(field, unit);
  return reachableNodes(field, unit, ap).map((node) => {
    const moves = node.steps === 0 ? 0 : Math.ceil(node.steps / reach);
    const relations = enemyRelations(field, unit, node.hex);
    const actions = bestActionsAt(field, candidates, node.hex, relations, ap - moves);
    const far = Math.max(0, Math.min(...relations.map(({ away }) => away)) - field.rules.shoot.range);
    return {
      node,
      actions,
      value: totalValue(actions) - caution * dangerOf(field, unit, relations) - DISTANCE_PENALTY * far,
    };
  });
}

/** The unit's next move, or null if it has nothing useful to do. */
function moveOf(field: Battlefield, unit: Unit, plans: Plan[], dice: Dice): string | null {
  const best = Math.max(...plans.map(({ value }) => value));
  const [here] = plans as [Plan];
  const weights = plans.map(({ value }) => (value + TOLERANCE >= best ? 1 : 0));
  const { node, actions } = here.value + TOLERANCE >= best ? here : draw(dice, plans, weights);
  if (hasState(unit, "stunned")) {
    const resting = here.value - totalValue(here.actions) + moraleValue(field, unit, field.rules.morale.recover);
    if (resting + TOLERANCE >= best) return `recover/${unit.id}`;
  }
  if (node.steps > 0) return moveText(unit, pathTo(node)[Math.min(node.steps, reachOf(field.rules, unit))] as Hex);
  // A stun must be the first action, and shots get weaker with each AP spent, so those go first.
  const planned = (action: Aimed) => actions.find(({ aim }) => aim.action === action);
  const rated = planned("stun") ?? planned("shoot") ?? actions[0];
  return rated ? aimText(rated.aim) : null;
}

/** The units act one after another. Each plans again before every action, since a bot keeps no state between them. */
export function chooseOrder(field: Battlefield, seat: Seat, turn: number, dice: Dice): string {
  const caution = cautionOf(field, seat, turn);
  for (const unit of standing(field, seat).filter(({ ap }) => ap.left > 0)) {
    const move = moveOf(field, unit, plansOf(field, unit, caution), dice);
    if (move) return move;
  }
  return "end";
}
