import type { AnySeat, Teams } from "../../game/index.ts";
import type { ActiveVariant } from "./hooks.ts";
import type { ArenaLoadout } from "./loadout.ts";
import { type GuardId, isGuard, SKILLS, type SkillId, type StrikeId } from "./names.ts";
import type { ArenaRules } from "./ruleset-schema.ts";
import type { ArenaAction, ArenaNotice, TeamFighterView, TeamHappening } from "./view-schema.ts";

/**
 * How many happenings a view lists. A tick has at most two, and each such tick sends a view, so a client misses none.
 */
const HAPPENINGS_KEPT = 4;
/** With teams, each of four fighters can hit three others in one tick. */
const TEAM_HAPPENINGS_KEPT = 12;
const NOTICES_KEPT = 4;

/** A strike that has been released. Its range check and its power are fixed at the release. */
export interface Swing {
  skill: StrikeId;
  inRange: boolean;
  /** With teams: everyone that it will hit. */
  victims?: AnySeat[];
  powerPercent: number;
  riposte: boolean;
}

export interface Action extends ArenaAction {
  /** The stamina spent on it. A feint refunds part of this. */
  paid?: number;
  /** The strike that a `hidden` charge releases. No view may show it. */
  concealed?: StrikeId;
  swing?: Swing;
}

/** What everyone can see of a fighter. Bots and the legality of inputs may depend only on this. */
export type VisibleFighter = Omit<TeamFighterView, "staminaRate" | "tier" | "loadout">;

export interface Fighter extends VisibleFighter {
  loadout: ArenaLoadout;
  action: Action | null;
  /** The walking speed at which the velocity was set. Null during a slide. */
  speed: number | null;
  /** The tick at which a dash or a knockback ends. */
  slideUntil: number;
  /** The ticks that advantage or disadvantage adds to the next charge. */
  chargeShift: number;
  /** Both are 100 unless a variant changes them. */
  damagePercent: number;
  chargePercent: number;
}

export interface Arena {
  rules: ArenaRules;
  seats: readonly AnySeat[];
  teams: Teams | null;
  begun: boolean;
  /** Counts from the start of the fight, across all of its live steps. */
  tick: number;
  /** The tick at which the current live step began. */
  tickOffset: number;
  /** Only those in `seats` are present. */
  fighters: Record<AnySeat, Fighter>;
  ties: number;
  happenings: readonly TeamHappening[];
  notices: readonly ArenaNotice[];
  variants: readonly ActiveVariant[];
}

/**
 * A private copy of the state, which `play` and `advance` change in place and then return. The fighters and their
 * `states` and `cooldowns` are copied, and so is each variant's own state. Anything deeper is shared, so replace it
 * instead of changing it.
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
    damagePercent: fighter.damagePercent,
    chargePercent: fighter.chargePercent,
    skills: fighter.skills,
    fullHealth: fighter.fullHealth,
    target: fighter.target,
    targetChosen: fighter.targetChosen,
    left: fighter.left,
  };
}

export function workingCopyOf(arena: Arena): WorkingCopy {
  const { rules, seats, teams, begun, tick, tickOffset, ties, happenings, notices } = arena;
  const { a, b, c, d } = arena.fighters;
  const pair = { a: copyFighter(a), b: copyFighter(b) };
  const fighters = teams ? { ...pair, c: copyFighter(c), d: copyFighter(d) } : pair;
  const variants: Arena["variants"] = arena.variants.map(({ id, hooks, own }) => ({ id, hooks, own: { ...own } }));
  return { rules, seats, teams, begun, tick, tickOffset, fighters, ties, happenings, notices, variants } as WorkingCopy;
}

export function addHappening(copy: WorkingCopy, happening: Omit<TeamHappening, "number" | "tick">): void {
  const number = (copy.happenings.at(-1)?.number ?? 0) + 1;
  const kept = copy.teams ? TEAM_HAPPENINGS_KEPT : HAPPENINGS_KEPT;
  copy.happenings = [...copy.happenings, { number, tick: copy.tick, ...happening }].slice(-kept);
}

export function addNotice(copy: WorkingCopy, notice: Omit<ArenaNotice, "number" | "tick">): void {
  const number = (copy.notices.at(-1)?.number ?? 0) + 1;
  copy.notices = [...copy.notices, { number, tick: copy.tick, ...notice }].slice(-NOTICES_KEPT);
}

export function skillsIn(rules: ArenaRules): SkillId[] {
  return SKILLS.filter((id) => rules.skills[id]);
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
