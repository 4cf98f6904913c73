import type { Match } from "../referee/match.ts";
import type { Seat } from "../seats.ts";

/** What a player chose in one match, by the kind of move, in order. */
export type Habits = Record<string, string[]>;

export const MATCHES_REMEMBERED = 30;
const MOVES_REMEMBERED = 60;

/** From closed steps only, so it holds nothing that the opponent has not seen. */
export function habitsIn({ game, closed }: Match, seat: Seat): Habits {
  const habits: Habits = {};
  for (const { name, hands } of closed) {
    const hand = hands[seat];
    if (hand?.move !== undefined && !hand.silent && game.bots.habits[name]?.includes(hand.move)) {
      habits[name] = [...(habits[name] ?? []), hand.move].slice(-MOVES_REMEMBERED);
    }
  }
  return habits;
}
