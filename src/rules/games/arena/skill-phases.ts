// Moves a skill through its phases: charging, charged, then striking or guarding, and recovering.
import type { AnySeat } from "../../game/index.ts";
import { applyPercents, swingTicks } from "./formulas.ts";
import { bearing, within } from "./geometry.ts";
import { adapted } from "./matchups.ts";
import { face, slide } from "./movement.ts";
import { isGuard, isStrike, type SkillId, type StrikeId } from "./names.ts";
import type { ArenaRules } from "./ruleset-schema.ts";
import {
  type Action,
  addHappening,
  isCharging,
  isDazed,
  skillIn,
  type VisibleFighter,
  type WorkingCopy,
} from "./state.ts";
import { rivalOf, targetOf } from "./teams.ts";

export function costOf(rules: ArenaRules, { states }: VisibleFighter, skill: SkillId): number {
  return skill === "attack" && states["free-attack"] ? 0 : skillIn(rules, skill).stamina;
}

export function isRiposte({ states }: VisibleFighter, skill: SkillId): boolean {
  return skill === "attack" && states.riposte !== undefined;
}

export function isInstant(rules: ArenaRules, fighter: VisibleFighter, skill: SkillId): boolean {
  return skillIn(rules, skill).chargeTicks === 0 || isRiposte(fighter, skill);
}

export function begin(copy: WorkingCopy, seat: AnySeat, skill: SkillId): void {
  const { rules, tick, fighters } = copy;
  const self = fighters[seat];
  const { chargeTicks, cooldownTicks } = skillIn(rules, skill);
  const paid = costOf(rules, self, skill);
  self.stamina -= paid;
  if (skill === "attack") delete self.states["free-attack"];
  if (cooldownTicks > 0) self.cooldowns[skill] = tick + cooldownTicks;
  face(self, rivalOf(copy, seat));
  if (isStrike(skill) && isInstant(rules, self, skill)) {
    swing(copy, seat, skill, 100);
    return;
  }
  const until = startCharge(copy, seat, chargeTicks);
  self.action = { skill, phase: "charging", from: tick, until, paid, ...(!isStrike(skill) && { queued: true }) };
}

/** Uses up the fighter's advantage or disadvantage, and returns the tick at which a charge begun now is full. */
export function startCharge({ tick, fighters }: WorkingCopy, seat: AnySeat, chargeTicks: number): number {
  const self = fighters[seat];
  const ticks = Math.ceil((chargeTicks * self.chargePercent) / 100) + self.chargeShift;
  self.chargeShift = 0;
  return tick + Math.max(1, ticks);
}

/** With teams: the fighters that a strike released now will hit. */
function victimsOf(copy: WorkingCopy, seat: AnySeat, skill: StrikeId): AnySeat[] {
  const { rules, fighters, variants } = copy;
  const { range, minRange } = skillIn(rules, skill);
  const decider = variants.find(({ hooks }) => hooks.exposedTo);
  const exposed = decider?.hooks.exposedTo?.(copy, decider.own, seat, skill) ?? [targetOf(copy, seat)];
  return exposed.filter((each) => fighters[each].health > 0 && within(fighters[seat], fighters[each], range, minRange));
}

function swing(copy: WorkingCopy, seat: AnySeat, skill: StrikeId, powerPercent: number): void {
  const { rules, tick, fighters } = copy;
  const [self, rival] = [fighters[seat], rivalOf(copy, seat)];
  const { range, minRange, dash } = skillIn(rules, skill);
  const riposte = isRiposte(self, skill);
  if (riposte) delete self.states.riposte;
  const victims = copy.teams ? victimsOf(copy, seat, skill) : undefined;
  const inRange = victims ? victims.length > 0 : within(self, rival, range, minRange);
  const swung = { skill, inRange, victims, powerPercent, riposte };
  self.action = { skill, phase: "striking", from: tick, until: tick + swingTicks(rules), swing: swung };
  self.lastStrike = skill;
  face(self, rival);
  if (dash > 0) slide(copy, self, bearing(self, rival), dash, rules.ground.dashTicks);
}

