// Fits a ruleset's `strength` to the advantages that the solver finds between loadouts.
import { type BySeat, bySeat, SEATS } from "../../../game/index.ts";
import { gearScore, type Loadout, startingStats } from "../loadout.ts";
import { STATS } from "../names.ts";
import type { JoustRules, StrengthRules } from "../ruleset-schema.ts";
import { worthOf } from "../strength.ts";
import { MAX_ADVANTAGE } from "./duel.ts";

export interface Sample {
  loadouts: BySeat<Loadout>;
  /** Seat a's, in points. */
  advantage: number;
}

export interface Fit {
  strength: StrengthRules;
  /** The root mean square of what the fit leaves unexplained, in points. */
  error: number;
}

const TERMS = STATS.length + 2;
const RESTED = { least: 30, most: 160 };

const dot = (x: number[], y: number[]) => x.reduce((sum, each, i) => sum + each * (y[i] as number), 0);

/** `amounts` has the five weights and then the two tiring weights. */
function strengthWith(amounts: number[], rested: number, headStart: number): StrengthRules {
  const [momentum = 0, control = 0, guard = 0, initiative = 0, stamina = 0, ...tiring] = amounts;
  return {
    weights: { momentum, control, guard, initiative, stamina },
    rested,
    tiring: { momentum: tiring[0] ?? 0, control: tiring[1] ?? 0 },
    headStart,
  };
}

/** Strength is linear in its weights. This is what one unit of each adds to a loadout's. */
function termsOf(rules: JoustRules, loadout: Loadout, rested: number): number[] {
  const [geared, bare] = [startingStats(rules, loadout), rules.archetypes[loadout.archetype]];
  const zeros = Array<number>(TERMS).fill(0);
  return zeros.map((_, term) => {
    const unit = strengthWith(zeros.with(term, 1), rested, 0);
    return (worthOf(unit, geared) - worthOf(unit, bare)) / 1e6;
  });
}

/** By Gauss-Jordan elimination of the normal equations. A tiny ridge gives 0 to a term that never varies. */
function leastSquares(rows: number[][], targets: number[]): number[] {
  const columns = Array.from({ length: TERMS }, (_, term) => rows.map((row) => row[term] as number));
  let equations = columns.map((x, i) => [...columns.map((y, j) => dot(x, y) + (i === j ? 1e-7 : 0)), dot(x, targets)]);
  for (let term = 0; term < TERMS; term++) {
    const pivot = (equations[term] as number[]).map((each, _, row) => each / (row[term] as number));
    equations = equations.map((row, i) =>
      i === term ? pivot : row.map((each, j) => each - (row[term] as number) * (pivot[j] as number)),
    );
  }
  return equations.map((row) => row[TERMS] as number);
}

function fitAt(rules: JoustRules, samples: Sample[], rested: number) {
  const terms = samples.map(({ loadouts }) => bySeat((seat) => termsOf(rules, loadouts[seat], rested)));
  const rows = terms.map(({ a, b }) => a.map((each, i) => each - (b[i] as number)));
  const advantages = samples.map(({ advantage }) => advantage);
  const amounts = leastSquares(rows, advantages);
  const misses = rows.map((row, i) => dot(row, amounts) - (advantages[i] as number));
  const points = terms.reduce((sum, { a, b }) => sum + dot(a, amounts) + dot(b, amounts), 0);
  return { rested, amounts, points, error: Math.sqrt(dot(misses, misses) / samples.length) };
}

/** Strength is scaled to average about the same as gear score, so that the same brackets serve both. */
export function fitStrength(rules: JoustRules, all: Sample[]): Fit {
  const samples = all.filter(({ advantage }) => Math.abs(advantage) < MAX_ADVANTAGE - 1);
  if (samples.length < TERMS) throw new RangeError("a head start evens out too few of the pairs");
  const { rested, amounts, points, error } = Array.from({ length: RESTED.most - RESTED.least + 1 }, (_, i) =>
    fitAt(rules, samples, RESTED.least + i),
  ).reduce((best, each) => (each.error < best.error ? each : best));
  const scores = samples.flatMap(({ loadouts }) => SEATS.map((seat) => gearScore(rules, loadouts[seat].gear)));
  const total = scores.reduce((sum, each) => sum + each, 0);
  const headStart = Math.max(1, Math.round((20 * points) / Math.max(1, total))) / 20;
  // Adding 0 turns a negative zero into 0.
  const weights = amounts.map((amount) => Math.round(amount / headStart) + 0);
  return { strength: strengthWith(weights, rested, headStart), error };
}
