// Holds the figures that docs/games/balance.md gives for tourney and tourney-geared.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { matchedPairs } from "../../../../src/cli/balance/pairs.ts";
import { chanceBetween } from "../../../../src/rules/games/joust/lab/duel.ts";
import { missedTargets } from "../../../../src/rules/games/joust/lab/targets.ts";
import { ARCHETYPES } from "../../../../src/rules/games/joust/names.ts";
import { balanceOf, MATCHUPS, survey } from "../../../../src/rules/games/joust/solver/survey.ts";
import { RULESETS } from "./fixtures.ts";

const { classic, tourney, "tourney-geared": geared } = RULESETS;
const SLOW_MACHINE_MS = 900_000;

/** The manual's table comes from the exact solver, which is too slow for a test. */
function printedChance(a, b) {
  const page = readFileSync(new URL("../../../../docs/games/balance.md", import.meta.url), "utf8");
  const [row] = page.split("## `tourney`")[1].match(new RegExp(`^\\| ${a} .*`, "m"));
  return Number(row.split("|")[2 + ARCHETYPES.indexOf(b)]) / 100;
}

test("tourney meets every target, and each pairing is within a point of the manual's", {
  timeout: SLOW_MACHINE_MS,
}, () => {
  const balance = balanceOf(MATCHUPS.map((matchup) => survey(tourney, matchup, "close")));

  expect(missedTargets(balance)).toEqual([]);
  for (const [a, b] of MATCHUPS)
    expect(Math.abs(balance.matchups[a][b] - printedChance(a, b)), `${a} against ${b}`).toBeLessThan(0.01);
});

const fairPairs = (rules, count) =>
  matchedPairs(rules, "check", count).filter((pair) => Math.abs(chanceBetween(rules, pair, "rough") - 0.5) <= 0.15)
    .length;

test("at least 36 of 40 pairs that joust-geared would match lie between 35% and 65%", {
  timeout: SLOW_MACHINE_MS,
}, () => {
  expect(fairPairs(geared, 40)).toBeGreaterThanOrEqual(36);
});

test("most pairs that geared would match do not", { timeout: SLOW_MACHINE_MS }, () => {
  expect(fairPairs(classic, 10)).toBeLessThan(5);
});
