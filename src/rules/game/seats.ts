import { z } from "zod";

export const SEATS = ["a", "b"] as const;
export type Seat = (typeof SEATS)[number];
export type BySeat<T> = Record<Seat, T>;

/** Who is looking: a seat, or null for a spectator. */
export type Viewer = Seat | null;

export const seatSchema: z.ZodType<Seat, Seat> = z.enum(SEATS);

export function bySeatSchema<T extends z.ZodType>(each: T): z.ZodObject<BySeat<T>> {
  return z.object({ a: each, b: each });
}

export function other(seat: Seat): Seat {
  return seat === "a" ? "b" : "a";
}

export function bySeat<T>(each: (seat: Seat) => T): BySeat<T> {
  return { a: each("a"), b: each("b") };
}

/** The seat with the greater amount, or null for a tie. */
export function leader(amounts: BySeat<number>): Seat | null {
  if (amounts.a === amounts.b) return null;
  return amounts.a > amounts.b ? "a" : "b";
}
