import { z } from "zod";

export const SEATS = ["a", "b"] as const;
export type Seat = (typeof SEATS)[number];
export type BySeat<T> = Record<Seat, T>;

/** Who is looking: a seat, or null for a spectator. */
export type Viewer<S extends AnySeat = Seat> = S | null;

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

/** The seats of a match with teams. It has the first three, or all four. */
export const ALL_SEATS = ["a", "b", "c", "d"] as const;
export type AnySeat = (typeof ALL_SEATS)[number];
/** Something for `a` and `b`, and for `c` and `d` if the match has them. */
export type ByAnySeat<T, S extends AnySeat = AnySeat> = BySeat<T> & Partial<Record<Exclude<S, Seat>, T>>;
/** Every seat is in exactly one team. */
export type Teams = AnySeat[][];

/** The type that some data has in a match without teams. */
export type TwoSeats<T> = T extends "c" | "d"
  ? never
  : T extends readonly unknown[]
    ? { [Index in keyof T]: TwoSeats<T[Index]> }
    : T extends object
      ? { [Key in keyof T as Exclude<Key, "c" | "d">]: TwoSeats<T[Key]> }
      : T;

export const anySeatSchema: z.ZodType<AnySeat, AnySeat> = z.enum(ALL_SEATS);

export function byAnySeatSchema<T extends z.ZodType>(
  each: T,
): z.ZodObject<{ a: T; b: T; c: z.ZodOptional<T>; d: z.ZodOptional<T> }> {
  return z.object({ a: each, b: each, c: each.optional(), d: each.optional() });
}

/** The seats that have a value, in order. Null counts as a value. */
export function seatsIn(values: Partial<Record<AnySeat, unknown>>): AnySeat[] {
  return ALL_SEATS.filter((seat) => values[seat] !== undefined);
}

/** Throws if the match has no such seat. */
export function atSeat<T>(values: ByAnySeat<T>, seat: AnySeat): T {
  const value = values[seat];
  if (value === undefined) throw new Error(`This match has no seat ${seat}`);
  return value;
}

export function mapSeats<T, U>(values: ByAnySeat<T>, each: (value: T, seat: AnySeat) => U): ByAnySeat<U> {
  const mapped: ByAnySeat<U> = { a: each(values.a, "a"), b: each(values.b, "b") };
  if (values.c !== undefined) mapped.c = each(values.c, "c");
  if (values.d !== undefined) mapped.d = each(values.d, "d");
  return mapped;
}

/** Like `bySeat`, for the seats of these teams. Without teams, those are `a` and `b`. */
export function byAnySeat<T>(teams: Teams | null | undefined, each: (seat: AnySeat) => T): ByAnySeat<T> {
  const seats = ALL_SEATS.slice(0, teams?.flat().length ?? 2);
  return Object.fromEntries(seats.map((seat) => [seat, each(seat)])) as ByAnySeat<T>;
}

/** A seat and its allies. Without teams, the seat alone. */
export function teamOf(teams: Teams | null | undefined, seat: AnySeat): AnySeat[] {
  return teams?.find((team) => team.includes(seat)) ?? [seat];
}

/** In seat order. */
export function opponentsOf(teams: Teams | null | undefined, seat: AnySeat): AnySeat[] {
  const own = teamOf(teams, seat);
  return (teams?.flat().sort() ?? SEATS).filter((each) => !own.includes(each));
}
