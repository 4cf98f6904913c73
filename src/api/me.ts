import { z } from "zod";
import type { Game } from "../rules/game/contract.ts";
import { orNull } from "../rules/game/schemas.ts";
import { type TicketOf, ticketSchema } from "./ladder.ts";
import { type MatchSummary, matchSummarySchema } from "./matches.ts";
import { banSchema } from "./moderation.ts";
import { type Output, perGames } from "./per-games.ts";
import { profileSchema } from "./players.ts";
import { ownTournamentSchema } from "./tournaments.ts";

export const meSchema = perGames((games) =>
  z
    .object({
      ...profileSchema.shape,
      banned: z.boolean(),
      ban: banSchema.optional().describe("Present while you are banned."),
      nameLocked: z.boolean().optional().describe("Present, and true, while you cannot change your name."),
      ticket: orNull(ticketSchema(games)).describe("Your waiting ticket, if any."),
      matches: z.array(matchSummarySchema(games)).describe("Your unfinished matches and invitations, newest first."),
      tournaments: z
        .array(ownTournamentSchema)
        .describe("The tournaments that you have entered: those that are not over and then the rest, newest first."),
      tournamentsUnavailable: z
        .boolean()
        .optional()
        .describe("Present, and true, if `tournaments` is empty because it could not be read."),
    })
    .meta({ id: "Me" }),
);

export type MeOf<G extends Game> = Omit<Output<typeof meSchema>, "ticket" | "matches"> & {
  matches: MatchSummary[];
  ticket: TicketOf<G> | null;
};
