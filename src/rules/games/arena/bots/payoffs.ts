// Rough payoffs for each pair of skills started at the same time. They come from the ruleset, in hundredths of health.

import { type SolvedStep, solvedStepOf, solveMatrix } from "../../../game/index.ts";
import { applyPercents, plainDamage, shortened } from "../formulas.ts";
import { adapted, plainVerdict, precedence } from "../matchups.ts";
import { type GuardId, isGuard, isStrike, type SkillId, type StrikeId } from "../names.ts";
import { skillIn, skillsIn, type VisibleFighter } from "../state.ts";
import { cycleTicks, type Situation, usableSkills } from "./situation.ts";

/** The share of openings chosen uniformly from all skills, since the payoffs are too rough to rule any skill out. */
const UNIFORM_SHARE = 0.2;
/** An Attack needs both time and stamina, so each is valued at this share of the damage that it makes possible. */
const DAMAGE_SHARE = 0.5;

function damageOf({ rules, loadout }: Situation, skill: StrikeId): number {
  return plainDamage(rules, skillIn(rules, skill), loadout);
}

/** The value of the opponent being unable to act for this many ticks. */
function helplessValue(situation: Situation, ticks: number): number {
  return (DAMAGE_SHARE * ticks * damageOf(situation, "attack")) / cycleTicks(situation.rules, "attack");
}

function stunValue(situation: Situation): number {
  return helplessValue(situation, shortened(situation.rules, situation.rules.control.stunTicks, situation.loadout));
}

function staminaCostValue(situation: Situation, skill: SkillId): number {
  const { rules } = situation;
  return (
    (DAMAGE_SHARE * skillIn(rules, skill).stamina * damageOf(situation, "attack")) /
    Math.max(100, rules.skills.attack.stamina)
  );
}

/** The value of a blow that lands. */
export function blowValue(situation: Situation, skill: StrikeId): number {
  const { rules, loadout } = situation;
  const fall = helplessValue(situation, shortened(rules, rules.control.knockdownTicks, loadout));
  return (
    damageOf(situation, skill) + { meter: 0, stun: stunValue(situation), knockdown: fall }[skillIn(rules, skill).impact]
  );
}

/** The value to the defender of a guard that meets a blow from the front. */
export function guardValue(situation: Situation, guard: GuardId, skill: StrikeId): number {
  const strike = skillIn(situation.rules, skill);
  const verdict = plainVerdict(strike, guard);
  if (verdict === "broken") return -blowValue(situation, skill);
  if (verdict === "blocked") return 0;
  if (verdict !== "reflected") return stunValue(situation);
  return (
    applyPercents(damageOf(situation, skill), strike.reflectPercent) +
    helplessValue(situation, situation.rules.riposte?.reelTicks ?? 0)
  );
}

/** The guard that a skill raises against this opponent, or null if it raises none. */
export function guardFrom({ rules }: Situation, skill: string, against: VisibleFighter): GuardId | null {
  if (skill === "adapt") return adapted(rules, against);
  return isGuard(skill) ? skill : null;
}

function readyIn({ rules, gap }: Situation, skill: SkillId): number {
  const { chargeTicks } = skillIn(rules, skill);
  if (!isStrike(skill)) return chargeTicks;
  return Math.max(chargeTicks, (gap - skillIn(rules, skill).range) / rules.ground.walkSpeed);
}

/** The value of a strike against the opponent's skill. If that is a guard, the guard's value is subtracted. */
function strikeGain(situation: Situation, skill: StrikeId, theirs: SkillId, user: VisibleFighter): number {
  const { rules } = situation;
  const { needsGuard, impact, minRange } = skillIn(rules, skill);
  const guard = guardFrom(situation, theirs, user);
  if (situation.gap < minRange || (needsGuard && (!guard || guard === "parry"))) return 0;
  const value = blowValue(situation, skill);
  const lead = readyIn(situation, theirs) - readyIn(situation, skill);
  if (lead > rules.clashTicks && impact === "knockdown") return value;
  const repeats =
    Math.max(0, Math.floor(lead / cycleTicks(rules, skill))) * (value - staminaCostValue(situation, skill));
  if (guard) {
    const { holdTicks } = skillIn(rules, guard);
    const caught = Math.min(1, holdTicks / Math.max(cycleTicks(rules, skill), -lead));
    return repeats + (1 - caught) * value - caught * guardValue(situation, guard, skill);
  }
  if (!isStrike(theirs) || lead > rules.clashTicks) return repeats + value;
  if (lead >= -rules.clashTicks) return precedence(rules, skill, theirs) < 0 ? 0 : value;
  return skillIn(rules, theirs).impact === "knockdown" ? 0 : value;
}

function gain(situation: Situation, own: SkillId, theirs: SkillId, user: VisibleFighter): number {
  return (isStrike(own) ? strikeGain(situation, own, theirs, user) : 0) - staminaCostValue(situation, own);
}

/** Solves the choice of an opening skill as a matrix game, in which both fighters choose at once. */
export function solveOpening(situation: Situation): SolvedStep {
  const moves = skillsIn(situation.rules);
  const usable = usableSkills(situation);
  // An opponent who lacks a skill falls back on Attack.
  const answers = moves.map((id) => (situation.rival.skills?.includes(id) === false ? "attack" : id));
  const gains = moves.map((own) =>
    answers.map(
      (theirs) => gain(situation, own, theirs, situation.self) - gain(situation, theirs, own, situation.rival),
    ),
  );
  const worstPayoff = Math.min(...gains.flat()) - 1;
  const game = solveMatrix(
    moves.map((own, row) => (usable.includes(own) ? (gains[row] as number[]) : moves.map(() => worstPayoff))),
  );
  const uniform = (id: SkillId) => (usable.includes(id) ? UNIFORM_SHARE / usable.length : 0);
  const mix = moves.map((id, row) => (1 - UNIFORM_SHARE) * (game.rowMix[row] as number) + uniform(id));
  return { ...solvedStepOf(game, "a", moves), mix };
}
