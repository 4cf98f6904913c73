import { z } from "zod";
import type { Game } from "../rules/game/contract.ts";
import { timeSchema } from "../rules/game/schemas.ts";
import type { GearMode } from "../rules/ladder/brackets.ts";
import { type BracketOf, bracketSchema } from "./brackets.ts";
import { idSchema, numberInUrl, pageQuery, waitQuery } from "./common.ts";
import { type LoadoutInputOf, loadoutField } from "./games.ts";
import { type MatchViewOf, matchViewSchema } from "./matches.ts";
import { type Input, type Output, perGames } from "./per-games.ts";
import { cardSchema, ratingSchema, regionField } from "./players.ts";

export const ticketBody = perGames((games) =>
  z
    .strictObject({
      ladder: idSchema.describe("An id from `GET /v1/ladders`."),
      loadout: loadoutField(games),
      region: regionField,
    })
    .meta({ example: { ladder: "normalized", loadout: games.ladderGame.exampleLoadout } }),
);

export const ticketSchema = perGames((games) =>
  z
    .object({
      id: z.string(),
      status: z.enum(["waiting", "matched", "cancelled", "expired"]),
      bracket: bracketSchema,
      matchId: z.string().nullable().describe("Null until the ticket is matched. By then the match has started."),
      match: matchViewSchema(games)
        .optional()
        .describe("Your view of the match. Present with `include=match`, once the ticket is matched."),
    })
    .meta({ id: "Ticket" }),
);

export const ticketQuery = waitQuery.extend({
  include: z.literal("match").optional().describe("Adds the match to a matched ticket, which saves a request."),
});

/** One row of a ladder. */
export const rungSchema = z
  .object({
    rank: z.int().describe("Players whose rounded ratings are equal share a rank."),
    player: cardSchema,
    ...ratingSchema.omit({ season: true }).shape,
  })
  .meta({ id: "Rung" });

const provisional = z
  .enum(["true", "false"])
  .default("true")
  .describe("If false, provisional players are neither listed nor counted in ranks.");

const season = numberInUrl(z.int().min(1)).optional().describe("By default, the current season.");

export const ladderQuery = pageQuery.extend({ provisional, season });

export const ratingChangesQuery = pageQuery.extend({ season });

export const neighboursQuery = z.object({
  neighbours: numberInUrl(z.int().min(0).max(25)).default(3).describe("How many players to list above and below."),
  season,
});

export const rankSchema = rungSchema
  .extend({
    players: z.int().describe("The number of players on this ladder."),
    above: z.array(rungSchema).describe("Best first."),
    below: z.array(rungSchema),
  })
  .meta({ id: "Rank" });

export const ratingChangeSchema = z
  .object({
    number: z.int().describe("Counts the player's rated matches in this bracket and season, from 1."),
    matchId: z.string(),
    endedAt: timeSchema,
    before: z.number(),
    rating: z.number(),
    deviation: z.number(),
    voided: z.boolean().optional().describe("True if the operator has since taken this change back."),
  })
  .meta({ id: "RatingChange" });

/** The games that could be that of `normalized` and `geared`: those with gear, or all of them if none has gear. */
type LadderGame<G extends Game> = [Extract<G, { gear: object }>] extends [never] ? G : Extract<G, { gear: object }>;

/** A ticket for `normalized` or `geared`. */
export type TicketRequestOf<G extends Game> = Omit<Input<typeof ticketBody>, "ladder" | "loadout"> & {
  ladder: GearMode;
  loadout: LoadoutInputOf<LadderGame<G>>;
};
/** A ticket for any ladder. */
export type AnyTicketRequestOf<G extends Game> = Omit<Input<typeof ticketBody>, "loadout"> & {
  loadout: LoadoutInputOf<G>;
};
export type TicketOf<G extends Game, Bracket = BracketOf<G>> = Omit<Ticket, "bracket" | "match"> & {
  bracket: Bracket;
  match?: MatchViewOf<G>;
};
export type Ticket = Output<typeof ticketSchema>;
export type TicketQuery = z.infer<typeof ticketQuery>;
export type Rung = z.infer<typeof rungSchema>;
export type Rank = z.infer<typeof rankSchema>;
export type RatingChange = z.infer<typeof ratingChangeSchema>;
