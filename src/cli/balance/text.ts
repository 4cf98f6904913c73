import { ARCHETYPES, JOUST_ATTACKS, SPEEDS } from "../../rules/games/joust/names.ts";
import type { Balance } from "../../rules/games/joust/solver/survey.ts";

/** What a run found, in each form that it can be printed in. */
export interface Report {
  json: object;
  text: string;
  page?: string;
}

export const CAPTIONS = {
  matchups: "The row's chance of winning under perfect play, without gear, in %. A draw counts as half.",
  usage: "Share of play in positions that are still undecided, in %.",
} as const;

export function percent(share: number): string {
  return (share * 100).toFixed(1);
}

export function unseatLine({ unseats }: Balance): string {
  return `${percent(unseats)}% of matches have an unseat while they are undecided.`;
}

export function columns(rows: string[][]): string {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const line = (row: string[]) => row.map((cell, i) => (i === 0 ? cell.padEnd(width(i)) : cell.padStart(width(i) + 2)));
  return rows.map((row) => line(row).join("").trimEnd()).join("\n");
}

export function balanceText(id: string, balance: Balance): string {
  const { matchups, averages, usage } = balance;
  const table = ARCHETYPES.map((row) => [
    row,
    ...ARCHETYPES.map((column) => percent(matchups[row][column])),
    percent(averages[row]),
  ]);
  const speeds = SPEEDS.map((speed) => [speed, percent(usage.speeds[speed])]);
  const attacks = JOUST_ATTACKS.map((attack) => [
    attack,
    percent(usage.attacks[attack]),
    percent(usage.struck[attack]),
  ]);
  return [
    `Ruleset ${id}`,
    CAPTIONS.matchups,
    columns([["", ...ARCHETYPES, "average"], ...table]),
    CAPTIONS.usage,
    columns([["", "declared", "struck"], ...speeds, ...attacks]),
    unseatLine(balance),
  ].join("\n\n");
}
