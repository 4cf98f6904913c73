import { type Balance, MATCHUPS } from "../solver/survey.ts";

/** One figure of a ruleset, and the range that a fair one keeps it in. */
export interface Target {
  name: string;
  share: number;
  least: number;
  most: number;
}

export function targetsOf({ matchups, usage, unseats }: Balance): Target[] {
  return [
    ...MATCHUPS.map(([a, b]) => ({ name: `${a} against ${b}`, share: matchups[a][b], least: 0.45, most: 0.55 })),
    ...Object.entries(usage.speeds).map(([name, share]) => ({ name, share, least: 0.1, most: 0.6 })),
    ...Object.entries(usage.attacks).map(([name, share]) => ({ name, share, least: 0.05, most: 1 })),
    { name: "unseats", share: unseats, least: 0.15, most: 1 },
  ];
}

export function missedTargets(balance: Balance): Target[] {
  return targetsOf(balance).filter(({ share, least, most }) => share < least || share > most);
}

/** The search aims this far inside each range, since its solver's figures are estimates. */
const MARGIN = 0.025;

/** 0 if every figure is well inside its range. Otherwise the sum of the squared distances, in percentage points. */
export function shortfallOf(balance: Balance): number {
  return targetsOf(balance).reduce(
    (sum, { share, least, most }) => sum + (100 * Math.max(0, least + MARGIN - share, share - most + MARGIN)) ** 2,
    0,
  );
}
