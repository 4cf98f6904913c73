import { isDraw, playersOf } from "./pairing.ts";
import type { Entrant, Pairing, Score } from "./tournament.ts";

/** One player's results in some pairings. */
export interface Tally extends Score {
  entrant: Entrant;
  /** Every pairing that they are seated in, finished or not. */
  pairings: Pairing[];
  /** The finished pairings that count. `opponent` is undefined if the other seat was empty. */
  results: { pairing: Pairing; opponent: Tally | undefined; points: number }[];
}

const POINTS = { wins: 1, draws: 0.5, losses: 0 };

/** In the order of `entrants`. */
export function talliesOf(entrants: Entrant[], pairings: Pairing[], { byesCount = false } = {}): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const entrant of entrants) {
    tallies.set(entrant.playerId, { entrant, wins: 0, losses: 0, draws: 0, points: 0, pairings: [], results: [] });
  }

  for (const pairing of pairings) {
    const seated = playersOf(pairing).flatMap((player) => tallies.get(player) ?? []);
    for (const tally of seated) {
      tally.pairings.push(pairing);
      if (pairing.status !== "finished" || (pairing.decision === "bye" && !byesCount)) continue;
      const result = pairing.winner === tally.entrant.playerId ? "wins" : isDraw(pairing) ? "draws" : "losses";
      tally[result] += 1;
      tally.points += POINTS[result];
      tally.results.push({ pairing, opponent: seated.find((each) => each !== tally), points: POINTS[result] });
    }
  }
  return [...tallies.values()];
}

export function scoreOf({ wins, losses, draws, points }: Tally): Score {
  return { wins, losses, draws, points };
}
