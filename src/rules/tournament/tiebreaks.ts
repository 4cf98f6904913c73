import { wasPlayed } from "./pairing.ts";
import type { Tally } from "./tallies.ts";

/** Buchholz in version 1 of the rules, where an unplayed round is nothing special. */
export function plainBuchholz({ results }: Tally): number {
  return results.reduce((sum, { opponent }) => sum + (opponent?.points ?? 0), 0);
}

/**
 * Buchholz after `rounds` rounds, with unplayed rounds as in article 16 of FIDE's tie-break regulations (C.07). Such a
 * round counts as an opponent with the player's own score. That is capped at the real opponent's score for a forfeit, and
 * otherwise at half a point a round.
 */
export function fideBuchholz({ points, results, pairings }: Tally, rounds: number): number {
  const withoutOpponent = Math.min(points, rounds / 2);
  const notPaired = rounds - pairings.length;
  return results.reduce((sum, { pairing, opponent }) => {
    if (!opponent) return sum + withoutOpponent;
    const theirs = scoreAsOpponent(opponent, rounds);
    return sum + (wasPlayed(pairing) ? theirs : Math.min(points, theirs));
  }, notPaired * withoutOpponent);
}

/** The rounds after a player left count as draws, so that their leaving does not punish those who met them. */
function scoreAsOpponent({ points, pairings }: Tally, rounds: number): number {
  return points + (rounds - (pairings.at(-1)?.round ?? rounds)) / 2;
}

export function pointsAmongEquals(tally: Tally): number {
  return tally.results.reduce(
    (sum, { opponent, points }) => (opponent?.points === tally.points ? sum + points : sum),
    0,
  );
}

/** Whether a player left a round robin before playing half their pairings. A win by forfeit counts as one played. */
export function leftEarly({ entrant, pairings }: Tally): boolean {
  if (entrant.status === "in") return false;
  const played = pairings.filter(
    (pairing) => pairing.status === "finished" && (wasPlayed(pairing) || pairing.winner === entrant.playerId),
  );
  return played.length < pairings.length / 2;
}
