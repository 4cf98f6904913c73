import type { SignUp } from "../api/players.ts";

/**
 * Returns the id of the player with this external id under this API key. If there is none, creates one with `newId`.
 */
export async function findOrCreateExternalPlayer(
  db: D1Database,
  keyId: string,
  externalId: string,
  newId: string,
  { name, cosmetics, region }: SignUp,
): Promise<string> {
  const find = db
    .prepare("SELECT player_id AS id FROM external_players WHERE key_id = ? AND external_id = ?")
    .bind(keyId, externalId);
  // Most calls are for a known player, and a read is much cheaper than a write.
  const known = await find.first<{ id: string }>();
  if (known) return known.id;
  const [, , found] = await db.batch<{ id: string }>([
    db
      .prepare("INSERT OR IGNORE INTO external_players (key_id, external_id, player_id) VALUES (?, ?, ?)")
      .bind(keyId, externalId, newId),
    db
      .prepare(
        `INSERT INTO players (id, name, cosmetics, region, key_id, created_at)
         SELECT player_id, ?2, ?3, ?4, key_id, ?5 FROM external_players WHERE player_id = ?1`,
      )
      .bind(newId, name, JSON.stringify(cosmetics ?? {}), region ?? null, Date.now()),
    find,
  ]);
  return found?.results[0]?.id ?? newId;
}

export async function unlinkExternalPlayer(db: D1Database, playerId: string): Promise<void> {
  await db.prepare("DELETE FROM external_players WHERE player_id = ?").bind(playerId).run();
}
