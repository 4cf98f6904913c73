import { z } from "zod";
import { orNull, timeSchema } from "../rules/game/schemas.ts";
import { byAnySeatSchema } from "../rules/game/seats.ts";
import { ENTRANT_STATUSES } from "../rules/tournament/tournament.ts";
import { pageQuery, pageSchema } from "./common.ts";
import { deviceSchema } from "./devices.ts";
import { feedEventSchema } from "./feed.ts";
import { grantSchema } from "./inventory.ts";
import { pastMatchSchema } from "./matches.ts";
import { banSchema, reportSchema } from "./moderation.ts";
import { cardSchema, ratingSchema, regionSchema } from "./players.ts";
import { webhookSchema } from "./webhooks.ts";

export const EXPORT_LIMITS = {
  historyPerPage: 1000,
  grants: 1000,
  reports: 1000,
  tournaments: 200,
  perSecond: 5,
} as const;

export const exportQuery = z.object({
  cursor: pageQuery.shape.cursor.describe("The `history.next` of the previous reply."),
});

const exportedMatchSchema = z
  .object({
    id: z.string(),
    endedAt: timeSchema,
    ...pastMatchSchema
      .pick({ game: true, ruleset: true, origin: true, rated: true, seat: true, teams: true, result: true })
      .partial().shape,
    opponentId: z.string().optional(),
    playerIds: byAnySeatSchema(z.string()).optional().describe("Present with teams."),
    tournamentId: z.string().optional(),
    ratingChange: z
      .object({ bracket: z.string(), number: z.int(), before: z.number(), rating: z.number(), deviation: z.number() })
      .optional(),
    queueing: z.object({ waitMs: z.int(), archetype: z.string().optional() }).optional(),
    conduct: z.enum(["never-moved", "no-show"]).optional().describe("For a ladder match in which they did not move."),
    voided: z.boolean().optional(),
    habits: z.unknown().optional().describe("The moves that bots learn from."),
  })
  .meta({ id: "ExportedMatch" });

const exportedEntrySchema = z
  .object({
    id: z.string(),
    name: z.string(),
    status: z.enum(ENTRANT_STATUSES).describe("The player's status in the tournament."),
    seed: z.int().nullable(),
    loadout: z.unknown().optional().describe("The loadout that the player chose, if any. Only they are sent it."),
  })
  .meta({ id: "ExportedEntry" });

export const playerExportSchema = z
  .object({
    exportedAt: timeSchema,
    account: z.object({
      ...cardSchema.shape,
      createdAt: timeSchema,
      region: regionSchema.nullable(),
      keyId: z.string().nullable().describe("The API key that the player belongs to."),
      nameLocked: z.boolean(),
      ban: orNull(banSchema),
      signIns: z.int().describe("How many refresh tokens are valid."),
    }),
    externalId: z.string().nullable(),
    identities: z.array(z.object({ issuer: z.string(), subject: z.string(), createdAt: timeSchema })),
    ratings: z.record(z.string(), ratingSchema).describe("By bracket, also during a ban."),
    history: pageSchema(exportedMatchSchema).describe("Newest first."),
    unfinishedMatches: z.array(z.string()),
    tickets: z.array(
      z.object({
        id: z.string(),
        status: z.string(),
        bracket: z.string(),
        matchId: z.string().nullable(),
        createdAt: timeSchema,
      }),
    ),
    recentOpponents: z.array(z.object({ playerId: z.string(), matchId: z.string(), at: timeSchema })),
    habits: z.record(z.string(), z.array(z.unknown())).describe("By game: the moves that bots learn from."),
    inventory: z.array(z.string()).describe("The ids of the items that the player owns."),
    grants: pageSchema(grantSchema).describe("Newest first. Its `next` is a cursor for the player's list of grants."),
    blocks: z.array(z.object({ playerId: z.string(), blockedAt: timeSchema })),
    reports: z.array(reportSchema).describe("Those that the player made, newest first."),
    tournaments: z.array(exportedEntrySchema).describe("Newest first."),
    webhooks: z.array(webhookSchema),
    feed: z.array(feedEventSchema),
    devices: z.array(deviceSchema),
    truncated: z.array(z.string()).describe("Which of `reports` and `tournaments` have more than the limit."),
  })
  .meta({ id: "PlayerExport" });

export type PlayerExport = z.infer<typeof playerExportSchema>;
export type ExportedMatch = z.infer<typeof exportedMatchSchema>;
export type ExportedEntry = z.infer<typeof exportedEntrySchema>;
