import { joust } from "../games/joust/index.ts";
import { gearScore, type Loadout } from "../games/joust/loadout.ts";
import { RARITIES, type Rarity } from "../games/joust/names.ts";
import type { JoustRules } from "../games/joust/ruleset.ts";

export const LADDERS = ["geared", "normalized"] as const;
export const BRACKETS = ["normalized", ...RARITIES] as const;
export type Ladder = (typeof LADDERS)[number];
export type Bracket = (typeof BRACKETS)[number];

const LOWEST_SCORES: Record<Rarity, number> = {
  common: 0,
  uncommon: 50,
  rare: 83,
  epic: 127,
  legendary: 182,
  relic: 232,
  giga: 276,
};

export function bracketOf(score: number): Bracket {
  return RARITIES.findLast((rarity) => score >= LOWEST_SCORES[rarity]) ?? "common";
}

/** Where a loadout rides on a ladder, and with what. */
export function enlist(
  rules: JoustRules,
  ladder: Ladder,
  loadout: Loadout,
): { bracket: Bracket; gearScore: number; loadout: Loadout } {
  if (ladder === "normalized") return { bracket: "normalized", gearScore: 0, loadout: joust.normalize(loadout) };
  const score = gearScore(rules, loadout.gear);
  return { bracket: bracketOf(score), gearScore: score, loadout };
}

/** At most 15% of the lower apart, in whole numbers. Waiting never widens this. */
export function gearFits(x: number, y: number): boolean {
  return Math.abs(x - y) * 100 <= Math.min(x, y) * 15;
}