/** Releases the fighter's strike if its release is queued and now possible. */
export function releaseIfDue(copy: WorkingCopy, seat: AnySeat): void {
  const self = copy.fighters[seat];
  if (!self.action?.queued || !isCharging(self) || isDazed(self)) return;
  const { skill, concealed, from, until } = self.action;
  if (!isStrike(skill)) return;
  if (until === null) swing(copy, seat, concealed ?? skill, 100);
  else if (!concealed && skillIn(copy.rules, skill).aimed) {
    swing(copy, seat, skill, Math.floor((100 * (copy.tick - from)) / (until - from)));
  }
}

export function recover({ rules, tick, fighters }: WorkingCopy, seat: AnySeat, skill: SkillId, missed = false): void {
  const { recoveryTicks, missTicks } = skillIn(rules, skill);
  const until = tick + recoveryTicks + (missed ? missTicks : 0);
  fighters[seat].action = { skill, phase: "recovering", from: tick, until };
}

export function cancel({ rules, tick, fighters }: WorkingCopy, seat: AnySeat): void {
  const self = fighters[seat];
  if (!rules.feint || !self.action) throw new Error("There is nothing to cancel");
  const { skill, hidden, paid = 0 } = self.action;
  self.stamina = Math.min(rules.stamina.full, self.stamina + applyPercents(paid, rules.feint.refundPercent));
  self.action = {
    skill,
    phase: "stumbling",
    from: tick,
    until: tick + rules.feint.stumbleTicks,
    ...(hidden && { hidden }),
  };
}

/** Ends a phase whose time is up. Strikes and finishers are ended in blows.ts instead. */
export function endPhase(copy: WorkingCopy, seat: AnySeat): void {
  const self = copy.fighters[seat];
  const { action } = self;
  if (action?.until !== copy.tick) return;
  if (action.phase === "charging") self.action = { ...action, phase: "charged", from: copy.tick, until: null };
  if (action.phase === "guarding" && isGuard(action.skill)) recover(copy, seat, action.skill, true);
  if (action.phase === "recovering" || action.phase === "stumbling") self.action = null;
}

function chargedAction({ fighters }: WorkingCopy, seat: AnySeat): Action | null {
  const self = fighters[seat];
  return self.action?.phase === "charged" && !isDazed(self) ? self.action : null;
}

export function raiseIfDue(copy: WorkingCopy, seat: AnySeat): void {
  const { rules, tick, fighters } = copy;
  const action = chargedAction(copy, seat);
  if (!action) return;
  const skill = action.skill === "adapt" ? adapted(rules, rivalOf(copy, seat)) : action.skill;
  if (!isGuard(skill)) return;
  const until = tick + skillIn(rules, skill).holdTicks;
  // `paid` is left out, so cancelling a raised guard refunds nothing. Otherwise a last-tick cancel would halve its
  // cost.
  fighters[seat].action = { skill, phase: "guarding", from: tick, until };
}

export function provokeIfDue(copy: WorkingCopy, seat: AnySeat): void {
  if (chargedAction(copy, seat)?.skill !== "provoke") return;
  const [self, rival] = [copy.fighters[seat], rivalOf(copy, seat)];
  const { range, ticks } = skillIn(copy.rules, "provoke");
  const heard = within(self, rival, range);
  if (heard) {
    rival.states.provoked = copy.tick + ticks;
    self.states.fortified = copy.tick + ticks;
  }
  recover(copy, seat, "provoke", !heard);
  const target = copy.teams && heard ? { target: targetOf(copy, seat) } : {};
  addHappening(copy, { seat, ...target, skill: "provoke", outcome: heard ? "hit" : "missed", damage: 0 });
}
