import type { AnySeat } from "../game/seats.ts";
import { isSecret, type Match } from "../referee/match.ts";

/** What a player chose in one match, by the kind of move, in order. */
export type Habits = Record<string, string[]>;

export const MATCHES_REMEMBERED = 30;
const MOVES_REMEMBERED = 60;

/** Uses only closed steps and live inputs, so it holds nothing that the opponent has not seen. */
export function habitsIn(match: Match, seat: AnySeat): Habits {
  const { game, step } = match;
  const closed = match.closed.filter((each) => !isSecret(match, each));
  const habits: Habits = {};
  for (const { name, hands, inputs } of step?.kind === "live" ? [...closed, step] : closed) {
    const hand = hands[seat];
    const chosen = hand && !hand.silent ? [hand] : inputs.filter((input) => input.seat === seat);
    const moves = chosen.flatMap(({ move }) => (move && game.bots.habits[name]?.includes(move) ? [move] : []));
    if (moves.length > 0) habits[name] = [...(habits[name] ?? []), ...moves].slice(-MOVES_REMEMBERED);
  }
  return habits;
}
