import type { Format, Leg, Pairing } from "./tournament.ts";

/** Whether the pairing is part of a bracket, and so cannot be drawn. */
export function isKnockout(format: Format, { side }: Pairing): boolean {
  return format !== "swiss" && format !== "round-robin" && side !== "group";
}

/** `place` counts from 0 within the round. */
export function newPairing(
  side: Pairing["side"],
  round: number,
  place: number,
  seats: Partial<Pick<Pairing, "a" | "b" | "from" | "group">>,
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

/** False for a bye, a walkover, and a forfeit before any match was completed. A ruling counts as play. */
export function wasPlayed({ b, decision, legs }: Pairing): boolean {
  return b !== null && (decision === "ruling" || legs.some(({ report }) => report?.kind === "played"));
}

/** The winner's opponent. Null if there is no winner or no opponent. */
export function loserOf({ a, b, winner }: Pairing): string | null {
  if (winner === null) return null;
  return winner === a ? b : a;
}
