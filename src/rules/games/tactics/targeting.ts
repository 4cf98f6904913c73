import { type Battlefield, halvedIfStunned, hasState, type Unit } from "./battlefield.ts";
import { distance } from "./hex.ts";
import { sees } from "./line-of-sight.ts";
import { AIMED, type Aimed } from "./names.ts";
import type { TacticsRules } from "./ruleset-schema.ts";

/** An action by one unit that targets a unit. */
export interface Aim {
  action: Aimed;
  unit: Unit;
  target: Unit;
}

export function aimText({ action, unit, target }: Aim): string {
  return `${action}/${unit.id}/${target.id}`;
}

/** A stunned unit's actions are halved. Suppressing and stunning are all-or-nothing, so their range is halved. */
export function rangeOf(rules: TacticsRules, action: Aimed, unit: Unit): number {
  const { range } = rules[action];
  return action === "suppress" || action === "stun" ? halvedIfStunned(unit, range) : range;
}

/** Psi attacks and rallies ignore obstacles. */
export function needsSight(action: Aimed): boolean {
  return action !== "psi" && action !== "rally";
}

/** Why the action cannot be used on this target from any hex, or null if it can. */
function objectionToTarget(rules: TacticsRules, { action, unit, target }: Aim): string | null {
  if (hasState(target, "out")) return `${target.id} is out.`;
  if (action === "rally") {
    if (target.seat !== unit.seat) return `${target.id} is an enemy, and cannot be rallied.`;
    return target.morale < rules.unit.morale ? null : `${target.id} has full morale.`;
  }
  if (target.seat === unit.seat) return `${target.id} is on your side.`;
  switch (action) {
    case "shoot":
      return null;
    case "suppress":
      return hasState(target, "suppressed") ? `${target.id} is already suppressed.` : null;
    case "stun":
      // If a unit could move and then stun, whoever moved first would win.
      if (unit.ap.left < unit.ap.total) return `${unit.id} has already acted, and a stun must be its first action.`;
      if (hasState(target, "stunned")) return `${target.id} is already stunned.`;
      return hasState(target, "braced") ? `${target.id} is braced: it cannot be stunned two turns running.` : null;
    case "psi":
      if (!unit.traits.includes("psi-gear")) return `${unit.id} has no psi gear.`;
      return target.sanity > 0 ? null : `${target.id} has no sanity left to lose.`;
  }
}

/** Why a unit that has AP may not do this, or null if it may. */
export function objectionToAim({ rules, board }: Battlefield, aim: Aim): string | null {
  const { action, unit, target } = aim;
  const objection = objectionToTarget(rules, aim);
  if (objection) return objection;
  const [away, range] = [distance(unit.at, target.at), rangeOf(rules, action, unit)];
  if (away > range) return `${target.id} is out of range: ${away} hexes away, and ${unit.id}'s range is ${range}.`;
  if (needsSight(action) && !sees(board, unit.at, target.at)) return `${unit.id} has no line of sight to ${target.id}.`;
  return null;
}

/** Every action and target that would be legal for the unit, ignoring range and sight. */
export function candidateAims(field: Battlefield, unit: Unit): Aim[] {
  const all = AIMED.flatMap((action) => field.units.map((target) => ({ action, unit, target })));
  return all.filter((aim) => !objectionToTarget(field.rules, aim));
}

export function legalAims(field: Battlefield, unit: Unit): Aim[] {
  return unit.ap.left > 0 ? candidateAims(field, unit).filter((aim) => !objectionToAim(field, aim)) : [];
}
