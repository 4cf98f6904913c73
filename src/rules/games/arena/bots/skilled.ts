// How the nash, reader and boss bots fight. They differ only in the predictions that `read` gives them.

import type { BotChoice, BotContext } from "../../../game/index.ts";
import { chooseFromSolution, draw } from "../../../game/index.ts";
import { swingTicks } from "../formulas.ts";
import { angleOn } from "../geometry.ts";
import { FIGHT, isSkill, isStrike, type SkillId, type StrikeId } from "../names.ts";
import { costOf, isRiposte } from "../skill-phases.ts";
import { skillIn } from "../state.ts";
import { circleBehind, inReach, moveIntoRange, nextInputFor, walk } from "./footwork.ts";
import { guardFrom, solveOpening } from "./payoffs.ts";
import {
  type ContextFor,
  cycleTicks,
  decisionKey,
  helplessTicks,
  ifLegal,
  isPassive,
  type Situation,
} from "./situation.ts";
import {
  breakersOf,
  breaks,
  type GuardWindow,
  guardAgainst,
  isFlurry,
  opponentGuardWindow,
  stops,
  threatIn,
} from "./tells.ts";

/** How long the bot holds a charged strike for a good moment: a little longer than a guard lasts. */
export const MAX_HOLD_TICKS = 70;
/** How often the bot guards against a run of Attacks. */
const GUARD_FLURRY_CHANCE = 0.8;
/** How often the bot walks behind a guard instead of breaking it. */
const CIRCLE_CHANCE = 0.5;

export function isUpAtImpact(situation: Situation, guardWindow: GuardWindow | null): guardWindow is GuardWindow {
  return (
    guardWindow !== null &&
    guardWindow.upInTicks <= swingTicks(situation.rules) &&
    guardWindow.downInTicks > swingTicks(situation.rules)
  );
}

/** Chooses an input while the bot's strike is charging or charged. */
function useChargedStrike(situation: Situation, skill: StrikeId): BotChoice | null {
  const { rules, tick, self } = situation;
  if (self.action?.phase !== "charged") return moveIntoRange(situation, skill);
  const guardWindow = opponentGuardWindow(situation);
  const { needsGuard } = skillIn(rules, skill);
  const through = isUpAtImpact(situation, guardWindow) ? breaks(situation, skill, guardWindow.guard) : !needsGuard;
  if (through && inReach(situation, skill)) return { move: "release" };
  const hopeless = (needsGuard && !guardWindow) || situation.gap < skillIn(rules, skill).minRange;
  if (hopeless || tick - self.action.from > MAX_HOLD_TICKS) return ifLegal(situation, "cancel") ?? { move: "release" };
  return through || !rules.angles || needsGuard ? moveIntoRange(situation, skill) : circleBehind(situation);
}

/** Chooses an input while the bot's guard is charging or up. It cancels a guard that is about to be broken. */
function keepOrDropGuard(situation: Situation, skill: string): BotChoice | null {
  const guard = guardFrom(situation, skill, situation.rival);
  const threat = threatIn(situation);
  return guard && threat && !stops(situation, guard, threat.skill) ? ifLegal(situation, "cancel") : null;
}

/** Attacks. While short of stamina, it walks behind an opponent who cannot turn. */
function keepAttacking(situation: Situation): BotChoice | null {
  const { rules, self, rival } = situation;
  const spent = self.stamina < costOf(rules, self, "attack");
  const open = rules.angles && helplessTicks(situation) > cycleTicks(rules, "attack");
  if (spent && open && angleOn(rules, rival, self) !== "back") return circleBehind(situation);
  return nextInputFor(situation, "attack");
}

function attackGuard(situation: Situation, guardWindow: GuardWindow, { dice }: BotContext): BotChoice | null {
  const { rules } = situation;
  if (breaks(situation, "attack", guardWindow.guard)) return nextInputFor(situation, "attack");
  if (guardWindow.guard !== "parry" && guardWindow.upInTicks > swingTicks(rules) && inReach(situation, "attack"))
    return keepAttacking(situation);
  if (guardWindow.guard === "parry") return walk(situation, "toward");
  const wantsToCircle = dice() < CIRCLE_CHANCE && rules.angles;
  const breakers = breakersOf(situation, guardWindow);
  if (wantsToCircle || breakers.length === 0) return rules.angles ? circleBehind(situation) : walk(situation, "toward");
  return nextInputFor(
    situation,
    draw(
      dice,
      breakers,
      breakers.map((_, rank) => breakers.length - rank),
    ),
  );
}

