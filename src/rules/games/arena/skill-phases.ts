// Moves a skill through its phases: charging, charged, then striking or guarding, and recovering.
import { other, type Seat } from "../../game/index.ts";
import { applyPercents, swingTicks } from "./formulas.ts";
import { bearing, within } from "./geometry.ts";
import { adapted } from "./matchups.ts";
import { face, slide } from "./movement.ts";
import { isGuard, isStrike, type SkillId, type StrikeId } from "./names.ts";
import type { ArenaRules } from "./ruleset-schema.ts";
import { type Action, addHappening, type Draft, isCharging, isDazed, skillIn, type VisibleFighter } from "./state.ts";

export function costOf(rules: ArenaRules, { states }: VisibleFighter, skill: SkillId): number {
  return skill === "attack" && states["free-attack"] ? 0 : skillIn(rules, skill).stamina;
}

export function isRiposte({ states }: VisibleFighter, skill: SkillId): boolean {
  return skill === "attack" && states.riposte !== undefined;
}

export function isInstant(rules: ArenaRules, fighter: VisibleFighter, skill: SkillId): boolean {
  return skillIn(rules, skill).chargeTicks === 0 || isRiposte(fighter, skill);
}

export function begin(draft: Draft, seat: Seat, skill: SkillId): void {
  const { rules, tick, fighters } = draft;
  const self = fighters[seat];
  const { chargeTicks, cooldownTicks } = skillIn(rules, skill);
  const paid = costOf(rules, self, skill);
  self.stamina -= paid;
  if (skill === "attack") delete self.states["free-attack"];
  if (cooldownTicks > 0) self.cooldowns[skill] = tick + cooldownTicks;
  face(self, fighters[other(seat)]);
  if (isStrike(skill) && isInstant(rules, self, skill)) {
    swing(draft, seat, skill, 100);
    return;
  }
  const until = tick + Math.max(1, chargeTicks + self.chargeShift);
  self.chargeShift = 0;
  self.action = { skill, phase: "charging", from: tick, until, paid, ...(!isStrike(skill) && { queued: true }) };
}

function swing(draft: Draft, seat: Seat, skill: StrikeId, powerPercent: number): void {
  const { rules, tick, fighters } = draft;
  const [self, rival] = [fighters[seat], fighters[other(seat)]];
  const { range, minRange, dash } = skillIn(rules, skill);
  const riposte = isRiposte(self, skill);
  if (riposte) delete self.states.riposte;
  const swung = { skill, inRange: within(self, rival, range, minRange), powerPercent, riposte };
  self.action = { skill, phase: "striking", from: tick, until: tick + swingTicks(rules), swing: swung };
  self.lastStrike = skill;
  face(self, rival);
  if (dash > 0) slide(draft, self, bearing(self, rival), dash, rules.ground.dashTicks);
}

/** Releases the fighter's strike if its release is queued and now possible. */
export function releaseIfDue(draft: Draft, seat: Seat): void {
  const self = draft.fighters[seat];
  if (!self.action?.queued || !isCharging(self) || isDazed(self)) return;
  const { skill, from, until } = self.action;
  if (!isStrike(skill)) return;
  if (until === null) swing(draft, seat, skill, 100);
  else if (skillIn(draft.rules, skill).aimed) {
    swing(draft, seat, skill, Math.floor((100 * (draft.tick - from)) / (until - from)));
  }
}

export function recover({ rules, tick, fighters }: Draft, seat: Seat, skill: SkillId, missed = false): void {
  const { recoveryTicks, missTicks } = skillIn(rules, skill);
  const until = tick + recoveryTicks + (missed ? missTicks : 0);
  fighters[seat].action = { skill, phase: "recovering", from: tick, until };
}

export function cancel({ rules, tick, fighters }: Draft, seat: Seat): void {
  const self = fighters[seat];
  if (!rules.feint || !self.action) throw new Error("There is nothing to cancel");
  const { skill, paid = 0 } = self.action;
  self.stamina = Math.min(rules.stamina.full, self.stamina + applyPercents(paid, rules.feint.refundPercent));
  self.action = { skill, phase: "stumbling", from: tick, until: tick + rules.feint.stumbleTicks };
}

/** Ends a phase whose time is up. Strikes and finishers are ended in blows.ts instead. */
export function endPhase(draft: Draft, seat: Seat): void {
  const self = draft.fighters[seat];
  const { action } = self;
  if (action?.until !== draft.tick) return;
  if (action.phase === "charging") self.action = { ...action, phase: "charged", from: draft.tick, until: null };
  if (action.phase === "guarding" && isGuard(action.skill)) recover(draft, seat, action.skill, true);
  if (action.phase === "recovering" || action.phase === "stumbling") self.action = null;
}

function chargedAction({ fighters }: Draft, seat: Seat): Action | null {
  const self = fighters[seat];
  return self.action?.phase === "charged" && !isDazed(self) ? self.action : null;
}

export function raiseIfDue(draft: Draft, seat: Seat): void {
  const { rules, tick, fighters } = draft;
  const action = chargedAction(draft, seat);
  if (!action) return;
  const skill = action.skill === "adapt" ? adapted(rules, fighters[other(seat)]) : action.skill;
  if (!isGuard(skill)) return;
  const until = tick + skillIn(rules, skill).holdTicks;
  // `paid` is left out, so cancelling a raised guard refunds nothing. Otherwise a last-tick cancel would halve its
  // cost.
  fighters[seat].action = { skill, phase: "guarding", from: tick, until };
}

export function provokeIfDue(draft: Draft, seat: Seat): void {
  if (chargedAction(draft, seat)?.skill !== "provoke") return;
  const [self, rival] = [draft.fighters[seat], draft.fighters[other(seat)]];
  const { range, ticks } = skillIn(draft.rules, "provoke");
  const heard = within(self, rival, range);
  if (heard) {
    rival.states.provoked = draft.tick + ticks;
    self.states.fortified = draft.tick + ticks;
  }
  recover(draft, seat, "provoke", !heard);
  addHappening(draft, { seat, skill: "provoke", outcome: heard ? "hit" : "missed", damage: 0 });
}
