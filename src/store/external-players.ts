import type { SignUp } from "../api/players.ts";

function selectPlayer(db: D1Database, keyId: string, externalId: string): D1PreparedStatement {
  return db
    .prepare("SELECT player_id AS id FROM external_players WHERE key_id = ? AND external_id = ?")
    .bind(keyId, externalId);
}

/** Does nothing if the external id has a player, or the player has an external id under any key. */
function insertLink(db: D1Database, keyId: string, externalId: string, playerId: string): D1PreparedStatement {
  return db
    .prepare("INSERT OR IGNORE INTO external_players (key_id, external_id, player_id) VALUES (?, ?, ?)")
    .bind(keyId, externalId, playerId);
}

/** Returns the id of the player with this external id under this API key. */
export function findExternalPlayer(db: D1Database, keyId: string, externalId: string): Promise<string | null> {
  return selectPlayer(db, keyId, externalId).first<string>("id");
}

/** Creates a player with `newId`, unless the external id already has one. Returns the id of its player. */
export async function createExternalPlayer(
  db: D1Database,
  keyId: string,
  externalId: string,
  newId: string,
  { name, cosmetics, region }: SignUp,
): Promise<string> {
  const [, , found] = await db.batch<{ id: string }>([
    insertLink(db, keyId, externalId, newId),
    db
      .prepare(
        `INSERT INTO players (id, name, cosmetics, region, key_id, created_at)
         SELECT player_id, ?2, ?3, ?4, key_id, ?5 FROM external_players WHERE player_id = ?1`,
      )
      .bind(newId, name, JSON.stringify(cosmetics ?? {}), region ?? null, Date.now()),
    selectPlayer(db, keyId, externalId),
  ]);
  return found?.results[0]?.id ?? newId;
}

/** Gives a free external id to a player. Returns the id of its owner, or null if it is free but the player has another. */
export async function claimExternalId(
  db: D1Database,
  keyId: string,
  externalId: string,
  playerId: string,
): Promise<string | null> {
  const [, found] = await db.batch<{ id: string }>([
    insertLink(db, keyId, externalId, playerId),
    selectPlayer(db, keyId, externalId),
  ]);
  return found?.results[0]?.id ?? null;
}

export async function unlinkExternalPlayer(db: D1Database, playerId: string): Promise<void> {
  await db.prepare("DELETE FROM external_players WHERE player_id = ?").bind(playerId).run();
}
