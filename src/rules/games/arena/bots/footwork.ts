import type { BotChoice } from "../../../game/index.ts";
import { BEARINGS, bearing, dot, plus, squared, squaredGap, stretched, UNIT, within } from "../geometry.ts";
import { isStrike, POINTS, type SkillId, type StrikeId, type Way } from "../names.ts";
import { isInstant } from "../skill-phases.ts";
import { skillIn } from "../state.ts";
import { attempt, type Scene } from "./situation.ts";

/** Nothing, if that is the intent in force already. */
export function walk({ self }: Scene, way: Way | null): BotChoice | null {
  if (self.walk === way) return null;
  return { move: way ? `walk/${way}` : "stop" };
}

export function inReach({ rules, self, rival }: Scene, skill: StrikeId): boolean {
  const { range, minRange } = skillIn(rules, skill);
  return within(self, rival, range, minRange);
}

/** Walks to where a strike will reach. One that needs room keeps it. */
export function takeRange(scene: Scene, skill: StrikeId): BotChoice | null {
  const { range, minRange, aimed } = skillIn(scene.rules, skill);
  if (scene.gap < minRange) return walk(scene, "away");
  return walk(scene, scene.gap < range && (minRange > 0 || aimed) ? null : "toward");
}

/** Goes the shorter way round the opponent towards their back, spiralling in to the edge of Attack's reach. */
export function circle(scene: Scene): BotChoice | null {
  const { rules, self, rival, gap } = scene;
  const { closestGap, radius, walkSpeed } = rules.ground;
  const out = stretched(bearing(rival, self), UNIT);
  const side = rival.facing.x * out.y >= rival.facing.y * out.x ? 1 : -1;
  const inward = Math.max(0, gap - (closestGap + rules.skills.attack.range) / 2) * 2;
  const wanted = plus({ x: -side * out.y, y: side * out.x }, stretched(out, -inward));
  const steps = POINTS.map((point) => ({ point, step: stretched(BEARINGS[point], 2 * walkSpeed) }));
  const clear = steps.filter(({ step }) => {
    const to = plus(self.position, step);
    return squared(to) <= radius * radius && squaredGap(to, rival.position) >= closestGap * closestGap;
  });
  const [best] = clear.sort((one, another) => dot(another.step, wanted) - dot(one.step, wanted));
  return walk(scene, best?.point ?? "toward");
}

/** The next input on the way to using a skill: a step nearer, resisting a provocation, or the skill itself. */
export function pursue(scene: Scene, skill: SkillId): BotChoice | null {
  const { rules, self, gap } = scene;
  if (isStrike(skill)) {
    const early = isInstant(rules, self, skill) && !inReach(scene, skill);
    return (early ? null : attempt(scene, skill)) ?? takeRange(scene, skill);
  }
  if (self.states.provoked) return attempt(scene, "resist") ?? pursue(scene, "attack");
  if (skill === "provoke" && gap >= skillIn(rules, skill).range) return walk(scene, "toward");
  return attempt(scene, skill);
}
