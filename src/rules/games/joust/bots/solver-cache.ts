import { SEATS } from "../../../game/index.ts";
import type { JoustSetup } from "../clash.ts";
import { STATS } from "../names.ts";
import { RULESETS } from "../rulesets.ts";
import { QuickSolver } from "../solver/quick-solver.ts";
import type { SliceBudget } from "../solver/slice-budget.ts";

/**
 * How many positions are solved for a matchup, at 8 bytes each, and how many matchups are cached. A matchup without
 * gear is common, so it gets more positions.
 */
export const LIMITS = { common: 14_000, other: 2500, matchups: 100 } as const;

/** A cache, with the least recently used first. It does not affect which move a bot chooses. */
const solutions = new Map<string, Float64Array>();

function isCommon({ rules, stats }: JoustSetup): boolean {
  const bare = Object.values(rules.archetypes);
  return (
    RULESETS.some((builtIn) => builtIn.rules.id === rules.id) &&
    SEATS.every((seat) => bare.some((archetype) => STATS.every((stat) => archetype[stat] === stats[seat][stat])))
  );
}

export function solverFor(setup: JoustSetup, budget?: SliceBudget): QuickSolver {
  const key = JSON.stringify([setup.stats, setup.rules]);
  const solver = new QuickSolver(setup, isCommon(setup) ? LIMITS.common : LIMITS.other, solutions.get(key), budget);
  solutions.delete(key);
  solutions.set(key, solver.values);
  for (const oldest of solutions.keys()) {
    if (solutions.size <= LIMITS.matchups) break;
    solutions.delete(oldest);
  }
  return solver;
}
