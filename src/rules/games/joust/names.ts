import { namesOf, titled } from "../../game/index.ts";

export const STATS = ["momentum", "control", "guard", "initiative", "stamina"] as const;
export const ARCHETYPES = ["charger", "technician", "bulwark", "tactician", "breaker", "duelist"] as const;
export const SPEEDS = ["slow", "standard", "fast"] as const;
export const STANCES = ["aggressive", "balanced", "defensive"] as const;
export const JOUST_ATTACKS = [
  "coup-fort",
  "bris-de-garde",
  "course-de-lance",
  "coup-de-pointe",
  "port-de-lance",
  "coup-en-passant",
] as const;
export const MELEE_ATTACKS = [
  "overhand-cleave",
  "feint-break",
  "measured-cut",
  "precision-thrust",
  "guard-high",
  "riposte-step",
] as const;
export const SLOTS = [
  "chamfron",
  "barding",
  "saddle",
  "stirrups",
  "reins",
  "horseshoes",
  "helm",
  "shield",
  "lance",
  "armor",
  "gauntlets",
] as const;
/** Lowest first. */
export const RARITIES = ["common", "uncommon", "rare", "epic", "legendary", "relic", "giga"] as const;
export const HOLD = "hold";

export type Stat = (typeof STATS)[number];
export type Archetype = (typeof ARCHETYPES)[number];
export type SpeedId = (typeof SPEEDS)[number];
export type JoustAttackId = (typeof JOUST_ATTACKS)[number];
export type MeleeAttackId = (typeof MELEE_ATTACKS)[number];
export type SlotId = (typeof SLOTS)[number];
export type Rarity = (typeof RARITIES)[number];

const FRENCH_PARTICLES = ["de", "en"];

export const NAMES: Record<string, string> = namesOf(
  [STATS, ARCHETYPES, SPEEDS, STANCES, JOUST_ATTACKS, MELEE_ATTACKS, SLOTS, RARITIES, [HOLD]],
  (id) => titled(id, FRENCH_PARTICLES),
);
