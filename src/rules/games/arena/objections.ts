// Which inputs are legal, and the reason when one is not.
import { type AnySeat, objectionUnlessListed, titled } from "../../game/index.ts";
import { isOver, pausedBy } from "./flow.ts";
import { within } from "./geometry.ts";
import { isGuard, isSkill, isStrike, ORDERS, READY, SKILLS, type SkillId, WAYS } from "./names.ts";
import type { ArenaRules } from "./ruleset-schema.ts";
import { costOf, isInstant, isRiposte } from "./skill-phases.ts";
import { type Arena, guardOf, isCharging, isDazed, isFloored, type VisibleFighter } from "./state.ts";
import { objectionToTarget, rivalOf, targetInputs } from "./teams.ts";

const WALKS = WAYS.map((way) => `walk/${way}`);
export const INPUTS: readonly string[] = [...WALKS, ...ORDERS, ...SKILLS];

const UNKNOWN = `Send walk/WAY (${WAYS.join(", ")}), a skill's id, or one of: ${ORDERS.join(", ")}.`;

function isWalkOrStop(input: string): boolean {
  return input === "stop" || WALKS.includes(input);
}

function objectionToCost(what: string, cost: number, { stamina }: VisibleFighter): string | null {
  return cost > stamina ? `${what} costs ${cost / 100} stamina, and you have ${stamina / 100}.` : null;
}

function objectionIfFloored(self: VisibleFighter): string | null {
  return isFloored(self) ? `You are knocked ${self.states["knocked-down"] ? "down" : "back"}.` : null;
}

function objectionIfDazed(self: VisibleFighter): string | null {
  if (!isDazed(self)) return null;
  return `You are ${self.states.stunned ? "stunned" : "reeling"}, and can only charge a skill.`;
}

function objectionIfBusy({ action }: VisibleFighter): string | null {
  if (!action) return null;
  const skill = action.hidden ? "a strike" : titled(action.skill);
  if (action.phase === "charged") return `You are holding ${skill}.`;
  return `You are ${action.phase} (${skill}) until tick ${action.until}.`;
}

/** Why a fighter cannot start a charge of this cost, or null if they can. */
export function objectionToCharge(self: VisibleFighter, what: string, cost: number): string | null {
  return objectionIfFloored(self) ?? objectionIfBusy(self) ?? objectionToCost(what, cost, self);
}

function isBarred({ skills }: VisibleFighter, skill: SkillId): boolean {
  return skills !== undefined && !skills.includes(skill);
}

function objectionToSkill(rules: ArenaRules, self: VisibleFighter, skill: SkillId): string | null {
  const name = titled(skill);
  if (!rules.skills[skill]) return `This ruleset has no ${name}.`;
  if (isBarred(self, skill)) return `You may not start ${name}.`;
  // A riposte cuts short the recovery from the guard that earned it.
  const atOnce = isRiposte(self, skill) && self.action?.phase === "recovering" && isGuard(self.action.skill);
  const unable =
    objectionIfFloored(self) ??
    (atOnce ? null : objectionIfBusy(self)) ??
    (isInstant(rules, self, skill) ? objectionIfDazed(self) : null);
  if (unable) return unable;
  if (self.states.provoked && !isStrike(skill)) return "You are provoked: use an offensive skill, or resist.";
  if (self.cooldowns[skill]) return `${name} is cooling down until tick ${self.cooldowns[skill]}.`;
  return objectionToCost(name, costOf(rules, self, skill), self);
}

function objectionToCancel({ feint }: ArenaRules, self: VisibleFighter): string | null {
  if (!feint) return "This ruleset has no feints.";
  const guard = guardOf(self);
  if (guard === "parry") return "A Parry cannot be cancelled once it is up.";
  return guard || isCharging(self) ? null : "You have no charge or guard to cancel.";
}

function objectionToResist({ skills }: ArenaRules, self: VisibleFighter): string | null {
  if (!skills.provoke || !self.states.provoked) return "You are not provoked.";
  return objectionIfFloored(self) ?? objectionToCost("Resisting", skills.provoke.resistStamina, self);
}

function objectionToFinisher(
  { finisher, health }: ArenaRules,
  self: VisibleFighter,
  rival: VisibleFighter,
): string | null {
  if (!finisher) return "This ruleset has no finishers.";
  if (!rival.states["knocked-down"]) return "A finisher needs your opponent knocked down.";
  if (!rival.states.overwhelmed && 100 * rival.health >= finisher.healthPercent * health) {
    return `A finisher needs your opponent below ${finisher.healthPercent}% health, or felled by a full meter.`;
  }
  if (!within(self, rival, finisher.range)) return `A finisher needs you within ${finisher.range / 100} paces.`;
  return objectionIfFloored(self) ?? objectionIfBusy(self) ?? objectionIfDazed(self);
}

/** Why a fighter may not send this input during the fight, or null if they may. */
export function objectionTo(
  rules: ArenaRules,
  self: VisibleFighter,
  rival: VisibleFighter,
  input: string,
): string | null {
  if (isSkill(input)) return objectionToSkill(rules, self, input);
  switch (input) {
    case "release":
      return self.action && isCharging(self) && isStrike(self.action.skill) ? null : "You have no strike to release.";
    case "cancel":
      return objectionToCancel(rules, self);
    case "resist":
      return objectionToResist(rules, self);
    case "finisher":
      return objectionToFinisher(rules, self, rival);
    default:
      return isWalkOrStop(input) ? null : UNKNOWN;
  }
}

/** The inputs that teams and variants add to a fight. */
function addedInputs(arena: Arena): string[] {
  return [...targetInputs(arena), ...arena.variants.flatMap(({ hooks }) => hooks.input?.id ?? [])];
}

function objectionInFight(arena: Arena, seat: AnySeat, input: string): string | null {
  const { rules, teams, variants } = arena;
  const self = arena.fighters[seat];
  if (self.health === 0 && !isWalkOrStop(input)) return "You have fallen.";
  if (teams && input.startsWith("target/")) return objectionToTarget(arena, seat, input);
  for (const { hooks, own } of variants) {
    if (hooks.input?.id === input) return hooks.input.objection(arena, own, seat);
    if (hooks.whyBarred && isSkill(input) && rules.skills[input] && isBarred(self, input)) {
      return hooks.whyBarred(own, seat, input);
    }
  }
  const reason = objectionTo(rules, self, rivalOf(arena, seat), input);
  const added = reason === UNKNOWN ? addedInputs(arena) : [];
  return added.length > 0 ? `${UNKNOWN} This ruleset also has: ${added.join(", ")}.` : reason;
}

export function objection(arena: Arena, seat: AnySeat, move: string): string | null {
  if (!arena.begun) return move === READY ? null : `The only move before the fight is ${READY}.`;
  if (isOver(arena)) return "The fight is over.";
  return pausedBy(arena) ? objectionUnlessListed(legal(arena, seat), move) : objectionInFight(arena, seat, move);
}

export function legal(arena: Arena, seat: AnySeat): string[] {
  if (!arena.begun) return [READY];
  if (isOver(arena)) return [];
  const paused = pausedBy(arena);
  if (paused) return paused.hooks.steps?.legal(arena, paused.own, seat) ?? [];
  const inputs = arena.variants.length > 0 ? [...INPUTS, ...addedInputs(arena)] : INPUTS;
  return inputs.filter((input) => objectionInFight(arena, seat, input) === null);
}
