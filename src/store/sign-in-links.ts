import { LIMITS } from "../api/limits.ts";

export interface Link {
  playerId: string;
  nonce: string;
  expiresAt: number;
  usedBy: string | null;
}

const expiry = () => Date.now() + LIMITS.linkDays * 86_400_000;

/** Makes the players that a roster names for the first time, each with a link. Safe to repeat. */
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

/** Those that a tournament's roster made, and that can still be used. */
export async function findOpenLinks(db: D1Database, tournamentId: string, playerIds: string[]): Promise<Link[]> {
  const { results } = await db
    .prepare(
      `SELECT ${LINK} FROM sign_in_links WHERE player_id IN (SELECT value FROM json_each(?))
       AND tournament_id = ? AND used_by IS NULL AND expires_at > ?`,
    )
    .bind(JSON.stringify(playerIds), tournamentId, Date.now())
    .all<Link>();
  return results;
}

/** Of several who try at once, one gets a sign-in. */
export async function useLink(db: D1Database, { playerId, nonce }: Link, tokenHash: string): Promise<void> {
  const open = "player_id = ?1 AND nonce = ?2 AND used_by IS NULL AND expires_at > ?4";
  const values = [playerId, nonce, tokenHash, Date.now()];
  await db.batch([
    db
      .prepare(
        `INSERT INTO sign_ins (player_id, token_hash, created_at) SELECT ?1, ?3, ?4 FROM sign_in_links WHERE ${open}`,
      )
      .bind(...values),
    db.prepare(`UPDATE sign_in_links SET used_by = ?3 WHERE ${open}`).bind(...values),
  ]);
}

/** Signs the player out too, since the last link may have reached the wrong person. The same nonce again does nothing. */
export async function reissueLink(
  db: D1Database,
  tournamentId: string,
  playerId: string,
  nonce: string,
): Promise<Link | null> {
  const stale = "EXISTS (SELECT 1 FROM sign_in_links WHERE player_id = ?1 AND tournament_id = ?2 AND nonce <> ?3)";
  const values = [playerId, tournamentId, nonce];
  const results = await db.batch<Link>([
    db.prepare(`DELETE FROM sign_ins WHERE player_id = ?1 AND ${stale}`).bind(...values),
    db.prepare(`UPDATE players SET epoch = epoch + 1 WHERE id = ?1 AND ${stale}`).bind(...values),
    db
      .prepare(`UPDATE sign_in_links SET nonce = ?3, expires_at = ?4, used_by = NULL WHERE player_id = ?1 AND ${stale}`)
      .bind(...values, expiry()),
    db
      .prepare(`SELECT ${LINK} FROM sign_in_links WHERE player_id = ? AND tournament_id = ?`)
      .bind(playerId, tournamentId),
  ]);
  return results.at(-1)?.results[0] ?? null;
}
