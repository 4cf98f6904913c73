// What gear is worth, and the head start that makes up for it. Whole numbers only, so that replays are exact.
import { type BySeat, bySeat, other } from "../../game/index.ts";
import { twentieths } from "./fixed-point.ts";
import { type Loadout, startingStats } from "./loadout.ts";
import { type Archetype, STATS } from "./names.ts";
import type { JoustRules, Stats, StrengthRules } from "./ruleset-schema.ts";

/** Keeps a score within the bounds of fixed-point.ts. */
export const MAX_HEAD_START = 200;

/** In millionths. Fatigue takes from momentum and control, and takes more in each pass, which gives the square. */
export function worthOf({ weights, rested, tiring }: StrengthRules, stats: Stats): number {
  const shortage = Math.max(0, rested - stats.stamina);
  const fresh = STATS.reduce((sum, stat) => sum + weights[stat] * stats[stat], 0);
  return 1000 * fresh - shortage ** 2 * (tiring.momentum * stats.momentum + tiring.control * stats.control);
}

function strengthFrom({ strength, archetypes }: JoustRules, archetype: Archetype, stats: Stats): number {
  if (!strength) return 0;
  return Math.max(0, Math.floor((worthOf(strength, stats) - worthOf(strength, archetypes[archetype])) / 1e6));
}

/** What a loadout's gear adds to its archetype. Null in a ruleset that does not measure strength. */
export function strengthOf(rules: JoustRules, loadout: Loadout): number | null {
  return rules.strength ? strengthFrom(rules, loadout.archetype, startingStats(rules, loadout)) : null;
}

/** The points that each rider starts with. At most one rider has any. */
export function headStartOf(
  rules: JoustRules,
  riders: BySeat<{ archetype: Archetype }>,
  stats: BySeat<Stats>,
): BySeat<number> {
  const strengths = bySeat((seat) => strengthFrom(rules, riders[seat].archetype, stats[seat]));
  const rate = twentieths(rules.strength?.headStart ?? 0);
  return bySeat((seat) => {
    const gap = Math.max(0, strengths[other(seat)] - strengths[seat]);
    return Math.min(MAX_HEAD_START, Math.floor((gap * rate + 10) / 20));
  });
}
