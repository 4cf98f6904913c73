import { IDENTITY_LIMITS } from "../api/identities.ts";
import type { SignUp } from "../api/players.ts";

/** An account at an issuer. */
export interface IdentityKey {
  issuer: string;
  subject: string;
}

export interface IdentityRow extends IdentityKey {
  createdAt: number;
}

function selectOwner(db: D1Database, { issuer, subject }: IdentityKey): D1PreparedStatement {
  return db.prepare("SELECT player_id AS id FROM identities WHERE issuer = ? AND subject = ?").bind(issuer, subject);
}

/** Returns the id of the player who has this identity. */
export function findIdentityOwner(db: D1Database, identity: IdentityKey): Promise<string | null> {
  return selectOwner(db, identity).first<string>("id");
}

/** Creates a player with `newId`, unless the identity already has one. Returns the id of its player. */
export async function createPlayerWithIdentity(
  db: D1Database,
  identity: IdentityKey,
  newId: string,
  { name, cosmetics, region }: SignUp,
): Promise<string> {
  const [, , found] = await db.batch<{ id: string }>([
    db
      .prepare("INSERT OR IGNORE INTO identities (issuer, subject, player_id, created_at) VALUES (?, ?, ?, ?)")
      .bind(identity.issuer, identity.subject, newId, Date.now()),
    db
      .prepare(
        `INSERT INTO players (id, name, cosmetics, region, created_at)
         SELECT player_id, ?2, ?3, ?4, created_at FROM identities WHERE player_id = ?1`,
      )
      .bind(newId, name, JSON.stringify(cosmetics ?? {}), region ?? null),
    selectOwner(db, identity),
  ]);
  return found?.results[0]?.id ?? newId;
}

/** Gives a free identity to the player. Returns the id of its owner, or null if it is free but the player has no room. */
export async function claimIdentity(db: D1Database, identity: IdentityKey, playerId: string): Promise<string | null> {
  const [, found] = await db.batch<{ id: string }>([
    db
      .prepare(
        `INSERT OR IGNORE INTO identities (issuer, subject, player_id, created_at)
         SELECT ?1, ?2, ?3, ?4 WHERE (SELECT count(*) FROM identities WHERE player_id = ?3) < ?5`,
      )
      .bind(identity.issuer, identity.subject, playerId, Date.now(), IDENTITY_LIMITS.perPlayer),
    selectOwner(db, identity),
  ]);
  return found?.results[0]?.id ?? null;
}

/** Oldest first. */
export async function listIdentities(db: D1Database, playerId: string): Promise<IdentityRow[]> {
  const { results } = await db
    .prepare(
      `SELECT issuer, subject, created_at AS createdAt FROM identities WHERE player_id = ?
       ORDER BY created_at, issuer, subject`,
    )
    .bind(playerId)
    .all<IdentityRow>();
  return results;
}

/** Unlinks an identity if the player has more than `keep`. Returns whether the player is left without it. */
export async function removeIdentity(
  db: D1Database,
  identity: IdentityKey,
  playerId: string,
  keep = 0,
): Promise<boolean> {
  const [, found] = await db.batch<{ id: string }>([
    db
      .prepare(
        `DELETE FROM identities WHERE issuer = ?1 AND subject = ?2 AND player_id = ?3
         AND (SELECT count(*) FROM identities WHERE player_id = ?3) > ?4`,
      )
      .bind(identity.issuer, identity.subject, playerId, keep),
    selectOwner(db, identity),
  ]);
  return found?.results[0]?.id !== playerId;
}
