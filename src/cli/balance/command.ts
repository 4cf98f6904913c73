import { accessSync, constants, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { balanceOf, MATCHUPS } from "../../rules/games/joust/solver/survey.ts";
import { EXIT, Failure, messageOf, printable } from "../failure.ts";
import { balancePage } from "./page.ts";
import { loadRuleset } from "./ruleset.ts";
import { solveMatchups } from "./solve-matchups.ts";
import { balanceText } from "./text.ts";

function showProgress(done: number): void {
  const { length } = MATCHUPS;
  const bar = `[${"##".repeat(done).padEnd(2 * length, ".")}] ${done} of ${length} matchups`;
  process.stderr.write(process.stderr.isTTY && done < length ? `${bar}\r` : `${bar}\n`);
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

export async function balance({ ruleset, json, page }: { ruleset: string; json?: true; page?: string }): Promise<void> {
  const rules = await loadRuleset(ruleset);
  // Check first, since solving can take minutes.
  if (page) writing(page, () => checkWritable(page));
  const found = balanceOf(await solveMatchups(rules, showProgress));
  console.log(
    json ? JSON.stringify({ ruleset: rules.id, ...found }, null, 2) : printable(balanceText(rules.id, found)),
  );
  if (page) writing(page, () => writeFileSync(page, balancePage(rules.id, found)));
}
