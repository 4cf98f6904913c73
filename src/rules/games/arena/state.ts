import type { BySeat } from "../../game/index.ts";
import type { ArenaLoadout } from "./loadout.ts";
import { type GuardId, isGuard, type SkillId, type StrikeId } from "./names.ts";
import type { ArenaRules } from "./ruleset.ts";
import type { ArenaAction, FighterView, Happening } from "./view-schema.ts";

/** Two can fall in one tick, and every tick that has one is pushed. */
const HAPPENINGS_KEPT = 4;

/** A strike on its way. Its reach and its power are settled when it is released. */
export interface Swing {
  skill: StrikeId;
  inRange: boolean;
  powerPercent: number;
  riposte: boolean;
}

export interface Action extends ArenaAction {
  /** The stamina that a feint returns a share of. */
  paid?: number;
  swing?: Swing;
}

/** What anybody can see of a fighter, and so all that a bot or the legality of an input may rest on. */
export type VisibleFighter = Omit<FighterView, "staminaRate" | "tier" | "loadout">;

export interface Fighter extends VisibleFighter {
  loadout: ArenaLoadout;
  action: Action | null;
  /** The walking speed at which the velocity was set. Null during a slide. */
  speed: number | null;
  /** When a dash or a throw ends. */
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
 * A private copy, which `play` and `advance` change in place and then hand over as the new state. Its fighters and
 * their `states` and `cooldowns` are its own. Anything deeper is shared, and is replaced instead of changed.
 */
export type Draft = Arena & { readonly draft: unique symbol };

/** Field by field, since a spread gives copies of many shapes, and those are slow to read. */
function copyOf(fighter: Fighter): Fighter {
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

export function draftOf({ rules, begun, tick, fighters, ties, happenings }: Arena): Draft {
  return { rules, begun, tick, fighters: { a: copyOf(fighters.a), b: copyOf(fighters.b) }, ties, happenings } as Draft;
}

export function addHappening(draft: Draft, happening: Omit<Happening, "number" | "tick">): void {
  const number = (draft.happenings.at(-1)?.number ?? 0) + 1;
  draft.happenings = [...draft.happenings, { number, tick: draft.tick, ...happening }].slice(-HAPPENINGS_KEPT);
}

/** The numbers of a skill that somebody has been allowed to start. */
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
