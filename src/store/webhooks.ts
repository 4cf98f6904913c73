/** `operator`, `key:ID` or `player:ID`. */
export type Owner = string;

/** An endpoint, as a match or tournament knows it. */
export interface Subscriber {
  id: string;
  owner: Owner;
  /** Null for all. */
  events: string[] | null;
}

export const OPERATOR: Owner = "operator";

export function keyOwner(keyId: string): Owner {
  return `key:${keyId}`;
}

export function playerOwner(playerId: string): Owner {
  return `player:${playerId}`;
}

/** False if the owner already has `most` others. Safe to repeat. */
export async function registerWebhook(
  db: D1Database,
  { id, owner, events }: Subscriber,
  most: number,
): Promise<boolean> {
  const [, found] = await db.batch([
    db
      .prepare(
        `INSERT OR IGNORE INTO webhooks (owner, id, events, created_at)
         SELECT ?1, ?2, ?3, ?4 WHERE (SELECT count(*) FROM webhooks WHERE owner = ?1) < ?5`,
      )
      .bind(owner, id, events && JSON.stringify(events), Date.now(), most),
    db.prepare("SELECT 1 FROM webhooks WHERE owner = ? AND id = ?").bind(owner, id),
  ]);
  return Boolean(found?.results.length);
}

export async function unregisterWebhook(db: D1Database, owner: Owner, id: string): Promise<void> {
  await db.prepare("DELETE FROM webhooks WHERE owner = ? AND id = ?").bind(owner, id).run();
}

/** Oldest first. */
export async function findWebhooks(db: D1Database, owners: Owner[]): Promise<Subscriber[]> {
  const { results } = await db
    .prepare(
      "SELECT id, owner, events FROM webhooks WHERE owner IN (SELECT value FROM json_each(?)) ORDER BY created_at, id",
    )
    .bind(JSON.stringify(owners))
    .all<Omit<Subscriber, "events"> & { events: string | null }>();
  return results.map((row) => ({ ...row, events: JSON.parse(row.events ?? "null") }));
}

/** Whose endpoints hear of a match: its players', their keys', the key's that made it, and the operator's. */
export function ownersOf(players: { id: string; keyId: string | null }[], maker?: string): Owner[] {
  const keys = [maker, ...players.map(({ keyId }) => keyId)].flatMap((keyId) => (keyId ? [keyOwner(keyId)] : []));
  return [OPERATOR, ...keys, ...players.map(({ id }) => playerOwner(id))];
}
