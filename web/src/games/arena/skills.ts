import type { ArenaAction, SkillId, TeamFighterView } from "tiltyard/rules";
import type { ActionSkill } from "./skill-icons.tsx";
import { type Guide, gapBetween, isCharging } from "./state.ts";

export type Strike = Guide["skills"]["attack"];

/** In the order of the buttons, which is that of the keyboard's rows. */
export const SKILL_KEYS: Record<SkillId, string> = {
  "guard-break": "Y",
  lunge: "U",
  ranged: "I",
  devastate: "O",
  parry: "H",
  attack: "J",
  smash: "K",
  windmill: "L",
  provoke: "V",
  adapt: "B",
  defense: "N",
  counter: "M",
};

export const KEYS = { ...SKILL_KEYS, toward: "E", cancel: "Q", resist: "R", finisher: "F" } as const;

/** For the controls that variants and teams add. A fight with `quantum` has no Smash to share its key with. */
const ADDED_KEYS = { quantum: "K", "combo-breaker": "C", target: "T" } as const;

/** Anything that has a key and a button. */
export type Control = keyof typeof KEYS | keyof typeof ADDED_KEYS;

export function keyOf(control: Control): string {
  return { ...KEYS, ...ADDED_KEYS }[control];
}

export function skillsOf(guide: Guide): SkillId[] {
  return (Object.keys(SKILL_KEYS) as SkillId[]).filter((skill) => guide.skills[skill]);
}

export function strikeOf(guide: Guide, control: Control): Strike | null {
  const skill = guide.skills[control as SkillId];
  return skill && "damagePercent" in skill ? skill : null;
}

/** Whether it charges while its key is down, and strikes when that is let go. */
export function isHeld(guide: Guide, control: Control): boolean {
  return control === "quantum" || Boolean(strikeOf(guide, control)?.chargeTicks);
}

/** The control that started an action. A hidden charge has no skill that anyone knows. */
export function controlOf({ skill, hidden }: ArenaAction): ActionSkill {
  return hidden ? "quantum" : skill;
}

export function isBarred({ skills }: TeamFighterView, control: Control): boolean {
  return control in SKILL_KEYS && skills !== undefined && !skills.includes(control as SkillId);
}

/** The least and greatest distance at which a skill works. Null for a guard. */
export function reachOf(guide: Guide, control: Control): [min: number, max: number] | null {
  const skill = control === "finisher" ? guide.finisher : guide.skills[control as SkillId];
  return skill && "range" in skill ? [strikeOf(guide, control)?.minRange ?? 0, skill.range] : null;
}

export function reaches(guide: Guide, control: Control, self: TeamFighterView, rival: TeamFighterView): boolean {
  const reach = reachOf(guide, control);
  const gap = gapBetween(self, rival);
  return reach !== null && gap >= reach[0] && gap <= reach[1];
}

export function costOf(guide: Guide, skill: SkillId, { states }: TeamFighterView): number {
  return skill === "attack" && states["free-attack"] ? 0 : (guide.skills[skill]?.stamina ?? 0);
}

function isGuard(skill: string): boolean {
  return skill === "defense" || skill === "counter" || skill === "parry";
}

/** Whether the rules would accept a control now. Only for styling buttons: the server decides when the input arrives. */
export function isReady(guide: Guide, control: Control, self: TeamFighterView, rival: TeamFighterView): boolean {
  const { action, states, cooldowns, stamina } = self;
  if (control === "toward") return true;
  if (self.health === 0 || isBarred(self, control)) return false;
  if (control === "target") return true;
  if (control === "cancel") {
    return Boolean(guide.feint) && (isCharging(self) || (action?.phase === "guarding" && action.skill !== "parry"));
  }
  if (states["knocked-down"] || states["knocked-back"]) return false;
  if (control === "resist") return Boolean(states.provoked) && stamina >= (guide.skills.provoke?.resistStamina ?? 0);
  const dazed = states.stunned || states.reeling;
  if (control === "finisher") {
    return isFinishable(guide, rival) && reaches(guide, control, self, rival) && !action && !dazed;
  }
  // A variant decides when its own input is ready.
  if (control === "quantum" || control === "combo-breaker") return false;
  const riposte = control === "attack" && states.riposte;
  if (action && !(riposte && action.phase === "recovering" && isGuard(action.skill))) return false;
  if (dazed && (riposte || guide.skills[control]?.chargeTicks === 0)) return false;
  if (cooldowns[control] || (states.provoked && !strikeOf(guide, control))) return false;
  return stamina >= costOf(guide, control, self);
}

export function isFinishable({ finisher, health }: Guide, { states, health: left }: TeamFighterView): boolean {
  if (!finisher || !states["knocked-down"]) return false;
  return states.overwhelmed !== undefined || 100 * left < finisher.healthPercent * health;
}
