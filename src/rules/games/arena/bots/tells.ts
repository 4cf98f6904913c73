// Reads what the opponent is visibly doing, and finds the skill that answers it.
import { swingTicks } from "../formulas.ts";
import { verdictOn } from "../matchups.ts";
import { type GuardId, isStrike, type SkillId, type StrikeId, TICKS_PER_SECOND } from "../names.ts";
import { isCharging, skillIn } from "../state.ts";
import { blowValue, guardFrom, guardValue } from "./payoffs.ts";
import { helplessTicks, ifLegal, type Situation, usableSkills } from "./situation.ts";

/** A strike that the opponent is charging, and the soonest that it can land. */
export interface Threat {
  skill: StrikeId;
  inTicks: number;
}

/** When the opponent's guard will be up. */
export interface GuardWindow {
  guard: GuardId;
  upInTicks: number;
  downInTicks: number;
}

export function threatIn(situation: Situation): Threat | null {
  const { rules, tick, rival, gap } = situation;
  if (!rival.action || !isCharging(rival) || !isStrike(rival.action.skill)) return null;
  const { skill, until } = rival.action;
  const walking = (gap - skillIn(rules, skill).range) / rules.ground.walkSpeed;
  return { skill, inTicks: Math.max((until ?? tick) - tick, walking, helplessTicks(situation)) + swingTicks(rules) };
}

export function opponentGuardWindow(situation: Situation): GuardWindow | null {
  const { rules, tick, self, rival } = situation;
  const guard = rival.action && guardFrom(situation, rival.action.skill, self);
  if (!rival.action || !guard) return null;
  const left = (rival.action.until ?? tick) - tick;
  if (rival.action.phase === "guarding") return { guard, upInTicks: 0, downInTicks: left };
  if (!isCharging(rival)) return null;
  const upInTicks = Math.max(left, helplessTicks(situation));
  return { guard, upInTicks, downInTicks: upInTicks + skillIn(rules, guard).holdTicks };
}

/** Whether the opponent seems to be repeating Attack. It has no charge to watch, so this looks at their last strike. */
export function isFlurry({ seat, tick, rival, happenings }: Situation): boolean {
  const recent = happenings.some(
    (each) => (each.seat !== seat || each.against === "attack") && tick - each.tick <= 2 * TICKS_PER_SECOND,
  );
  return recent && rival.lastStrike === "attack" && (!rival.action || rival.action.skill === "attack");
}

export function stops({ rules, self, rival }: Situation, guard: GuardId, skill: StrikeId): boolean {
  // Raising a guard turns its user to face the opponent.
  const facing = { x: rival.position.x - self.position.x, y: rival.position.y - self.position.y };
  return verdictOn(rules, skill, guard, rival, self.action ? self : { ...self, facing }) !== "broken";
}

export function breaks({ rules, self, rival }: Situation, skill: StrikeId, guard: GuardId): boolean {
  return verdictOn(rules, skill, guard, self, rival) === "broken";
}

function best<Id extends SkillId>(skills: Id[], value: (skill: Id) => number): Id | null {
  return skills.toSorted((one, another) => value(another) - value(one))[0] ?? null;
}

/** The best guard that can be up in time, and stay up for long enough. */
export function guardAgainst(situation: Situation, { skill, inTicks }: Threat): SkillId | null {
  const { rules, self, rival } = situation;
  const guards = usableSkills(situation).filter((id) => {
    const guard = guardFrom(situation, id, rival);
    const { chargeTicks, stamina } = skillIn(rules, id);
    if (!guard || stamina > self.stamina || chargeTicks > inTicks || !stops(situation, guard, skill)) return false;
    // The opponent can delay a strike, so the brief Parry is used only when it is too late for another guard.
    return guard !== "parry" || inTicks < chargeTicks + skillIn(rules, guard).holdTicks;
  });
  const value = (id: SkillId) => guardValue(situation, guardFrom(situation, id, rival) ?? "defense", skill);
  return best(guards, (id) => value(id) - skillIn(rules, id).stamina / 10);
}

/** The strikes that would break a guard before it drops, best first. */
export function breakersOf(situation: Situation, { guard, downInTicks }: GuardWindow): StrikeId[] {
  const { rules } = situation;
  const inTime = (id: StrikeId) => skillIn(rules, id).chargeTicks + swingTicks(rules) < downInTicks;
  return usableSkills(situation)
    .filter(isStrike)
    .filter((id) => ifLegal(situation, id) && inTime(id) && breaks(situation, id, guard))
    .sort((one, another) => blowValue(situation, another) - blowValue(situation, one));
}
