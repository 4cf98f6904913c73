import type { Format, Leg, Pairing } from "./tournament.ts";

export function isElimination(format: Format): boolean {
  return format === "single-elimination" || format === "double-elimination";
}

/** `place` counts from 0 within the round. */
export function newPairing(
  side: Pairing["side"],
  round: number,
  place: number,
  seats: Partial<Pick<Pairing, "a" | "b" | "from">>,
): Pairing {
  return {
    id: `${side[0]}${round}-${place + 1}`,
    side,
    round,
    a: null,
    b: null,
    status: "waiting",
    legs: [],
    winner: null,
    decision: null,
    winnerTo: null,
    loserTo: null,
    ...seats,
  };
}

export function playersOf({ a, b }: Pairing): string[] {
  return [a, b].filter((player) => player !== null);
}

export function legInPlay({ legs }: Pairing): Leg | undefined {
  const last = legs.at(-1);
  return last?.report === null ? last : undefined;
}

/** A finished pairing with no winner that is not a draw is a loss for both players. */
export function isDraw({ winner, decision }: Pairing): boolean {
  return winner === null && (decision === "played" || decision === "ruling");
}

/** The winner's opponent. Null if there is no winner or no opponent. */
export function loserOf({ a, b, winner }: Pairing): string | null {
  if (winner === null) return null;
  return winner === a ? b : a;
}
