import { NO_AP } from "./action-points.ts";
import { type Battlefield, halvedIfStunned, hasState, standing, type Unit } from "./battlefield.ts";
import { inCover } from "./line-of-sight.ts";
import type { TacticsRules } from "./ruleset-schema.ts";
import type { Aim } from "./targeting.ts";
import type { Effect } from "./view-schema.ts";

export interface Outcome {
  cover: boolean;
  effects: Effect[];
}

/**
 * The damage of a shot fired after `spent` AP. AP spent on moving counts, so that closing in has a cost.
 */
export function damageOf(rules: TacticsRules, unit: Unit, target: Unit, cover: boolean, spent: number): number {
  const { shoot, armor } = rules;
  const force = Math.max(1, shoot.damage - shoot.haste * spent);
  const through = (100 - armor[target.armor].protection) * (cover ? 100 - shoot.cover : 100);
  const exposed = hasState(target, "dug-in") ? 100 - shoot.dugIn : 100;
  return halvedIfStunned(unit, Math.ceil((force * through * exposed) / 100 ** 3));
}

/** Limits a change to what the unit can lose or gain, so that the effect reports what really happens. */
function effectOn({ unit: full }: TacticsRules, unit: Unit, change: Partial<Omit<Effect, "unit">>): Effect {
  const bounded = (stat: keyof typeof full) =>
    Math.min(full[stat], Math.max(0, unit[stat] + (change[stat] ?? 0))) - unit[stat];
  return {
    unit: unit.id,
    health: bounded("health"),
    morale: bounded("morale"),
    sanity: bounded("sanity"),
    gains: (change.gains ?? []).filter((state) => !hasState(unit, state)),
  };
}

function shot(field: Battlefield, { unit, target }: Aim, cover: boolean): Effect[] {
  const { rules } = field;
  const damage = damageOf(rules, unit, target, cover, unit.ap.total - unit.ap.left);
  if (damage < target.health) {
    return [effectOn(rules, target, { health: -damage, morale: -rules.morale.hit, gains: ["under-fire"] })];
  }
  const allies = standing(field, target.seat).filter(({ id }) => id !== target.id);
  return [
    effectOn(rules, target, { health: -damage, gains: ["out"] }),
    ...allies.map((ally) => effectOn(rules, ally, { morale: -rules.morale.fallenAlly })),
  ];
}

function effectsOf(field: Battlefield, aim: Aim, cover: boolean): Effect[] {
  const { rules } = field;
  const { action, unit, target } = aim;
  switch (action) {
    case "shoot":
      return shot(field, aim, cover);
    case "suppress": {
      const morale = -halvedIfStunned(unit, rules.suppress.morale);
      // The shooter may not move afterwards. Otherwise it could suppress, hide, and never be shot at.
      const stays = hasState(unit, "suppressing") ? [] : [effectOn(rules, unit, { gains: ["suppressing"] })];
      return [effectOn(rules, target, { morale, gains: ["suppressed", "under-fire"] }), ...stays];
    }
    case "stun":
      return [effectOn(rules, target, { gains: ["stunned"] })];
    case "psi":
      return [effectOn(rules, target, { sanity: -halvedIfStunned(unit, rules.psi.sanity) })];
    case "rally":
      return [effectOn(rules, target, { morale: halvedIfStunned(unit, rules.rally.morale) })];
  }
}

/** Used both for the view's forecast and for the action itself, so they always agree. */
export function outcomeOf(field: Battlefield, aim: Aim): Outcome {
  const cover = aim.action === "shoot" && inCover(field.board, aim.target.at, aim.unit.at);
  return { cover, effects: effectsOf(field, aim, cover) };
}

export function recoveryOf(rules: TacticsRules, unit: Unit): Effect {
  return effectOn(rules, unit, { morale: rules.morale.recover });
}

export function withEffect(unit: Unit, { health, morale, sanity, gains }: Effect): Unit {
  return {
    ...unit,
    health: unit.health + health,
    morale: unit.morale + morale,
    sanity: unit.sanity + sanity,
    ...(gains.includes("out") ? { states: ["out"], ap: NO_AP } : { states: [...unit.states, ...gains] }),
  };
}
