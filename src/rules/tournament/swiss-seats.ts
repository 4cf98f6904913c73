import { SEATS, type Seat } from "../game/seats.ts";
import type { Meeting } from "./swiss-matching.ts";

/** The seats that each player has had, in order. A bye has no seat. */
export function seatsHad(earlier: Meeting[]): Map<string | null, Seat[]> {
  const seats = new Map<string | null, Seat[]>();
  for (const meeting of earlier.filter(({ b }) => b !== null)) {
    for (const seat of SEATS) seats.set(meeting[seat], [...(seats.get(meeting[seat]) ?? []), seat]);
  }
  return seats;
}

export function seatBalanceOf(seats: Seat[] = []): number {
  return seats.reduce((sum, seat) => sum + (seat === "a" ? 1 : -1), 0);
}

/**
 * Seats a round whose meetings have the higher-ranked player as `a`. Seat a goes to whoever has had it less, or else to
 * whoever had seat b when their seats last differed. Failing that, the higher-ranked player changes seats.
 */
export function withBalancedSeats(round: Meeting[], had: Map<string | null, Seat[]>): Meeting[] {
  return round.map(({ a, b }, table) => {
    if (b === null) return { a, b };
    const [higher, lower] = [had.get(a) ?? [], had.get(b) ?? []];
    const lead = seatBalanceOf(higher) - seatBalanceOf(lower);
    const last = higher.findLast((seat, i) => seat !== lower.at(i - higher.length)) ?? higher.at(-1);
    const swaps = lead !== 0 ? lead > 0 : last ? last === "a" : table % 2 === 1;
    return swaps ? { a: b, b: a } : { a, b };
  });
}
