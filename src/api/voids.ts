// The operator's requests to take back rated matches.
import { z } from "zod";
import { timeSchema } from "../rules/game/schemas.ts";
import { bracketSchema, seasonField } from "./brackets.ts";

export const VOID_LIMITS = { matchesPerRequest: 50, days: 365 } as const;

export const refundSchema = z
  .object({
    playerId: z.string(),
    bracket: bracketSchema,
    season: seasonField,
    before: z.number().describe("The rating just before the void."),
    rating: z.number(),
    deviation: z.number(),
  })
  .meta({ id: "Refund" });

export const voidSchema = z
  .object({
    matchId: z.string(),
    voidedAt: timeSchema,
    refunds: z.array(refundSchema).describe("One for each rating that the match changed, except a deleted player's."),
  })
  .meta({ id: "VoidedMatch" });

export const voidRecentBody = z
  .strictObject({
    days: z.number().positive().max(VOID_LIMITS.days).default(7).describe("How far back to go."),
    keepLosses: z
      .boolean()
      .default(false)
      .describe("Leaves the matches that the player lost, so their winners keep the points."),
  })
  .meta({ example: { days: 3 } });

export const voidedRecentSchema = z
  .object({
    items: z.array(voidSchema).describe(`Newest first, and at most ${VOID_LIMITS.matchesPerRequest}.`),
    more: z.boolean().describe("True if there are more. Repeat the request to void them."),
  })
  .meta({ id: "VoidedMatches" });

export type Refund = z.infer<typeof refundSchema>;
export type VoidedMatch = z.infer<typeof voidSchema>;
export type VoidRecentRequest = z.infer<typeof voidRecentBody>;
export type VoidedMatches = z.infer<typeof voidedRecentSchema>;
