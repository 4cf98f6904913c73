// How nash, reader and boss fight. They differ only in the reads that their wits give them.

import type { BotChoice, BotContext } from "../../../game/index.ts";
import { chooseFromSolution, draw } from "../../../game/index.ts";
import { swingTicks } from "../formulas.ts";
import { angleOn } from "../geometry.ts";
import { FIGHT, isSkill, isStrike, type SkillId, type StrikeId } from "../names.ts";
import { costOf, isRiposte } from "../skill-phases.ts";
import { skillIn } from "../state.ts";
import { circle, inReach, pursue, takeRange, walk } from "./footwork.ts";
import { counselFor, guardFrom } from "./payoffs.ts";
import { attempt, cycleTicks, helplessTicks, isPassive, momentOf, type Scene } from "./situation.ts";
import { breakersOf, breaks, guardAgainst, isFlurry, stops, threatIn, type Wall, wallIn } from "./tells.ts";

/** How long a charged strike waits for its chance: a little more than a guard lasts. */
const PATIENCE_TICKS = 70;
/** How often a flurry is met with a guard. */
const WARY = 0.8;
/** How often a guard is walked round instead of broken. */
const SLY = 0.5;

type WitsFor = (decision: string) => BotContext;

function isShut(scene: Scene, wall: Wall | null): wall is Wall {
  return wall !== null && wall.upInTicks <= swingTicks(scene.rules) && wall.downInTicks > swingTicks(scene.rules);
}

/** With a strike charging or charged. */
function press(scene: Scene, skill: StrikeId): BotChoice | null {
  const { rules, tick, self } = scene;
  if (self.action?.phase !== "charged") return takeRange(scene, skill);
  const wall = wallIn(scene);
  const { needsGuard } = skillIn(rules, skill);
  const through = isShut(scene, wall) ? breaks(scene, skill, wall.guard) : !needsGuard;
  if (through && inReach(scene, skill)) return { move: "release" };
  const hopeless = (needsGuard && !wall) || scene.gap < skillIn(rules, skill).minRange;
  if (hopeless || tick - self.action.from > PATIENCE_TICKS) return attempt(scene, "cancel") ?? { move: "release" };
  return through || !rules.angles || needsGuard ? takeRange(scene, skill) : circle(scene);
}

/** With a guard up or on its way: drops it if it is about to be broken. */
function hold(scene: Scene, skill: string): BotChoice | null {
  const guard = guardFrom(scene, skill, scene.rival);
  const threat = threatIn(scene);
  return guard && threat && !stops(scene, guard, threat.skill) ? attempt(scene, "cancel") : null;
}

/** Attacks, and spends any wait for stamina on getting behind an opponent who cannot turn. */
function harry(scene: Scene): BotChoice | null {
  const { rules, self, rival } = scene;
  const spent = self.stamina < costOf(rules, self, "attack");
  const open = rules.angles && helplessTicks(scene) > cycleTicks(rules, "attack");
  if (spent && open && angleOn(rules, rival, self) !== "back") return circle(scene);
  return pursue(scene, "attack");
}

function besiege(scene: Scene, wall: Wall, { dice }: BotContext): BotChoice | null {
  const { rules } = scene;
  if (breaks(scene, "attack", wall.guard)) return pursue(scene, "attack");
  if (wall.guard !== "parry" && wall.upInTicks > swingTicks(rules) && inReach(scene, "attack")) return harry(scene);
  if (wall.guard === "parry") return walk(scene, "toward");
  const sly = dice() < SLY && rules.angles;
  const breakers = breakersOf(scene, wall);
  if (sly || breakers.length === 0) return rules.angles ? circle(scene) : walk(scene, "toward");
  return pursue(
    scene,
    draw(
      dice,
      breakers,
      breakers.map((_, rank) => breakers.length - rank),
    ),
  );
}

