// Schemas for the numbers in a ruleset and in a view.
import { z } from "zod";
import { intBetween } from "../../game/index.ts";

// The bounds keep every product below 2^53, every divisor above 0, and every fight within five minutes.
export function unit(name: string, min: number, max: number, note?: string): z.ZodInt {
  return intBetween(min, max).describe(note ? `${note} In ${name}.` : `In ${name}.`);
}

export const ticks = (min: number, note?: string): z.ZodInt => unit("ticks of 50 ms", min, 600, note);
export const amount = (min: number, note?: string): z.ZodInt => unit("hundredths", min, 100_000, note);
export const length = (min: number, note?: string): z.ZodInt => unit("hundredths of a pace", min, 10_000, note);
export const rate = (note?: string): z.ZodInt => unit("hundredths a second", 0, 10_000, note);
export const percent = (max: number, note?: string): z.ZodInt => unit("percent", 0, max, note);
/** At least 5 s, so that a fight has at most 60 rounds. */
export const roundTicks: z.ZodInt = ticks(100, "The length of a round.");

export const tick: z.ZodInt = z.int().min(0);
export const hundredths = (note: string): z.ZodInt => z.int().min(0).describe(`${note}, in hundredths.`);
