import type { BotChoice } from "../../../game/index.ts";
import {
  BEARINGS,
  bearing,
  dot,
  plus,
  squared,
  squaredGap,
  UNIT,
  type Vector,
  within,
  withLength,
} from "../geometry.ts";
import { COMPASS_POINTS, isStrike, type SkillId, type StrikeId, type Way } from "../names.ts";
import { isInstant } from "../skill-phases.ts";
import { skillIn } from "../state.ts";
import { ifLegal, type Situation } from "./situation.ts";

/** Returns the input that walks this way, or null if the bot is already doing so. */
export function walk({ self }: Situation, way: Way | null): BotChoice | null {
  if (self.walk === way) return null;
  return { move: way ? `walk/${way}` : "stop" };
}

export function inReach({ rules, self, rival }: Situation, skill: StrikeId): boolean {
  const { range, minRange } = skillIn(rules, skill);
  return within(self, rival, range, minRange);
}

/** Walks until a strike is in range. For an aimed strike or one with a minimum range, it then stops. */
export function moveIntoRange(situation: Situation, skill: StrikeId): BotChoice | null {
  const { range, minRange, aimed } = skillIn(situation.rules, skill);
  if (situation.gap < minRange) return walk(situation, "away");
  return walk(situation, situation.gap < range && (minRange > 0 || aimed) ? null : "toward");
}

/** Walks the shorter way round the opponent towards their back, while closing in to Attack's range. */
export function circleBehind(situation: Situation): BotChoice | null {
  const { rules, self, rival, gap } = situation;
  const { closestGap } = rules.ground;
  const out = withLength(bearing(rival, self), UNIT);
  const side = rival.facing.x * out.y >= rival.facing.y * out.x ? 1 : -1;
  const inward = Math.max(0, gap - (closestGap + rules.skills.attack.range) / 2) * 2;
  return walkAlong(situation, plus({ x: -side * out.y, y: side * out.x }, withLength(out, -inward)));
}

/** Walks towards the compass point that is nearest to this direction, and that neither the edge nor the opponent blocks. */
export function walkAlong(situation: Situation, wanted: Vector): BotChoice | null {
  const { rules, self, rival } = situation;
  const { closestGap, radius, walkSpeed } = rules.ground;
  const steps = COMPASS_POINTS.map((point) => ({ point, step: withLength(BEARINGS[point], 2 * walkSpeed) }));
  const clear = steps.filter(({ step }) => {
    const to = plus(self.position, step);
    return squared(to) <= radius * radius && squaredGap(to, rival.position) >= closestGap * closestGap;
  });
  const [best] = clear.sort((one, another) => dot(another.step, wanted) - dot(one.step, wanted));
  return walk(situation, best?.point ?? "toward");
}

/** The next input needed to use a skill: a step closer, resisting a provocation, or the skill itself. */
export function nextInputFor(situation: Situation, skill: SkillId): BotChoice | null {
  const { rules, self, gap } = situation;
  if (isStrike(skill)) {
    const early = isInstant(rules, self, skill) && !inReach(situation, skill);
    return (early ? null : ifLegal(situation, skill)) ?? moveIntoRange(situation, skill);
  }
  if (self.states.provoked) return ifLegal(situation, "resist") ?? nextInputFor(situation, "attack");
  if (skill === "provoke" && gap >= skillIn(rules, skill).range) return walk(situation, "toward");
  return ifLegal(situation, skill);
}
