import { accessSync, constants, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { JoustRules } from "../../rules/games/joust/ruleset-schema.ts";
import { balanceOf, MATCHUPS, type Precision } from "../../rules/games/joust/solver/survey.ts";
import { EXIT, Failure, messageOf, printable } from "../failure.ts";
import { loadoutsReport, pairsReport, worthReport } from "./gear-reports.ts";
import { loadLoadouts } from "./loadouts.ts";
import { balancePage } from "./page.ts";
import { progressBar } from "./progress.ts";
import { loadRuleset, rulesetFile } from "./ruleset.ts";
import { SolverPool } from "./solver-pool.ts";
import { balanceText, type Report } from "./text.ts";
import { fitReport, searchReport } from "./tuning.ts";

/** At most one of the fields from `page` to `fit` is set. */
interface Options {
  ruleset: string;
  precision?: Precision;
  json?: true;
  page?: string;
  loadouts?: string;
  worth?: true;
  pairs?: number;
  search?: number;
  fit?: number;
  out?: string;
}

function writing(file: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new Failure(`Cannot write ${file}: ${messageOf(error)}`, EXIT.usage);
  }
}

function checkWritable(file: string): void {
  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new Error("it is a folder");
  accessSync(existing ? file : dirname(file), constants.W_OK);
}

async function archetypesReport(rules: JoustRules, pool: SolverPool): Promise<Report> {
  const count = progressBar(MATCHUPS.length, "matchups");
  const solving = MATCHUPS.map((matchup) => pool.run("survey", rules, matchup, matchup.join(" against ")).then(count));
  const found = balanceOf(await Promise.all(solving));
  return { json: found, text: balanceText(rules.id, found), page: balancePage(rules.id, found) };
}

async function reportOf(rules: JoustRules, options: Options, pool: SolverPool): Promise<Report> {
  const { loadouts, worth, pairs, search, fit, out = "" } = options;
  const save = (made: JoustRules) => writing(out, () => writeFileSync(out, rulesetFile(made)));
  if (loadouts !== undefined) return loadoutsReport(rules, await loadLoadouts(loadouts), pool);
  if (worth) return worthReport(rules, pool);
  if (pairs) return pairsReport(rules, pairs, pool);
  if (search) return searchReport(rules, search, pool, save);
  if (fit) return fitReport(rules, fit, pool, save);
  return archetypesReport(rules, pool);
}

/** Work that solves hundreds of matchups uses the quickest solver, and gear makes a matchup too large for the exact one. */
function defaultPrecision({ loadouts, worth, pairs, search, fit }: Options): Precision {
  if (worth || search || fit) return "rough";
  return loadouts || pairs ? "close" : "exact";
}

export async function balance(options: Options): Promise<void> {
  const { json, page, search, fit, out } = options;
  if ((search || fit) && !out) throw new Failure("Give --out, the file to write the new ruleset to.", EXIT.usage);
  if (out && !search && !fit) throw new Failure("--out goes with --search or --fit.", EXIT.usage);
  const rules = await loadRuleset(options.ruleset);
  // Check first, since solving can take minutes.
  for (const file of [page, out]) if (file) writing(file, () => checkWritable(file));
  const pool = new SolverPool(options.precision ?? defaultPrecision(options));
  const report = await reportOf(rules, options, pool).finally(() => pool.close());
  const { precision } = pool;
  const note = precision === "exact" ? "" : `\n\nThese are estimates, at --precision ${precision}.`;
  console.log(
    json ? JSON.stringify({ ruleset: rules.id, precision, ...report.json }, null, 2) : printable(report.text + note),
  );
  if (page) writing(page, () => writeFileSync(page, report.page ?? ""));
}
