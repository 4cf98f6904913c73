import type { GearRules } from "../../game/index.ts";
import { gearScore, type Loadout } from "./loadout.ts";
import { RARITIES, type Rarity } from "./names.ts";
import type { JoustRules } from "./ruleset-schema.ts";
import { strengthOf } from "./strength.ts";

export type JoustBracket = "normalized" | Rarity;

export type JoustGear = GearRules<JoustRules, Loadout, Rarity>;

const LOWEST_SCORES: Record<Rarity, number> = {
  common: 0,
  uncommon: 50,
  rare: 83,
  epic: 127,
  legendary: 182,
  relic: 232,
  giga: 276,
};

/** A geared ladder has one bracket for each rarity. It sorts by strength if its ruleset measures that. */
export const gear: JoustGear = {
  score: (rules, loadout) => strengthOf(rules, loadout) ?? gearScore(rules, loadout.gear),
  brackets: RARITIES.map((id) => ({ id, from: LOWEST_SCORES[id] })),
};

export function bracketOf(score: number): JoustBracket {
  return RARITIES.findLast((rarity) => score >= LOWEST_SCORES[rarity]) ?? "common";
}
