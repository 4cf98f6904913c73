import type { BySeat } from "../../game/index.ts";
import type { ArenaLoadout } from "./loadout.ts";
import { type GuardId, isGuard, type SkillId, type StrikeId } from "./names.ts";
import type { ArenaRules } from "./ruleset-schema.ts";
import type { ArenaAction, FighterView, Happening } from "./view-schema.ts";

/**
 * How many happenings a view lists. A tick has at most two, and each such tick sends a view, so a client misses none.
 */
const HAPPENINGS_KEPT = 4;

/** A strike that has been released. Its range check and its power are fixed at the release. */
export interface Swing {
  skill: StrikeId;
  inRange: boolean;
  powerPercent: number;
  riposte: boolean;
}

export interface Action extends ArenaAction {
  /** The stamina spent on it. A feint refunds part of this. */
  paid?: number;
  swing?: Swing;
}

/** What everyone can see of a fighter. Bots and the legality of inputs may depend only on this. */
export type VisibleFighter = Omit<FighterView, "staminaRate" | "tier" | "loadout">;

export interface Fighter extends VisibleFighter {
  loadout: ArenaLoadout;
  action: Action | null;
  /** The walking speed at which the velocity was set. Null during a slide. */
  speed: number | null;
  /** The tick at which a dash or a knockback ends. */
  slideUntil: number;
  /** The ticks that advantage or disadvantage adds to the next charge. */
  chargeShift: number;
}

export interface Arena {
  rules: ArenaRules;
  begun: boolean;
  tick: number;
  fighters: BySeat<Fighter>;
  ties: number;
  happenings: readonly Happening[];
}

/**
 * A private copy of the state, which `play` and `advance` change in place and then return. The fighters and their
 * `states` and `cooldowns` are copied. Anything deeper is shared, so replace it instead of changing it.
 */
export type WorkingCopy = Arena & { readonly copy: unique symbol };

/** Copies field by field. A spread would give objects of many different shapes, which V8 reads slowly. */
function copyFighter(fighter: Fighter): Fighter {
  return {
    position: fighter.position,
    velocity: fighter.velocity,
    facing: fighter.facing,
    walk: fighter.walk,
    health: fighter.health,
    stamina: fighter.stamina,
    meter: fighter.meter,
    action: fighter.action,
    states: { ...fighter.states },
    cooldowns: { ...fighter.cooldowns },
    streak: fighter.streak,
    lastStrike: fighter.lastStrike,
    loadout: fighter.loadout,
    speed: fighter.speed,
    slideUntil: fighter.slideUntil,
    chargeShift: fighter.chargeShift,
  };
}

export function workingCopyOf({ rules, begun, tick, fighters, ties, happenings }: Arena): WorkingCopy {
  return {
    rules,
    begun,
    tick,
    fighters: { a: copyFighter(fighters.a), b: copyFighter(fighters.b) },
    ties,
    happenings,
  } as WorkingCopy;
}

export function addHappening(copy: WorkingCopy, happening: Omit<Happening, "number" | "tick">): void {
  const number = (copy.happenings.at(-1)?.number ?? 0) + 1;
  copy.happenings = [...copy.happenings, { number, tick: copy.tick, ...happening }].slice(-HAPPENINGS_KEPT);
}

/** A skill's numbers. Throws if the ruleset does not have the skill. */
export function skillIn<Id extends SkillId>(rules: ArenaRules, id: Id): NonNullable<ArenaRules["skills"][Id]> {
  const skill = rules.skills[id];
  if (!skill) throw new Error(`${rules.id} has no ${id}`);
  return skill;
}

/** Knocked back or down: unable to do anything. */
export function isFloored({ states }: VisibleFighter): boolean {
  return states["knocked-down"] !== undefined || states["knocked-back"] !== undefined;
}

/** Stunned or reeling: able to charge a skill, but not to use it or to walk. */
export function isDazed({ states }: VisibleFighter): boolean {
  return states.stunned !== undefined || states.reeling !== undefined;
}

export function isCharging({ action }: VisibleFighter): boolean {
  return action?.phase === "charging" || action?.phase === "charged";
}

export function guardOf({ action }: VisibleFighter): GuardId | null {
  return action?.phase === "guarding" && isGuard(action.skill) ? action.skill : null;
}

export function isStill({ velocity }: VisibleFighter): boolean {
  return velocity.x === 0 && velocity.y === 0;
}
