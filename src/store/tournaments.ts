import type { Page } from "../api/common.ts";
import type { OwnTournament, TournamentSummary } from "../api/tournaments.ts";
import { pageOf, type Reader } from "./pages.ts";

type Position = [createdAt: number, id: string];

const NEWEST: Position = [Number.MAX_SAFE_INTEGER, ""];

/** Writes a tournament's summary and entrants. A write that arrives after one of a higher version changes nothing. */
export async function saveListing(
  db: D1Database,
  { keyId, version, playerIds }: { keyId: string; version: number; playerIds: string[] },
  summary: TournamentSummary,
): Promise<void> {
  const { id, name, format, status, listed } = summary;
  const createdAt = Date.parse(summary.createdAt);
  const isLatest = "?2 = (SELECT version FROM tournaments WHERE id = ?1)";
  const players = JSON.stringify(playerIds);
  await db.batch([
    db
      .prepare(
        `INSERT INTO tournaments (key_id, created_at, id, name, format, status, listed, summary, version, entries_indexed)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, 1)
         ON CONFLICT DO UPDATE SET name = ?4, format = ?5, status = ?6, listed = ?7, summary = ?8, version = ?9
         WHERE version < ?9`,
      )
      .bind(keyId, createdAt, id, name, format, status, Number(listed), JSON.stringify(summary), version),
    db
      .prepare(
        `DELETE FROM tournament_entries
         WHERE tournament_id = ?1 AND player_id NOT IN (SELECT value FROM json_each(?3)) AND ${isLatest}`,
      )
      .bind(id, version, players),
    db
      .prepare(
        `INSERT OR IGNORE INTO tournament_entries (player_id, tournament_id, created_at)
         SELECT value, ?1, ?4 FROM json_each(?3)
         WHERE value NOT IN (SELECT id FROM players WHERE id = value AND name IS NULL) AND ${isLatest}`,
      )
      .bind(id, version, players, createdAt),
  ]);
}

/** Idempotent. */
export async function deleteListing(db: D1Database, id: string): Promise<void> {
  await db.batch([
    db.prepare("DELETE FROM tournaments WHERE id = ?").bind(id),
    db.prepare("DELETE FROM tournament_entries WHERE tournament_id = ?").bind(id),
  ]);
}

/** `summary` is null for an older release's tournament that has not sent one yet. */
export interface Listed {
  id: string;
  summary: TournamentSummary | null;
}

export function listOwnTournaments(db: Reader, keyId: string, limit: number, before = NEWEST): Promise<Page<Listed>> {
  return listWhere(db, "key_id = ?", [keyId], limit, before);
}

export function listPublicTournaments(
  db: Reader,
  status: string | undefined,
  limit: number,
  before = NEWEST,
): Promise<Page<Listed>> {
  return listWhere(db, status ? "listed = 1 AND status = ?" : "listed = 1", status ? [status] : [], limit, before);
}

async function listWhere(db: Reader, where: string, values: string[], limit: number, before: Position) {
  const { results } = await db
    .prepare(
      `SELECT id, summary, created_at AS createdAt FROM tournaments
       WHERE ${where} AND (created_at, id) < (?, ?) ORDER BY created_at DESC, id DESC LIMIT ?`,
    )
    .bind(...values, ...before, limit + 1)
    .all<{ id: string; summary: string | null; createdAt: number }>();
  return pageOf(
    results,
    limit,
    ({ id, summary }): Listed => ({ id, summary: JSON.parse(summary ?? "null") }),
    (row) => [row.createdAt, row.id],
  );
}

/**
 * A player's tournaments: those that are not over, and then the rest, each newest first. `missing` has up to `maxMissing`
 * tournaments from an older release, whose entrants D1 does not know yet.
 */
export async function findTournamentsOf(
  db: D1Database,
  playerId: string,
  limit: number,
  maxMissing: number,
): Promise<{ found: OwnTournament[]; missing: string[] }> {
  const [found, missing] = await db.batch<OwnTournament>([
    db
      .prepare(
        `SELECT id, name, status FROM tournament_entries JOIN tournaments ON id = tournament_id
         WHERE player_id = ? AND status IS NOT NULL
         ORDER BY status IN ('finished', 'cancelled'), tournaments.created_at DESC LIMIT ?`,
      )
      .bind(playerId, limit),
    db.prepare("SELECT id FROM tournaments WHERE status IS NULL ORDER BY created_at DESC LIMIT ?").bind(maxMissing),
  ]);
  return { found: found?.results ?? [], missing: missing?.results.map(({ id }) => id) ?? [] };
}
