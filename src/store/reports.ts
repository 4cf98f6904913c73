import type { Page } from "../api/common.ts";
import type { Report, ReportRequest, ReportsQuery, ReviewedReport } from "../api/moderation.ts";
import { iso } from "../rules/game/schemas.ts";
import { pageOf } from "./pages.ts";
import { cardFrom } from "./players.ts";

export interface NewReport extends ReportRequest {
  id: string;
  reporterId: string;
  requestHash: string;
}

type ReportRow = Omit<Report, "status" | "createdAt"> & { createdAt: number; closedAt: number | null };
type ReviewedRow = ReportRow & { reporterId: string } & Record<
    "note" | "name" | "cosmetics" | "reporterName" | "reporterCosmetics",
    string | null
  >;

const REPORT = `reports.id, player_id AS playerId, reason, match_id AS matchId, text, reports.created_at AS createdAt,
  closed_at AS closedAt`;
const REVIEWED = `SELECT ${REPORT}, note, reporter_id AS reporterId, player.name, player.cosmetics,
  reporter.name AS reporterName, reporter.cosmetics AS reporterCosmetics FROM reports
  LEFT JOIN players AS player ON player.id = player_id LEFT JOIN players AS reporter ON reporter.id = reporter_id`;

/** Text that arrives after a deletion would never be erased, so it is not stored. */
const unlessDeleted = (players: string, value: string) =>
  `CASE WHEN NOT EXISTS (SELECT 1 FROM players WHERE players.id IN (${players}) AND name IS NULL) THEN ${value} END`;

function reportFrom({ id, playerId, reason, matchId, text, createdAt, closedAt }: ReportRow): Report {
  return {
    id,
    playerId,
    reason,
    matchId,
    text,
    status: closedAt === null ? "open" : "closed",
    createdAt: iso(createdAt),
  };
}

function reviewedFrom(row: ReviewedRow): ReviewedReport {
  return {
    ...reportFrom(row),
    player: cardFrom({ id: row.playerId, name: row.name, cosmetics: row.cosmetics }),
    reporter: cardFrom({ id: row.reporterId, name: row.reporterName, cosmetics: row.reporterCosmetics }),
    closedAt: row.closedAt === null ? null : iso(row.closedAt),
    note: row.note,
  };
}

/** Returns the stored report with this id, or null if the reporter has made `most` since then. Idempotent. */
export async function addReport(
  db: D1Database,
  { id, reporterId, player, reason, matchId, text, requestHash }: NewReport,
  { most, since }: { most: number; since: number },
): Promise<{ report: Report; requestHash: string | null } | null> {
  const [, found] = await db.batch<ReportRow & { requestHash: string | null }>([
    db
      .prepare(
        `INSERT OR IGNORE INTO reports (id, reporter_id, player_id, reason, match_id, text, request_hash, created_at)
         SELECT ?1, ?2, ?3, ?4, ?5, ${unlessDeleted("?2, ?3", "?6")}, ?7, ?8
         WHERE (SELECT count(*) FROM reports WHERE reporter_id = ?2 AND created_at >= ?9) < ?10`,
      )
      .bind(id, reporterId, player, reason, matchId ?? null, text || null, requestHash, Date.now(), since, most),
    db.prepare(`SELECT ${REPORT}, request_hash AS requestHash FROM reports WHERE id = ?`).bind(id),
  ]);
  const row = found?.results[0];
  return row ? { report: reportFrom(row), requestHash: row.requestHash } : null;
}

/** Oldest first. */
export async function listReports(
  db: D1Database,
  { status, player, limit }: ReportsQuery,
  after: [createdAt: number, id: string] = [0, ""],
): Promise<Page<ReviewedReport>> {
  const { results } = await db
    .prepare(
      `${REVIEWED} WHERE (closed_at IS NULL) = ? AND (reports.created_at, reports.id) > (?, ?)
       ${player ? "AND player_id = ?" : ""} ORDER BY reports.created_at, reports.id LIMIT ?`,
    )
    .bind(Number(status === "open"), ...after, ...(player ? [player] : []), limit + 1)
    .all<ReviewedRow>();
  return pageOf(results, limit, reviewedFrom, ({ createdAt, id }) => [createdAt, id]);
}

/** Closing again keeps the time, and replaces the note if one is given. Returns null if there is no such report. */
export async function closeReport(db: D1Database, id: string, note?: string): Promise<ReviewedReport | null> {
  const [, found] = await db.batch<ReviewedRow>([
    db
      .prepare(
        `UPDATE reports SET closed_at = coalesce(closed_at, ?2),
         note = ${unlessDeleted("reporter_id, player_id", "coalesce(?3, note)")} WHERE id = ?1`,
      )
      .bind(id, Date.now(), note ?? null),
    db.prepare(`${REVIEWED} WHERE reports.id = ?`).bind(id),
  ]);
  const row = found?.results[0];
  return row ? reviewedFrom(row) : null;
}

/** Newest first. */
export async function findReportsBy(db: D1Database, reporterId: string, limit: number): Promise<Report[]> {
  const { results } = await db
    .prepare(`SELECT ${REPORT} FROM reports WHERE reporter_id = ? ORDER BY created_at DESC LIMIT ?`)
    .bind(reporterId, limit)
    .all<ReportRow>();
  return results.map(reportFrom);
}

/** Erases what was written by or about a player. The request's hash goes too, since it could confirm a guess. */
export async function eraseReportTexts(db: D1Database, playerId: string): Promise<void> {
  await db
    .prepare(
      "UPDATE reports SET text = NULL, note = NULL, request_hash = NULL WHERE reporter_id = ?1 OR player_id = ?1",
    )
    .bind(playerId)
    .run();
}
