// How the bot values actions and risks. The unit is one first shot at a healthy, unarmored target in the open.
import { other } from "../../../game/index.ts";
import { type Battlefield, halvedIfStunned, hasState, standing, type Unit } from "../battlefield.ts";
import { damageOf } from "../effects.ts";
import { distance, type Hex } from "../hex.ts";
import { inCover, sees } from "../line-of-sight.ts";
import { type Aim, needsSight, rangeOf } from "../targeting.ts";

/** How much more a hit counts on a target that is nearly out. This makes a squad concentrate its fire. */
const FOCUS = 2;
const KILL = 4;
const STUN = 2.5;
/** The cost of ending a turn where an enemy can start with a stun. */
const STUN_RISK = 0.4;
const PSI = 1.2;
const PIN = 1.1;
/** The value of moving a unit's morale across the threshold of the AP penalty. */
const MORALE = 1;
/** The share of an enemy's damage to expect if it has to move before it can shoot. */
const AFTER_A_MOVE = 0.6;

export interface RatedAction {
  aim: Aim;
  value: number;
}

interface Volley {
  actions: RatedAction[];
  kills?: Unit;
}

/** The distance, sight and cover between a hex and one enemy. */
export interface EnemyRelation {
  enemy: Unit;
  away: number;
  seen: boolean;
  /** `covered`: a unit on the hex has cover from the enemy. `enemyCovered`: the enemy has cover from that unit. */
  covered: boolean;
  enemyCovered: boolean;
}

export function enemyRelations(field: Battlefield, unit: Unit, hex: Hex): EnemyRelation[] {
  const { rules, board } = field;
  const farthest = Math.max(rules.shoot.range, rules.suppress.range, rules.stun.range);
  return standing(field, other(unit.seat)).map((enemy) => {
    const away = distance(hex, enemy.at);
    const seen = away <= farthest && sees(board, hex, enemy.at);
    const covered = inCover(board, hex, enemy.at);
    return { enemy, away, seen, covered, enemyCovered: seen && inCover(board, enemy.at, hex) };
  });
}

/** The damage that the unit can expect from each enemy's next shot, summed, if it ends its turn on that hex. */
export function dangerOf({ rules }: Battlefield, unit: Unit, relations: EnemyRelation[]): number {
  let damage = 0;
  for (const { enemy, away, seen, covered } of relations) {
    const exposure = seen && away <= rules.shoot.range ? 1 : hasState(enemy, "suppressed") ? 0 : AFTER_A_MOVE;
    damage += exposure * damageOf(rules, enemy, unit, covered, 0);
    if (seen && away <= rules.stun.range && !hasState(unit, "stunned")) damage += STUN_RISK * rules.shoot.damage;
  }
  return damage / rules.shoot.damage;
}

/** The shots that a unit can fire with its last `ap` points, until the target is out. */
function volley({ rules }: Battlefield, aim: Aim, cover: boolean, ap: number): Volley {
  const { unit, target } = aim;
  const spent = hasState(unit, "stunned") ? 0 : unit.ap.total - ap;
  const actions: RatedAction[] = [];
  let { health } = target;
  while (health > 0 && actions.length < ap) {
    const damage = damageOf(rules, unit, target, cover, spent + actions.length);
    const focus = 1 + FOCUS * (1 - health / rules.unit.health);
    health -= damage;
    actions.push({ aim, value: (focus * damage) / rules.shoot.damage });
  }
  if (health > 0) return { actions };
  return { actions: actions.map(({ value }) => ({ aim, value: value + KILL / actions.length })), kills: target };
}

export function moraleValue({ rules }: Battlefield, { morale }: Unit, change: number): number {
  const panics = (level: number) => level <= rules.ap.morale;
  return panics(morale) === panics(morale + change) ? 0 : MORALE;
}

function valueOfAim(field: Battlefield, { action, unit, target }: Aim, relation: EnemyRelation | undefined): number {
  const { rules } = field;
  // A stun or a psi attack is wasted on an enemy that is nearly out.
  const lasting = Math.min(1, (2 * target.health) / rules.unit.health);
  switch (action) {
    case "stun":
      return STUN * lasting;
    case "psi":
      return target.sanity > rules.ap.sanity ? PSI * lasting : 0;
    case "suppress": {
      const pinned = relation?.covered && !relation.enemyCovered && !hasState(target, "stunned") ? PIN : 0;
      return pinned + moraleValue(field, target, -halvedIfStunned(unit, rules.suppress.morale));
    }
    default:
      return moraleValue(field, target, halvedIfStunned(unit, rules.rally.morale));
  }
}

export function totalValue(actions: RatedAction[]): number {
  return actions.reduce((sum, { value }) => sum + value, 0);
}

/** The best actions for `ap` points on one hex, best first. All shots are at one target. */
export function bestActionsAt(
  field: Battlefield,
  candidates: Aim[],
  hex: Hex,
  relations: EnemyRelation[],
  ap: number,
): RatedAction[] {
  let shots: Volley = { actions: [] };
  const others = new Map<string, RatedAction>();
  for (const aim of ap > 0 ? candidates : []) {
    const { action, unit, target } = aim;
    if (action === "stun" && distance(hex, unit.at) > 0) continue;
    if (target !== unit && distance(hex, target.at) > rangeOf(field.rules, action, unit)) continue;
    const relation = relations.find(({ enemy }) => enemy === target);
    if (needsSight(action) && !relation?.seen) continue;
    if (action === "shoot") {
      const these = volley(field, aim, relation?.enemyCovered === true, ap);
      if (totalValue(these.actions) > totalValue(shots.actions)) shots = these;
    } else {
      const value = valueOfAim(field, aim, relation);
      if (value > (others.get(action)?.value ?? 0)) others.set(action, { aim, value });
    }
  }
  const useful = [...others.values()].filter(({ aim }) => aim.target !== shots.kills);
  return [...shots.actions, ...useful].sort((x, y) => y.value - x.value).slice(0, ap);
}
