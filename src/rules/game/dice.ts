import { sha256Hex } from "../referee/commitment.ts";

/** Gives numbers from 0 up to 1. */
export type Dice = () => number;

/** The same seed gives the same throws, and without it no throw tells anything of the next. */
export function diceFrom(seed: string): Dice {
  let calls = 0;
  return () => Number.parseInt(sha256Hex(`${seed}|${calls++}`).slice(0, 12), 16) / 2 ** 48;
}

/** One of the choices, each as often as its weight says. */
export function draw<T>(dice: Dice, choices: readonly T[], weights: ArrayLike<number>): T {
  const weightOf = (i: number) => weights[i] ?? 0;
  let left = dice() * choices.reduce((sum, _, i) => sum + weightOf(i), 0);
  const index = choices.findIndex((_, i) => {
    left -= weightOf(i);
    return left < 0;
  });
  return choices[index < 0 ? choices.findLastIndex((_, i) => weightOf(i) > 0) : index] as T;
}
