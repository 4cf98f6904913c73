import { LIMITS } from "../api/limits.ts";
import type { SignUp } from "../api/players.ts";

/** The player that a key knows by an external id. `newId` is taken if there is none yet. */
export async function upsertExternalPlayer(
  db: D1Database,
  keyId: string,
  externalId: string,
  newId: string,
  { name, cosmetics, region }: SignUp,
): Promise<string> {
  const known = "FROM external_players WHERE key_id = ?1 AND external_id = ?2";
  const [, , found] = await db.batch<{ id: string }>([
    db
      .prepare("INSERT OR IGNORE INTO external_players (key_id, external_id, player_id) VALUES (?, ?, ?)")
      .bind(keyId, externalId, newId),
    db
      .prepare(
        `INSERT INTO players (id, name, cosmetics, region, key_id, created_at) SELECT player_id, ?3, coalesce(?4, '{}'), ?5, ?1, ?6 ${known}
         ON CONFLICT DO UPDATE SET name = ?3, cosmetics = coalesce(?4, cosmetics), region = coalesce(?5, region) WHERE banned_by IS NULL`,
      )
      .bind(keyId, externalId, name, cosmetics ? JSON.stringify(cosmetics) : null, region ?? null, Date.now()),
    db.prepare(`SELECT player_id AS id ${known}`).bind(keyId, externalId),
  ]);
  return found?.results[0]?.id ?? newId;
}

/** Beyond the limit, the oldest sign-in is revoked. */
export async function addSignIn(db: D1Database, playerId: string, tokenHash: string): Promise<void> {
  await db.batch([
    db
      .prepare("INSERT INTO sign_ins (player_id, token_hash, created_at) VALUES (?, ?, ?)")
      .bind(playerId, tokenHash, Date.now()),
    db
      .prepare(
        `DELETE FROM sign_ins WHERE player_id = ?1 AND token_hash IN
           (SELECT token_hash FROM sign_ins WHERE player_id = ?1 AND token_hash <> ?2 ORDER BY created_at DESC LIMIT -1 OFFSET ?3)`,
      )
      .bind(playerId, tokenHash, LIMITS.signInsPerPlayer - 1),
  ]);
}
