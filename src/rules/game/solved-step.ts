import type { BotChoice, BotContext } from "./bot-strategy.ts";
import { draw } from "./dice.ts";
import type { MatrixGame } from "./matrix-game.ts";
import type { Seat } from "./seats.ts";

/** A solved step in which both choose among the same moves at once. */
export interface SolvedStep {
  moves: readonly string[];
  /** The equilibrium: the probability of each move. */
  mix: ArrayLike<number>;
  /** The bot's payoff for its move against the opponent's. Both are indices into `moves`. */
  payoff(own: number, theirs: number): number;
}

/** A solved matrix game from one seat's side. Seat a is the row player. */
export function solvedStepOf(
  { size, payoffs, rowMix, columnMix }: MatrixGame,
  seat: Seat,
  moves: readonly string[],
): SolvedStep {
  if (seat === "a") return { moves, mix: rowMix, payoff: (own, theirs) => payoffs[own * size + theirs] as number };
  return { moves, mix: columnMix, payoff: (own, theirs) => -(payoffs[theirs * size + own] as number) };
}

/** The best answer to the predicted move or, without a prediction, a random move from the equilibrium. */
export function chooseFromSolution(
  { moves, mix, payoff }: SolvedStep,
  kind: string,
  { read, dice }: BotContext,
): BotChoice {
  const expected = read(kind);
  if (expected === null) return { move: draw(dice, moves, mix) };
  const payoffs = moves.map((_, own) => payoff(own, moves.indexOf(expected)));
  return { move: moves[payoffs.indexOf(Math.max(...payoffs))] as string, expected };
}
