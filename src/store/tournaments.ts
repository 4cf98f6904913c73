import type { Page } from "../api/common.ts";
import type { TournamentSummary } from "../api/tournaments.ts";
import { iso } from "../rules/game/schemas.ts";
import { pageOf } from "./pages.ts";

/** Adds a tournament to its organizer's list. Idempotent. */
export async function recordTournament(
  db: D1Database,
  keyId: string,
  { id, name, format, createdAt }: TournamentSummary,
): Promise<void> {
  await db
    .prepare(
      "INSERT OR IGNORE INTO tournaments (key_id, created_at, id, name, format, entries_indexed) VALUES (?, ?, ?, ?, ?, 1)",
    )
    .bind(keyId, Date.parse(createdAt), id, name, format)
    .run();
}

export async function listTournaments(
  db: D1Database,
  keyId: string,
  limit: number,
  before: [createdAt: number, id: string] = [Number.MAX_SAFE_INTEGER, ""],
): Promise<Page<TournamentSummary>> {
  const { results } = await db
    .prepare(
      `SELECT id, name, format, created_at AS createdAt FROM tournaments
       WHERE key_id = ? AND (created_at, id) < (?, ?) ORDER BY created_at DESC, id DESC LIMIT ?`,
    )
    .bind(keyId, ...before, limit + 1)
    .all<Omit<TournamentSummary, "createdAt"> & { createdAt: number }>();
  return pageOf(
    results,
    limit,
    (row) => ({ ...row, createdAt: iso(row.createdAt) }),
    (row) => [row.createdAt, row.id],
  );
}