/** Whether a skill that is needed in so many ticks leaves time and stamina for an Attack first. */
function canSpare(scene: Scene, skill: SkillId, neededInTicks: number): boolean {
  const { rules, self } = scene;
  const { chargeTicks, stamina } = skillIn(rules, skill);
  const inTime = neededInTicks >= chargeTicks + cycleTicks(rules, "attack");
  return inTime && self.stamina >= stamina + costOf(rules, self, "attack");
}

function startOn(scene: Scene, skill: SkillId): BotChoice | null {
  const { rules, gap } = scene;
  const helpless = helplessTicks(scene);
  // Nothing uses an opening as well as Attacks do, and a fighter who has just risen cannot be felled again.
  const free = helpless > cycleTicks(rules, "attack") || scene.rival.states.steady;
  if (isStrike(skill)) return skill === "attack" || free ? harry(scene) : pursue(scene, skill);
  if (canSpare(scene, skill, helpless + swingTicks(rules))) return harry(scene);
  // A guard raised too far off would drop before anybody came.
  const reach = rules.skills.attack.range + 2 * rules.ground.walkSpeed * skillIn(rules, skill).chargeTicks;
  return gap > reach ? walk(scene, "toward") : pursue(scene, skill);
}

/**
 * Everybody follows up with Attacks, so they are the commonest read and the least telling. One is believed only of an
 * opponent who was seen to open with Attack: a guard raised on a wrong guess is easily broken.
 */
function planOf(scene: Scene, wits: BotContext): BotChoice {
  const flurry = isFlurry(scene) && !scene.self.states.steady;
  const read = wits.read(FIGHT);
  const known = read !== null && isSkill(read) && scene.rules.skills[read];
  const expected = known && (read !== "attack" || flurry) ? read : null;
  const wary = wits.dice() < WARY || expected === "attack";
  const guard = flurry && wary ? guardAgainst(scene, { skill: "attack", inTicks: Infinity }) : null;
  if (guard) return { move: guard, ...(expected === "attack" && { expected }) };
  return chooseFromSolution(counselFor(scene), FIGHT, { ...wits, read: () => expected });
}

/** With no charge or guard to answer. */
function open(scene: Scene, wits: BotContext): BotChoice | null {
  const { rules, self, rival } = scene;
  // A meter that is well filled is worth finishing before it drains.
  if (rival.meter > Math.max(self.meter, rules.meter.knockbackAt / 2)) return harry(scene);
  const plan = planOf(scene, wits);
  const choice = startOn(scene, plan.move as SkillId);
  return choice?.move === plan.move ? plan : choice;
}

/** With no skill under way. */
function engage(scene: Scene, witsFor: WitsFor): BotChoice | null {
  const { self, rival } = scene;
  const finisher = attempt(scene, "finisher");
  if (finisher) return finisher;
  if ((isRiposte(self, "attack") && inReach(scene, "attack")) || isPassive(scene)) return harry(scene);
  const threat = threatIn(scene);
  if (threat) {
    const guard = guardAgainst(scene, threat);
    return guard && !canSpare(scene, guard, threat.inTicks) ? pursue(scene, guard) : harry(scene);
  }
  const wall = wallIn(scene);
  if (wall) return besiege(scene, wall, witsFor(`wall|${scene.tick + wall.downInTicks}`));
  if (self.states["free-attack"] || rival.action?.phase === "finishing") return harry(scene);
  return open(scene, witsFor(momentOf(scene)));
}

export function duelistInput(scene: Scene, witsFor: WitsFor): BotChoice | null {
  const { self, rival } = scene;
  if (!self.action) {
    // Pinned by a finisher, only a blow can save it, and only a shot if the opponent has kept their distance.
    if (rival.action?.phase !== "finishing") return engage(scene, witsFor);
    return attempt(scene, inReach(scene, "attack") ? "attack" : "ranged");
  }
  const { skill, queued } = self.action;
  if (!isStrike(skill)) return hold(scene, skill);
  if (queued) return null;
  return rival.action?.phase === "finishing" ? { move: "release" } : press(scene, skill);
}
