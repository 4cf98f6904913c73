// What `tiltyard balance` says about gear.
import { worthOfGear } from "../../rules/games/joust/lab/worth.ts";
import { gearScore } from "../../rules/games/joust/loadout.ts";
import { RARITIES, SLOTS } from "../../rules/games/joust/names.ts";
import type { JoustRules } from "../../rules/games/joust/ruleset-schema.ts";
import { strengthOf } from "../../rules/games/joust/strength.ts";
import type { NamedLoadout } from "./loadouts.ts";
import { matchedPairs } from "./pairs.ts";
import { progressBar } from "./progress.ts";
import type { SolverPool } from "./solver-pool.ts";
import { columns, percent, type Report } from "./text.ts";

/** The chances between which a pair counts as fair. */
const FAIR = { least: 0.35, most: 0.65 };

const rounded = (chance: number) => Math.max(0, Math.round(chance * 1e4) / 1e4);

export async function loadoutsReport(rules: JoustRules, named: NamedLoadout[], pool: SolverPool): Promise<Report> {
  const count = progressBar((named.length * (named.length - 1)) / 2, "matchups");
  const solved = await Promise.all(
    named.map(([row, a], i) =>
      Promise.all(
        named
          .slice(i + 1)
          .map(([column, b]) => pool.run("chance", rules, { a, b }, `${row} against ${column}`).then(count)),
      ),
    ),
  );
  const chance = (i: number, j: number): number => (i > j ? 1 - chance(j, i) : (solved[i]?.[j - i - 1] ?? 0.5));
  const rows = named.map(([name, loadout], i) => ({
    name,
    figures: { gearScore: gearScore(rules, loadout.gear), strength: strengthOf(rules, loadout) },
    chances: named.map(([column], j) => [column, rounded(chance(i, j))] as const),
  }));
  const table = rows.map(({ name, figures, chances }) => [
    name,
    ...chances.map(([, each]) => percent(each)),
    String(figures.gearScore),
    String(figures.strength ?? ""),
  ]);
  return {
    json: {
      loadouts: Object.fromEntries(rows.map(({ name, figures }) => [name, figures])),
      matchups: Object.fromEntries(rows.map(({ name, chances }) => [name, Object.fromEntries(chances)])),
    },
    text: [
      `Ruleset ${rules.id}`,
      "The row's chance of winning under perfect play, in %. A draw counts as half.",
      columns([["", ...named.map(([name]) => name), "gear score", rules.strength ? "strength" : ""], ...table]),
    ].join("\n\n"),
  };
}

export async function worthReport(rules: JoustRules, pool: SolverPool): Promise<Report> {
  const count = progressBar(SLOTS.length * 2 * RARITIES.length, "pieces");
  const worth = await worthOfGear(rules, (loadouts) => pool.run("advantage", rules, loadouts, "a piece").then(count));
  const table = SLOTS.flatMap((slot) =>
    rules.slots[slot].secondaries.map((secondary) => [
      `${slot} + ${secondary}`,
      ...worth.pieces
        .filter((piece) => piece.slot === slot && piece.secondary === secondary)
        .map(({ points }) => points.toFixed(1)),
    ]),
  );
  const means = (heading: string, points: Record<string, number>) =>
    columns([[heading, "mean"], ...Object.entries(points).map(([id, each]) => [id, each.toFixed(1)])]);
  return {
    json: worth,
    text: [
      `Ruleset ${rules.id}`,
      "What a piece is worth to a duelist in rare gear, in points of score, compared with leaving its slot empty.",
      columns([["", ...RARITIES], ...table]),
      means("slot", worth.slots),
      means("rarity", worth.rarities),
      means("secondary", worth.secondaries),
    ].join("\n\n"),
  };
}

export async function pairsReport(rules: JoustRules, size: number, pool: SolverPool): Promise<Report> {
  const count = progressBar(size, "pairs");
  const pairs = await Promise.all(
    matchedPairs(rules, "check", size).map(async (loadouts, i) => ({
      loadouts,
      chance: rounded(count(await pool.run("chance", rules, loadouts, `pair ${i + 1}`))),
    })),
  );
  const fair = pairs.filter(({ chance }) => chance >= FAIR.least && chance <= FAIR.most).length;
  const table = pairs.map(({ loadouts: { a, b }, chance }, i) => [
    String(i + 1),
    ...[a, b].map((each) => `${each.archetype} ${strengthOf(rules, each) ?? gearScore(rules, each.gear)}`),
    percent(chance),
  ]);
  return {
    json: { fair, pairs },
    text: [
      `Ruleset ${rules.id}`,
      `Pairs that a geared ladder would match by ${rules.strength ? "strength" : "gear score"}, and the first's chance in %.`,
      columns([["", "first", "second", "chance"], ...table]),
      `${fair} of ${size} lie between ${100 * FAIR.least}% and ${100 * FAIR.most}%.`,
    ].join("\n\n"),
  };
}
