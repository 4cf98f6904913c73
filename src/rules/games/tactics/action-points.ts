import { type Battlefield, hasState, standing, type Unit } from "./battlefield.ts";
import { distance } from "./hex.ts";
import type { TermId } from "./names.ts";
import type { ActionPoints, Term } from "./view-schema.ts";

const MIN_AP = 1;
const MAX_AP = 5;

export const NO_AP: ActionPoints = { terms: [], total: 0, left: 0 };

/** A unit's AP if its turn started now: the base, minus penalties, plus bonuses, and then clamped. */
export function actionPoints(field: Battlefield, unit: Unit): ActionPoints {
  if (unit.health === 0) return NO_AP;
  const { ap, unit: full } = field.rules;
  const { health, morale, sanity, traits } = unit;
  const leader = standing(field, unit.seat).find(
    (each) => each.id !== unit.id && each.traits.includes("leader") && distance(each.at, unit.at) <= ap.leaderRange,
  );
  const terms: Term[] = [];
  const add = (term: TermId, amount: number, reason: string) => terms.push({ term, amount, reason });

  add("base", ap.base, "Every unit starts with this");
  if (health * 100 <= full.health * ap.healthPercent) {
    add("health", -1, `Health ${health} of ${full.health} is ${ap.healthPercent}% or less`);
  }
  if (morale <= ap.morale) add("morale", -1, `Morale ${morale} is ${ap.morale} or less`);
  if (sanity <= ap.sanity) add("sanity", -1, `Sanity ${sanity} is ${ap.sanity} or less`);
  if (hasState(unit, "stunned")) add("stunned", 0 - ap.stunned, "Stunned since its last turn");
  if (leader) add("leader", 1, `The leader ${leader.id.toUpperCase()} is within ${ap.leaderRange} hexes`);
  if (traits.includes("adrenaline") && hasState(unit, "under-fire"))
    add("adrenaline", 1, "Shot at since its last turn");
  if (traits.includes("psi-gear")) add("psi-gear", 1, "Wears psi gear");

  const sum = terms.reduce((sum, { amount }) => sum + amount, 0);
  if (sum < MIN_AP) add("clamp", MIN_AP - sum, `Never fewer than ${MIN_AP}`);
  if (sum > MAX_AP) add("clamp", MAX_AP - sum, `Never more than ${MAX_AP}`);
  const total = Math.min(MAX_AP, Math.max(MIN_AP, sum));
  return { terms, total, left: total };
}
