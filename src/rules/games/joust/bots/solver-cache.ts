import { SEATS } from "../../../game/index.ts";
import type { JoustSetup } from "../clash.ts";
import { STATS } from "../names.ts";
import { RULESETS } from "../rulesets.ts";
import { QuickSolver } from "../solver/quick-solver.ts";

/** Positions for one matchup, at 8 bytes each. One without gear comes up again and again, so it is worth more. */
export const LIMITS = { common: 14_000, other: 2500, matchups: 100 } as const;

/** The least recently used comes first. It only saves work: a bot's move is the same with it or without. */
const solutions = new Map<string, Float64Array>();

function isCommon({ rules, stats }: JoustSetup): boolean {
  const bare = Object.values(rules.archetypes);
  return (
    RULESETS.some((builtIn) => builtIn.rules.id === rules.id) &&
    SEATS.every((seat) => bare.some((archetype) => STATS.every((stat) => archetype[stat] === stats[seat][stat])))
  );
}

export function solverFor(setup: JoustSetup): QuickSolver {
  const key = JSON.stringify([setup.stats, setup.rules]);
  const solver = new QuickSolver(setup, isCommon(setup) ? LIMITS.common : LIMITS.other, solutions.get(key));
  solutions.delete(key);
  solutions.set(key, solver.values);
  for (const oldest of solutions.keys()) {
    if (solutions.size <= LIMITS.matchups) break;
    solutions.delete(oldest);
  }
  return solver;
}
