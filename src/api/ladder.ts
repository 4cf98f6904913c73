import { z } from "zod";
import { timeSchema } from "../rules/game/schemas.ts";
import { joust } from "../rules/games/joust/index.ts";
import { loadoutSchema } from "../rules/games/joust/loadout.ts";
import { BRACKETS, LADDERS } from "../rules/ladder/brackets.ts";
import { numberInUrl, pageQuery } from "./common.ts";
import { cardSchema, ratingSchema, regionField } from "./players.ts";

export const ticketBody = z
  .strictObject({ ladder: z.enum(LADDERS), loadout: loadoutSchema, region: regionField })
  .meta({ example: { ladder: "geared", loadout: joust.exampleLoadout } });

export const ticketSchema = z
  .object({
    id: z.string(),
    status: z.enum(["waiting", "matched", "cancelled", "expired"]),
    bracket: z.enum(BRACKETS),
    matchId: z.string().nullable().describe("Once matched. The match has already started."),
  })
  .meta({ id: "Ticket" });

export const rungSchema = z
  .object({ rank: z.int().describe("Equal rounded ratings share one."), player: cardSchema, ...ratingSchema.shape })
  .meta({ id: "Rung" });

const provisional = z
  .enum(["true", "false"])
  .default("true")
  .describe("With false, provisional players are neither listed nor counted in ranks.");

export const ladderQuery = pageQuery.extend({ provisional });

export const neighboursQuery = z.object({
  neighbours: numberInUrl(z.int().min(0).max(25)).default(3).describe("How many to list on each side."),
});

export const rankSchema = rungSchema
  .extend({
    players: z.int().describe("How many are on this ladder."),
    above: z.array(rungSchema).describe("Best first."),
    below: z.array(rungSchema),
  })
  .meta({ id: "Rank" });

export const ratingChangeSchema = z
  .object({
    number: z.int().describe("The player's first rated match in the bracket is 1."),
    matchId: z.string(),
    endedAt: timeSchema,
    before: z.number(),
    rating: z.number(),
    deviation: z.number(),
  })
  .meta({ id: "RatingChange" });

export type TicketRequest = z.input<typeof ticketBody>;
export type Ticket = z.infer<typeof ticketSchema>;
export type Rung = z.infer<typeof rungSchema>;
export type Rank = z.infer<typeof rankSchema>;
export type RatingChange = z.infer<typeof ratingChangeSchema>;
