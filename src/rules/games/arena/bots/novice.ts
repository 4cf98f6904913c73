import type { BotChoice } from "../../../game/index.ts";
import { draw } from "../../../game/index.ts";
import { isStrike, type SkillId } from "../names.ts";
import { skillIn } from "../state.ts";
import { inReach, moveIntoRange, nextInputFor } from "./footwork.ts";
import { type ContextFor, decisionKey, ifLegal, isPassive, type Situation, usableSkills } from "./situation.ts";

/** How long the novice does nothing after each of its blows. */
const PAUSE_TICKS = 12;
/** Any other skill has a weight of 1. */
const SKILL_WEIGHTS: Partial<Record<SkillId, number>> = { attack: 12, smash: 3, defense: 3 };

/** Walks straight in, prefers the three simplest skills, and ignores what the opponent is doing. */
export function noviceInput(situation: Situation, contextFor: ContextFor): BotChoice | null {
  const { rules, seat, tick, self, gap, happenings } = situation;
  if (self.action) {
    const { skill, phase, queued } = self.action;
    if (!isStrike(skill) || queued) return null;
    const ready = phase === "charged" && (inReach(situation, skill) || gap < skillIn(rules, skill).minRange);
    return ready ? { move: "release" } : moveIntoRange(situation, skill);
  }
  if (happenings.some((each) => each.seat === seat && tick - each.tick < PAUSE_TICKS)) return null;
  const skills = usableSkills(situation);
  const weights = skills.map((id) => SKILL_WEIGHTS[id] ?? 1);
  const plain = isPassive(situation) || skills.length === 0;
  return (
    ifLegal(situation, "finisher") ??
    nextInputFor(situation, plain ? "attack" : draw(contextFor(decisionKey(situation)).dice, skills, weights))
  );
}
