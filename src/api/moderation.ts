import { z } from "zod";
import { timeSchema } from "../rules/game/schemas.ts";
import { idSchema, labelSchema, pageQuery } from "./common.ts";
import { cardSchema, nameSchema } from "./players.ts";

export const MODERATION_LIMITS = {
  /** A ticket carries its player's blocks to the lobby, so the list has to stay small. */
  blocks: 200,
  reportsPerDay: 20,
  textCharacters: 1000,
  banReasonCharacters: 200,
  banDays: 3650,
} as const;

export const REPORT_REASONS = ["cheating", "name", "harassment", "spam", "stalling", "other"] as const;
const REPORT_STATUSES = ["open", "closed"] as const;

const textSchema = z
  .string()
  .trim()
  .refine(
    (text) => [...text].length <= MODERATION_LIMITS.textCharacters,
    `Too long: use at most ${MODERATION_LIMITS.textCharacters} characters`,
  )
  .refine(
    (text) => !/(?![\t\n\r])[\p{Cc}\p{Cs}\u202a-\u202e]/u.test(text),
    "Must not hold control characters, apart from tabs and line breaks",
  )
  .meta({ maxLength: MODERATION_LIMITS.textCharacters });

export const blockSchema = z.object({ player: cardSchema, blockedAt: timeSchema }).meta({ id: "Block" });

export const banBody = z
  .strictObject({
    reason: labelSchema(MODERATION_LIMITS.banReasonCharacters).optional().describe("The player is told this."),
    until: z.iso
      .datetime({ offset: true })
      .optional()
      .describe("When the ban ends. Without it, it lasts until lifted."),
  })
  .meta({ example: { reason: "Abusive name" } });

export const banSchema = z
  .object({ reason: z.string().nullable(), until: timeSchema.nullable().describe("Null if it lasts until lifted.") })
  .meta({ id: "Ban" });

export const renameBody = z
  .strictObject({
    name: nameSchema.optional(),
    nameLocked: z.boolean().optional().describe("While it is locked, only this route can change the name."),
  })
  .meta({ example: { name: "Rider 4711", nameLocked: true } });

export const reportBody = z
  .strictObject({
    player: idSchema.describe("The id of the player to report."),
    reason: z.enum(REPORT_REASONS),
    matchId: idSchema.optional().describe("A match in which that player has a seat."),
    text: textSchema.optional(),
  })
  .meta({ example: { player: "5f0c1b6e9d2a4c7e8b3f6a1d0e9c8b7a", reason: "name" } });

export const reportSchema = z
  .object({
    id: z.string(),
    playerId: z.string(),
    reason: z.enum(REPORT_REASONS),
    matchId: z.string().nullable(),
    text: z.string().nullable().describe("Erased when either player is deleted."),
    status: z.enum(REPORT_STATUSES),
    createdAt: timeSchema,
  })
  .meta({ id: "Report" });

export const reviewedReportSchema = z
  .object({
    ...reportSchema.shape,
    player: cardSchema,
    reporter: cardSchema,
    closedAt: timeSchema.nullable(),
    note: z.string().nullable().describe("The operator's own. Erased when either player is deleted."),
  })
  .meta({ id: "ReviewedReport" });

export const reportsQuery = pageQuery.extend({
  status: z.enum(REPORT_STATUSES).default("open"),
  player: idSchema.optional().describe("Only the reports about this player."),
});

export const closeReportBody = z
  .strictObject({ note: textSchema.optional() })
  .meta({ example: { note: "Renamed and locked." } });

export type Block = z.infer<typeof blockSchema>;
export type Ban = z.infer<typeof banSchema>;
export type BanRequest = z.infer<typeof banBody>;
export type RenameRequest = z.infer<typeof renameBody>;
export type ReportRequest = z.infer<typeof reportBody>;
export type Report = z.infer<typeof reportSchema>;
export type ReviewedReport = z.infer<typeof reviewedReportSchema>;
export type ReportsQuery = z.infer<typeof reportsQuery>;
export type CloseReportRequest = z.infer<typeof closeReportBody>;
