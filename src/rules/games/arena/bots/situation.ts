import type { BotChoice, BotContext, Observation } from "../../../game/index.ts";
import { type AnySeat, atSeat, other, type Seat } from "../../../game/index.ts";
import { swingTicks } from "../formulas.ts";
import { integerSqrt, squaredGap } from "../geometry.ts";
import type { ArenaLoadout } from "../loadout.ts";
import { isSkill, SKILLS, type SkillId, TICKS_PER_SECOND } from "../names.ts";
import { objectionTo } from "../objections.ts";
import type { ArenaRules } from "../ruleset-schema.ts";
import { skillIn, type VisibleFighter } from "../state.ts";
import type { TeamArenaView, TeamHappening } from "../view-schema.ts";

const PASSIVE_AFTER_TICKS = 5 * TICKS_PER_SECOND;

/** The fight from the bot's side. The opponent's loadout is hidden, so the bot assumes that it equals its own. */
export interface Situation {
  rules: ArenaRules;
  loadout: ArenaLoadout;
  view: TeamArenaView;
  seat: AnySeat;
  tick: number;
  self: VisibleFighter;
  /** With teams, the bot's target. */
  rival: VisibleFighter;
  gap: number;
  /** With teams, only those that involve the bot. */
  happenings: TeamHappening[];
}

export type ContextFor = (decision: string) => BotContext;
/** Chooses an input to send now, or null. */
export type Reaction = (situation: Situation, contextFor: ContextFor) => BotChoice | null;

export function gapBetween(one: VisibleFighter, another: VisibleFighter): number {
  return integerSqrt(squaredGap(one.position, another.position));
}

export function situationOf({
  rules,
  loadout,
  seat,
  view,
}: Observation<ArenaRules, ArenaLoadout, TeamArenaView, AnySeat>): Situation {
  const self = atSeat(view.fighters, seat);
  const rival = atSeat(view.fighters, self.target ?? other(seat as Seat));
  const happenings = view.teams
    ? view.happenings.filter((each) => each.seat === seat || each.target === seat)
    : view.happenings;
  return { rules, loadout, view, seat, tick: view.tick, self, rival, gap: gapBetween(self, rival), happenings };
}

/** The input, if it is legal. */
export function ifLegal({ rules, self, rival }: Situation, move: string): BotChoice | null {
  return objectionTo(rules, self, rival, move) === null ? { move } : null;
}

/** The skills that the bot could start, now or with more stamina. */
export function usableSkills({ rules, self }: Situation): SkillId[] {
  return (self.skills ?? SKILLS).filter(
    (id) => (rules.skills[id]?.stamina ?? Infinity) <= rules.stamina.full && !self.cooldowns[id],
  );
}

/** The shortest time from one start of a skill to the next. */
export function cycleTicks(rules: ArenaRules, skill: SkillId): number {
  const { chargeTicks, recoveryTicks } = skillIn(rules, skill);
  return chargeTicks + swingTicks(rules) + recoveryTicks;
}

/** How long the opponent must wait before they can use a skill. */
export function helplessTicks({ rules, tick, rival: { action, states } }: Situation): number {
  const resting = action?.phase === "recovering" || action?.phase === "stumbling" || action?.phase === "striking";
  const toCome = action?.phase === "striking" && isSkill(action.skill) ? skillIn(rules, action.skill).recoveryTicks : 0;
  const held = [states.stunned, states.reeling, states["knocked-back"], states["knocked-down"]];
  return Math.max(tick, resting ? (action.until ?? 0) + toCome : 0, ...held.map((until) => until ?? 0)) - tick;
}

/** Whether the opponent has done nothing lately. Guarding against them would waste time. */
export function isPassive({ seat, tick, rival, happenings }: Situation): boolean {
  const wasActive = happenings.some(
    (each) => (each.seat !== seat || each.against) && tick - each.tick < PASSIVE_AFTER_TICKS,
  );
  return !rival.action && !rival.walk && !wasActive;
}

/** A key for the bot's dice. It stays the same until a new happening or for three seconds, so the bot keeps its plan. */
export function decisionKey({ tick, happenings }: Situation): string {
  const last = happenings.at(-1);
  return `${last?.number ?? 0}|${Math.floor((tick - (last?.tick ?? 0)) / (3 * TICKS_PER_SECOND))}`;
}

export function isNovice(contextFor: ContextFor): boolean {
  return contextFor("level").level === "novice";
}
