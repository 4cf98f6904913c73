import { capitalized, namesOf } from "../../game/index.ts";

export const ARMORS = ["light", "medium", "heavy"] as const;
export const SPEEDS = [6, 9, 12] as const;
export const TRAITS = ["leader", "adrenaline", "psi-gear"] as const;
export const FORMATIONS = ["line", "wedge", "left-flank", "right-flank"] as const;
export const UNIT_IDS = ["a1", "a2", "a3", "b1", "b2", "b3"] as const;
/** The actions that name a unit as their target. */
export const AIMED = ["shoot", "suppress", "stun", "psi", "rally"] as const;
export const ACTIONS = ["move", ...AIMED, "recover", "end"] as const;
export const STATES = ["dug-in", "stunned", "braced", "suppressed", "suppressing", "under-fire", "out"] as const;
/** The terms of the AP sum, in order. */
export const TERMS = ["base", "health", "morale", "sanity", "stunned", ...TRAITS, "clamp"] as const;

export type Armor = (typeof ARMORS)[number];
export type Speed = (typeof SPEEDS)[number];
export type Trait = (typeof TRAITS)[number];
export type Formation = (typeof FORMATIONS)[number];
export type UnitId = (typeof UNIT_IDS)[number];
export type Aimed = (typeof AIMED)[number];
export type UnitState = (typeof STATES)[number];
export type TermId = (typeof TERMS)[number];

export const NAMES: Record<string, string> = {
  ...namesOf([ARMORS, FORMATIONS, UNIT_IDS, ACTIONS, STATES, TERMS], (id) => capitalized(id).replaceAll("-", " ")),
  psi: "Psi attack",
  end: "End turn",
};
