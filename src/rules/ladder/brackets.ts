import type { Game, Ruleset } from "../game/contract.ts";

export const LADDERS = ["geared", "normalized"] as const;
export type Ladder = (typeof LADDERS)[number];

/** A game without gear has only the normalized ladder. */
export function laddersOf({ gear }: Game): Ladder[] {
  return gear ? [...LADDERS] : ["normalized"];
}

export function bracketsOf({ gear }: Game): string[] {
  return ["normalized", ...(gear?.brackets.map(({ id }) => id) ?? [])];
}

/** Returns the bracket that a loadout plays in on a ladder, and the loadout as it will be played there. */
export function placeInBracket(
  game: Game,
  rules: Ruleset,
  ladder: Ladder,
  loadout: unknown,
): { bracket: string; gearScore: number; loadout: unknown } {
  const { gear } = game;
  if (ladder === "normalized" || !gear)
    return { bracket: "normalized", gearScore: 0, loadout: game.normalize(loadout) };
  const gearScore = gear.score(rules, loadout);
  const bracket = gear.brackets.findLast(({ from }) => gearScore >= from) ?? gear.brackets[0];
  return { bracket: bracket?.id ?? "normalized", gearScore, loadout };
}

/** Whether two gear scores differ by at most 15% of the lower. Waiting never relaxes this limit. */
export function gearFits(x: number, y: number): boolean {
  return Math.abs(x - y) * 100 <= Math.min(x, y) * 15;
}
