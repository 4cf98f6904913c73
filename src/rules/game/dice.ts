import { sha256Hex } from "../referee/commitment.ts";

/** Returns a random number that is at least 0 and less than 1. */
export type Dice = () => number;

/** The same seed gives the same numbers. Without the seed, no number can be predicted from the earlier ones. */
export function diceFrom(seed: string): Dice {
  let calls = 0;
  return () => Number.parseInt(sha256Hex(`${seed}|${calls++}`).slice(0, 12), 16) / 2 ** 48;
}

/** Picks one of the choices at random, in proportion to its weight. */
export function draw<T>(dice: Dice, choices: readonly T[], weights: ArrayLike<number>): T {
  const weightOf = (i: number) => weights[i] ?? 0;
  let left = dice() * choices.reduce((sum, _, i) => sum + weightOf(i), 0);
  const index = choices.findIndex((_, i) => {
    left -= weightOf(i);
    return left < 0;
  });
  return choices[index < 0 ? choices.findLastIndex((_, i) => weightOf(i) > 0) : index] as T;
}

/** The referee's dice, which a transcript proves fair. Returns a whole number from 0 to `sides` - 1. */
export type Roll = (sides: number) => number;

/** The `roll` of a ruleset that does not use dice. */
export const NO_DICE: Roll = () => {
  throw new Error("The game rolled dice under a ruleset for which its usesDice is not true");
};
