import type { Page } from "../api/common.ts";
import { pageOf } from "./pages.ts";

/** `operator`, `key:ID` or `player:ID`. */
export type Owner = string;

/** What a match or tournament stores about a webhook endpoint. */
export interface Subscriber {
  id: string;
  owner: Owner;
  /** The subscribed event types, or null for all. */
  events: string[] | null;
  /** For a key's endpoint: the external ids of that key's players, by player id. */
  externalIds?: Record<string, string>;
}

export const OPERATOR: Owner = "operator";

export function keyOwner(keyId: string): Owner {
  return `key:${keyId}`;
}

export function playerOwner(playerId: string): Owner {
  return `player:${playerId}`;
}

export function isKey(owner: Owner): boolean {
  return owner.startsWith("key:");
}

export function isPlayer(owner: Owner): boolean {
  return owner.startsWith("player:");
}

/**
 * Refuses an owner who already has `max` endpoints. It also refuses one who was revoked or deleted during the request,
 * because the deletion of their endpoints would have missed this one. Idempotent.
 */
export async function registerWebhook(
  db: D1Database,
  { id, owner, events }: Subscriber,
  max: number,
): Promise<"registered" | "full" | "ownerless"> {
  const ownerId = "substr(?1, instr(?1, ':') + 1)";
  const gone = `EXISTS (SELECT 1 FROM api_keys WHERE id = ${ownerId} AND revoked_at IS NOT NULL
                UNION ALL SELECT 1 FROM players WHERE id = ${ownerId} AND name IS NULL)`;
  const [, found] = await db.batch<{ verdict: "registered" | "full" | "ownerless" }>([
    db
      .prepare(
        `INSERT OR IGNORE INTO webhooks (owner, id, events, created_at)
         SELECT ?1, ?2, ?3, ?4 WHERE (SELECT count(*) FROM webhooks WHERE owner = ?1) < ?5 AND NOT ${gone}`,
      )
      .bind(owner, id, events && JSON.stringify(events), Date.now(), max),
    db
      .prepare(
        `SELECT CASE WHEN ${gone} THEN 'ownerless'
         WHEN EXISTS (SELECT 1 FROM webhooks WHERE owner = ?1 AND id = ?2) THEN 'registered' ELSE 'full' END AS verdict`,
      )
      .bind(owner, id),
  ]);
  return found?.results[0]?.verdict ?? "full";
}

/** The ids of an owner's endpoints, oldest first. */
export async function listWebhooks(
  db: D1Database,
  owner: Owner,
  limit: number,
  after: [createdAt: number, id: string] = [0, ""],
): Promise<Page<string>> {
  const { results } = await db
    .prepare(
      `SELECT id, created_at AS createdAt FROM webhooks WHERE owner = ? AND (created_at, id) > (?, ?)
       ORDER BY created_at, id LIMIT ?`,
    )
    .bind(owner, ...after, limit + 1)
    .all<{ id: string; createdAt: number }>();
  return pageOf(
    results,
    limit,
    ({ id }) => id,
    ({ createdAt, id }) => [createdAt, id],
  );
}

export async function unregisterWebhook(db: D1Database, owner: Owner, id: string): Promise<void> {
  await db.prepare("DELETE FROM webhooks WHERE owner = ? AND id = ?").bind(owner, id).run();
}

/** Oldest first. */
export async function findWebhooks(db: D1Database, owners: Owner[]): Promise<RegisteredWebhook[]> {
  const { results } = await db
    .prepare(
      "SELECT id, owner, events, created_at AS createdAt FROM webhooks WHERE owner IN (SELECT value FROM json_each(?)) ORDER BY created_at, id",
    )
    .bind(JSON.stringify(owners))
    .all<Omit<RegisteredWebhook, "events"> & { events: string | null }>();
  return results.map((row) => ({ ...row, events: JSON.parse(row.events ?? "null") }));
}

/** The operator's endpoints and every key's, for an event that concerns the whole server. */
export async function findStudioWebhooks(db: D1Database): Promise<RegisteredWebhook[]> {
  const keys = await db.prepare("SELECT id FROM api_keys WHERE revoked_at IS NULL").raw<[string]>();
  return findWebhooks(db, [OPERATOR, ...keys.map(([id]) => keyOwner(id))]);
}

/**
 * The owners whose endpoints get a match's events: its players, their keys, the key that created it, and the operator.
 */
export function ownersOf(players: { id: string; keyId: string | null }[], maker?: string): Owner[] {
  const keys = [maker, ...players.map(({ keyId }) => keyId)].flatMap((keyId) => (keyId ? [keyOwner(keyId)] : []));
  return [OPERATOR, ...keys, ...players.map(({ id }) => playerOwner(id))];
}

/** A subscriber, and when it was registered. */
export type RegisteredWebhook = Subscriber & { createdAt: number };
