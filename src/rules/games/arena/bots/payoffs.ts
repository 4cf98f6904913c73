// A rough price for each pair of skills begun at once, worked out from the ruleset, in hundredths of health.

import { type SolvedStep, solvedStepOf, solveMatrix } from "../../../game/index.ts";
import { plainDamage, share, shortened } from "../formulas.ts";
import { adapted, plainVerdict, precedence } from "../matchups.ts";
import { type GuardId, isGuard, isStrike, SKILLS, type SkillId, type StrikeId } from "../names.ts";
import { type Figure, skillIn } from "../state.ts";
import { cycleTicks, repertoire, type Scene } from "./situation.ts";

/** The share of openings that are drawn evenly from every skill, since the prices are too rough to rule one out. */
const WHIM = 0.2;
/** Attacks need both time and stamina, so each of the two is credited with this much of their damage. */
const CREDIT = 0.5;

function damageOf({ rules, loadout }: Scene, skill: StrikeId): number {
  return plainDamage(rules, skillIn(rules, skill), loadout);
}

/** What it is worth to have the opponent helpless for so long. */
function opening(scene: Scene, ticks: number): number {
  return (CREDIT * ticks * damageOf(scene, "attack")) / cycleTicks(scene.rules, "attack");
}

function stunWorth(scene: Scene): number {
  return opening(scene, shortened(scene.rules, scene.rules.control.stunTicks, scene.loadout));
}

function priceOf(scene: Scene, skill: SkillId): number {
  const { rules } = scene;
  return (
    (CREDIT * skillIn(rules, skill).stamina * damageOf(scene, "attack")) / Math.max(100, rules.skills.attack.stamina)
  );
}

/** What a blow earns when it lands. */
export function blowWorth(scene: Scene, skill: StrikeId): number {
  const { rules, loadout } = scene;
  const fall = opening(scene, shortened(rules, rules.control.knockdownTicks, loadout));
  return damageOf(scene, skill) + { meter: 0, stun: stunWorth(scene), knockdown: fall }[skillIn(rules, skill).impact];
}

/** What a guard earns when a blow meets it from the front. */
export function guardWorth(scene: Scene, guard: GuardId, skill: StrikeId): number {
  const strike = skillIn(scene.rules, skill);
  const verdict = plainVerdict(strike, guard);
  if (verdict === "broken") return -blowWorth(scene, skill);
  if (verdict === "blocked") return 0;
  if (verdict !== "reflected") return stunWorth(scene);
  return share(damageOf(scene, skill), strike.reflectPercent) + opening(scene, scene.rules.riposte?.reelTicks ?? 0);
}

/** The guard that a skill puts up against this opponent, if any. */
export function guardFrom({ rules }: Scene, skill: string, against: Figure): GuardId | null {
  if (skill === "adapt") return adapted(rules, against);
  return isGuard(skill) ? skill : null;
}

function readyIn({ rules, gap }: Scene, skill: SkillId): number {
  const { chargeTicks } = skillIn(rules, skill);
  if (!isStrike(skill)) return chargeTicks;
  return Math.max(chargeTicks, (gap - skillIn(rules, skill).range) / rules.ground.walkSpeed);
}

/** What a strike earns against another skill, less what a guard earns from it. */
function strikeGain(scene: Scene, skill: StrikeId, theirs: SkillId, user: Figure): number {
  const { rules } = scene;
  const { needsGuard, impact, minRange } = skillIn(rules, skill);
  const guard = guardFrom(scene, theirs, user);
  if (scene.gap < minRange || (needsGuard && (!guard || guard === "parry"))) return 0;
  const worth = blowWorth(scene, skill);
  const lead = readyIn(scene, theirs) - readyIn(scene, skill);
  if (lead > rules.clashTicks && impact === "knockdown") return worth;
  const repeats = Math.max(0, Math.floor(lead / cycleTicks(rules, skill))) * (worth - priceOf(scene, skill));
  if (guard) {
    const { holdTicks } = skillIn(rules, guard);
    const caught = Math.min(1, holdTicks / Math.max(cycleTicks(rules, skill), -lead));
    return repeats + (1 - caught) * worth - caught * guardWorth(scene, guard, skill);
  }
  if (!isStrike(theirs) || lead > rules.clashTicks) return repeats + worth;
  if (lead >= -rules.clashTicks) return precedence(rules, skill, theirs) < 0 ? 0 : worth;
  return skillIn(rules, theirs).impact === "knockdown" ? 0 : worth;
}

function gain(scene: Scene, own: SkillId, theirs: SkillId, user: Figure): number {
  return (isStrike(own) ? strikeGain(scene, own, theirs, user) : 0) - priceOf(scene, own);
}

/** The opening of an exchange, as a game in which both choose at once. */
export function counselFor(scene: Scene): SolvedStep {
  const moves = SKILLS.filter((id) => scene.rules.skills[id]);
  const usable = repertoire(scene);
  const gains = moves.map((own) =>
    moves.map((theirs) => gain(scene, own, theirs, scene.self) - gain(scene, theirs, own, scene.rival)),
  );
  const barred = Math.min(...gains.flat()) - 1;
  const game = solveMatrix(
    moves.map((own, row) => (usable.includes(own) ? (gains[row] as number[]) : moves.map(() => barred))),
  );
  const whim = (id: SkillId) => (usable.includes(id) ? WHIM / usable.length : 0);
  const mix = moves.map((id, row) => (1 - WHIM) * (game.rowMix[row] as number) + whim(id));
  return { ...solvedStepOf(game, "a", moves), mix };
}
