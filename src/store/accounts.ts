import { LISTED } from "./ratings.ts";

function relist(db: D1Database, playerId: string): D1PreparedStatement {
  return db.prepare(`UPDATE ratings SET listed = ${LISTED} WHERE player_id = ?1`).bind(playerId);
}

/** Ratings are kept, so lifting a ban puts the player back where they were. */
export async function setBan(db: D1Database, playerId: string, bannedBy: string | null): Promise<void> {
  await db.batch([
    db.prepare("UPDATE players SET banned_by = ? WHERE id = ?").bind(bannedBy, playerId),
    relist(db, playerId),
  ]);
}

/** Revokes every token of `epoch` and every refresh token, and leaves one new sign-in. A repeat does nothing. */
export async function signOutEverywhere(
  db: D1Database,
  playerId: string,
  epoch: number,
  tokenHash: string,
): Promise<void> {
  const current = "EXISTS (SELECT 1 FROM players WHERE id = ?1 AND epoch = ?2 AND name IS NOT NULL)";
  await db.batch([
    db.prepare(`DELETE FROM sign_ins WHERE player_id = ?1 AND ${current}`).bind(playerId, epoch),
    db
      .prepare(`INSERT INTO sign_ins (player_id, token_hash, created_at) SELECT ?1, ?3, ?4 WHERE ${current}`)
      .bind(playerId, epoch, tokenHash, Date.now()),
    db.prepare("UPDATE players SET epoch = epoch + 1 WHERE id = ? AND epoch = ?").bind(playerId, epoch),
  ]);
}

/**
 * What is left is an id, which opponents' histories and transcripts name, and an unlisted rating, which a result
 * still on its way is rated against.
 */
export async function deleteAccount(db: D1Database, playerId: string): Promise<void> {
  await db.batch([
    db
      .prepare("UPDATE players SET name = NULL, cosmetics = NULL, region = NULL, request_hash = NULL WHERE id = ?")
      .bind(playerId),
    db.prepare("DELETE FROM sign_ins WHERE player_id = ?").bind(playerId),
    db.prepare("DELETE FROM sign_in_links WHERE player_id = ?").bind(playerId),
    // A banned player's stays, or deleting the account would lift the ban.
    db
      .prepare(
        "DELETE FROM external_players WHERE player_id = (SELECT id FROM players WHERE id = ? AND banned_by IS NULL)",
      )
      .bind(playerId),
    db.prepare("DELETE FROM rating_changes WHERE player_id = ?").bind(playerId),
    relist(db, playerId),
  ]);
}

export async function isDeleted(db: D1Database, playerId: string): Promise<boolean> {
  return (await db.prepare("SELECT 1 FROM players WHERE id = ? AND name IS NULL").bind(playerId).first()) !== null;
}