/** Whether there is enough time and stamina for an Attack before a skill that is needed in `neededInTicks`. */
function canAttackFirst(situation: Situation, skill: SkillId, neededInTicks: number): boolean {
  const { rules, self } = situation;
  const { chargeTicks, stamina } = skillIn(rules, skill);
  const inTime = neededInTicks >= chargeTicks + cycleTicks(rules, "attack");
  return inTime && self.stamina >= stamina + costOf(rules, self, "attack");
}

function workTowards(situation: Situation, skill: SkillId): BotChoice | null {
  const { rules, gap } = situation;
  const helpless = helplessTicks(situation);
  // Attack is the best use of a helpless opponent, and a fighter who has just got up cannot be knocked down again.
  const free = helpless > cycleTicks(rules, "attack") || situation.rival.states.steady;
  if (isStrike(skill)) return skill === "attack" || free ? keepAttacking(situation) : nextInputFor(situation, skill);
  if (canAttackFirst(situation, skill, helpless + swingTicks(rules))) return keepAttacking(situation);
  // A guard raised too far away would drop before the opponent arrived.
  const reach = rules.skills.attack.range + 2 * rules.ground.walkSpeed * skillIn(rules, skill).chargeTicks;
  return gap > reach ? walk(situation, "toward") : nextInputFor(situation, skill);
}

/**
 * Picks the skill to open with. Everybody follows up with Attack, so it is the most common prediction and the least
 * useful. The bot trusts it only after seeing the opponent use Attack, since a guard raised on a wrong guess is easy to
 * break.
 */
function planOf(situation: Situation, context: BotContext): BotChoice {
  const flurry = isFlurry(situation) && !situation.self.states.steady;
  const read = context.read(FIGHT);
  const known =
    read !== null && isSkill(read) && situation.rules.skills[read] && (situation.rival.skills?.includes(read) ?? true);
  const expected = known && (read !== "attack" || flurry) ? read : null;
  const wantsGuard = context.dice() < GUARD_FLURRY_CHANCE || expected === "attack";
  const guard = flurry && wantsGuard ? guardAgainst(situation, { skill: "attack", inTicks: Infinity }) : null;
  if (guard) return { move: guard, ...(expected === "attack" && { expected }) };
  return chooseFromSolution(solveOpening(situation), FIGHT, { ...context, read: () => expected });
}

/** Chooses an input when the opponent is neither charging nor guarding. */
function chooseOpening(situation: Situation, context: BotContext): BotChoice | null {
  const { rules, self, rival } = situation;
  // If the opponent's meter is high, keep attacking before it drains.
  if (rival.meter > Math.max(self.meter, rules.meter.knockbackAt / 2)) return keepAttacking(situation);
  const plan = planOf(situation, context);
  const choice = workTowards(situation, plan.move as SkillId);
  return choice?.move === plan.move ? plan : choice;
}

/** Chooses an input when the bot has no skill under way. */
function chooseWhenFree(situation: Situation, contextFor: ContextFor): BotChoice | null {
  const { self, rival } = situation;
  const finisher = ifLegal(situation, "finisher");
  if (finisher) return finisher;
  if ((isRiposte(self, "attack") && inReach(situation, "attack")) || isPassive(situation))
    return keepAttacking(situation);
  const threat = threatIn(situation);
  if (threat) {
    const guard = guardAgainst(situation, threat);
    return guard && !canAttackFirst(situation, guard, threat.inTicks)
      ? nextInputFor(situation, guard)
      : keepAttacking(situation);
  }
  const guardWindow = opponentGuardWindow(situation);
  if (guardWindow)
    return attackGuard(situation, guardWindow, contextFor(`wall|${situation.tick + guardWindow.downInTicks}`));
  if (self.states["free-attack"] || rival.action?.phase === "finishing") return keepAttacking(situation);
  return chooseOpening(situation, contextFor(decisionKey(situation)));
}

export function skilledInput(situation: Situation, contextFor: ContextFor): BotChoice | null {
  const { self, rival } = situation;
  if (!self.action) {
    // During the opponent's finisher the bot cannot walk. Only a blow can stop it: Attack if in range, or else Ranged.
    if (rival.action?.phase !== "finishing") return chooseWhenFree(situation, contextFor);
    return ifLegal(situation, inReach(situation, "attack") ? "attack" : "ranged");
  }
  const { skill, queued } = self.action;
  if (!isStrike(skill)) return keepOrDropGuard(situation, skill);
  if (queued) return null;
  return rival.action?.phase === "finishing" ? { move: "release" } : useChargedStrike(situation, skill);
}
