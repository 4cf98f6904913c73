import type { BotChoice, BotContext } from "../../../game/index.ts";
import { draw } from "../../../game/index.ts";
import { isStrike, type SkillId } from "../names.ts";
import { skillIn } from "../state.ts";
import { inReach, pursue, takeRange } from "./footwork.ts";
import { attempt, isPassive, momentOf, repertoire, type Scene } from "./situation.ts";

/** After each of its blows it admires the result for this long. */
const DAWDLE_TICKS = 12;
/** Any other skill counts for 1. */
const LIKINGS: Partial<Record<SkillId, number>> = { attack: 12, smash: 3, defense: 3 };

/** Walks straight in, favours the three plainest skills, and pays no heed to tells. */
export function noviceInput(scene: Scene, witsFor: (decision: string) => BotContext): BotChoice | null {
  const { rules, seat, tick, self, gap, happenings } = scene;
  if (self.action) {
    const { skill, phase, queued } = self.action;
    if (!isStrike(skill) || queued) return null;
    const ready = phase === "charged" && (inReach(scene, skill) || gap < skillIn(rules, skill).minRange);
    return ready ? { move: "release" } : takeRange(scene, skill);
  }
  if (happenings.some((each) => each.seat === seat && tick - each.tick < DAWDLE_TICKS)) return null;
  const skills = repertoire(scene);
  const likings = skills.map((id) => LIKINGS[id] ?? 1);
  const plain = isPassive(scene) || skills.length === 0;
  return (
    attempt(scene, "finisher") ?? pursue(scene, plain ? "attack" : draw(witsFor(momentOf(scene)).dice, skills, likings))
  );
}
