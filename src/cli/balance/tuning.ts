// The parts of `tiltyard balance` that make a new ruleset.
import { diceFrom } from "../../rules/game/index.ts";
import { type Fit, fitStrength, type Sample } from "../../rules/games/joust/lab/fit.ts";
import { search } from "../../rules/games/joust/lab/search.ts";
import { missedTargets } from "../../rules/games/joust/lab/targets.ts";
import { type JoustRules, rulesetSchema } from "../../rules/games/joust/ruleset-schema.ts";
import { Failure, messageOf } from "../failure.ts";
import { matchedPairs, type Purpose } from "./pairs.ts";
import { progressBar } from "./progress.ts";
import { faultsIn } from "./ruleset.ts";
import type { SolverPool } from "./solver-pool.ts";
import { balanceText, columns, percent, type Report } from "./text.ts";

type Save = (rules: JoustRules) => void;

/** Saves each better ruleset as it is found, so that a search can be stopped at any time. */
export async function searchReport(start: JoustRules, steps: number, pool: SolverPool, save: Save): Promise<Report> {
  const { balance } = await search(start, {
    steps,
    dice: diceFrom("search"),
    survey: (rules, matchup) => pool.run("survey", rules, matchup, matchup.join(" against ")),
    onBetter(best, step) {
      save(best.rules);
      const missed = missedTargets(best.balance).length;
      console.error(`Step ${step} of ${steps}: shortfall ${best.shortfall.toFixed(1)}, targets missed ${missed}`);
    },
  });
  const missed = missedTargets(balance);
  const listed = missed.map(({ name, share }) => `${name} (${percent(share)}%)`).join(", ");
  return {
    json: { ...balance, missed },
    text: `${balanceText(`${start.id}, after the search`, balance)}\n\n${listed ? `Missed: ${listed}.` : "Every target is met."}`,
  };
}

/** Which loadouts meet depends on the fit, so half the pairs are matched by gear score and half by a first fit. */
export async function fitReport(start: JoustRules, size: number, pool: SolverPool, save: Save): Promise<Report> {
  const count = progressBar(size, "pairs");
  const { strength: _, ...plain } = start;
  const samples: Sample[] = [];
  async function fitWith(pairedBy: JoustRules, purpose: Purpose, more: number): Promise<Fit> {
    const solving = matchedPairs(pairedBy, purpose, more).map(async (loadouts, i) => ({
      loadouts,
      advantage: count(await pool.run("advantage", plain, loadouts, `pair ${i + 1}`)),
    }));
    samples.push(...(await Promise.all(solving)));
    try {
      return fitStrength(plain, samples);
    } catch (error) {
      throw new Failure(`Cannot fit a strength to ${start.id}: ${messageOf(error)}.`);
    }
  }
  const first = await fitWith(plain, "first fit", Math.ceil(size / 2));
  const { strength, error } = await fitWith({ ...plain, strength: first.strength }, "second fit", Math.floor(size / 2));
  const fitted = rulesetSchema.safeParse({ ...plain, strength });
  if (!fitted.success)
    throw new Failure(`The strength that fits ${start.id} is out of bounds. Try more pairs.${faultsIn(fitted.error)}`);
  save(fitted.data);
  const rows = Object.entries(strength).flatMap(([name, value]) =>
    typeof value === "number"
      ? [[name, String(value)]]
      : Object.entries(value).map(([stat, each]) => [`${name}.${stat}`, String(each)]),
  );
  return {
    json: { strength, error: Math.round(error * 100) / 100 },
    text: [
      `The strength that fits ${start.id}`,
      columns(rows),
      `It misses a pair's advantage by ${error.toFixed(1)} points (root mean square).`,
    ].join("\n\n"),
  };
}
