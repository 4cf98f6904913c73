import { LIMITS } from "../api/limits.ts";

export interface Link {
  playerId: string;
  nonce: string;
  expiresAt: number;
  usedBy: string | null;
}

const expiry = () => Date.now() + LIMITS.linkDays * 86_400_000;

/** Creates the players that a roster names for the first time, each with a sign-in link. Idempotent. */
export async function createRosterPlayers(
  db: D1Database,
  keyId: string,
  tournamentId: string,
  players: { id: string; name: string; nonce: string }[],
): Promise<void> {
  const rows = JSON.stringify(players);
  await db.batch([
    db
      .prepare(
        `INSERT OR IGNORE INTO sign_in_links (player_id, tournament_id, nonce, expires_at)
         SELECT value ->> 'id', ?2, value ->> 'nonce', ?3 FROM json_each(?1) WHERE value ->> 'id' NOT IN (SELECT id FROM players)`,
      )
      .bind(rows, tournamentId, expiry()),
    db
      .prepare(
        `INSERT OR IGNORE INTO players (id, name, cosmetics, key_id, created_at)
         SELECT value ->> 'id', value ->> 'name', '{}', ?2, ?3 FROM json_each(?1)`,
      )
      .bind(rows, keyId, Date.now()),
  ]);
}

const LINK = "player_id AS playerId, nonce, expires_at AS expiresAt, used_by AS usedBy";

export async function findLink(db: D1Database, playerId: string): Promise<Link | null> {
  return db.prepare(`SELECT ${LINK} FROM sign_in_links WHERE player_id = ?`).bind(playerId).first<Link>();
}

/** The unused, unexpired links that a tournament's roster created for these players. */
export async function findUnusedLinks(db: D1Database, tournamentId: string, playerIds: string[]): Promise<Link[]> {
  const { results } = await db
    .prepare(
      `SELECT ${LINK} FROM sign_in_links WHERE player_id IN (SELECT value FROM json_each(?))
       AND tournament_id = ? AND used_by IS NULL AND expires_at > ?`,
    )
    .bind(JSON.stringify(playerIds), tournamentId, Date.now())
    .all<Link>();
  return results;
}

/** Marks the link as used by this sign-in. Returns false if it has expired, was replaced, or was used by another. */
export async function useLink(db: D1Database, { playerId, nonce }: Link, tokenHash: string): Promise<boolean> {
  const used = await db
    .prepare(
      `UPDATE sign_in_links SET used_by = ?3 WHERE player_id = ?1 AND nonce = ?2
       AND (used_by = ?3 OR (used_by IS NULL AND expires_at > ?4)) RETURNING 1`,
    )
    .bind(playerId, nonce, tokenHash, Date.now())
    .first();
  return used !== null;
}

/** Replaces a player's link. Idempotent for the same nonce. */
export async function reissueLink(
  db: D1Database,
  tournamentId: string,
  playerId: string,
  nonce: string,
): Promise<Link | null> {
  const own = "player_id = ?1 AND tournament_id = ?2";
  const [, found] = await db.batch<Link>([
    db
      .prepare(`UPDATE sign_in_links SET nonce = ?3, expires_at = ?4, used_by = NULL WHERE ${own} AND nonce <> ?3`)
      .bind(playerId, tournamentId, nonce, expiry()),
    db.prepare(`SELECT ${LINK} FROM sign_in_links WHERE ${own}`).bind(playerId, tournamentId),
  ]);
  return found?.results[0] ?? null;
}
