// Which skill wins when two meet.
import { angleOn, within } from "./geometry.ts";
import type { GuardId, StrikeId } from "./names.ts";
import type { ArenaRules, Strike } from "./ruleset-schema.ts";
import { skillIn, type VisibleFighter } from "./state.ts";

export type Verdict = Strike["intoDefense" | "intoCounter" | "intoParry"];

/** 1 if the first strike beats the second in a clash, -1 if the second beats the first, and 0 if dexterity decides. */
export function precedence(rules: ArenaRules, one: StrikeId, another: StrikeId): number {
  return Number(skillIn(rules, one).beats.includes(another)) - Number(skillIn(rules, another).beats.includes(one));
}

/** What happens when a strike meets a guard, ignoring position and condition. */
export function plainVerdict({ intoDefense, intoCounter, intoParry }: Strike, guard: GuardId): Verdict {
  return { defense: intoDefense, counter: intoCounter, parry: intoParry }[guard];
}

function guardFails(
  rules: ArenaRules,
  skill: StrikeId,
  guard: GuardId,
  striker: VisibleFighter,
  target: VisibleFighter,
): boolean {
  const { conditions, stamina } = rules;
  if (!conditions || guard === "parry") return false;
  if (guard === "defense") {
    const spent = 100 * target.stamina < conditions.defenseStaminaPercent * stamina.full;
    return target.meter > conditions.defenseMeter || (skill === "lunge" && spent);
  }
  if (skill === "ranged") return !within(striker, target, conditions.counterRange);
  return skill === "attack" && conditions.counterAdvantage && striker.states.advantage !== undefined;
}

/** What happens when a strike meets a guard, given the position and condition of both fighters. */
export function verdictOn(
  rules: ArenaRules,
  skill: StrikeId,
  guard: GuardId,
  striker: VisibleFighter,
  target: VisibleFighter,
): Verdict {
  if (angleOn(rules, target, striker) === "back" || guardFails(rules, skill, guard, striker, target)) return "broken";
  return plainVerdict(skillIn(rules, skill), guard);
}

/** The guard that Adapt becomes. */
export function adapted(rules: ArenaRules, { lastStrike }: VisibleFighter): GuardId {
  return lastStrike && skillIn(rules, "adapt").counters.includes(lastStrike) ? "counter" : "defense";
}
