import type { Page } from "../api/common.ts";
import type { ApiKey, KeyRequest, Scope } from "../api/keys.ts";
import { iso } from "../rules/game/schemas.ts";
import { pageOf } from "./pages.ts";

interface KeyRow {
  id: string;
  name: string;
  scopes: string;
  requestHash: string;
  createdAt: number;
  lastUsedAt: number | null;
  revokedAt: number | null;
}

const KEY =
  "id, name, scopes, request_hash AS requestHash, created_at AS createdAt, last_used_at AS lastUsedAt, revoked_at AS revokedAt";
const LAST_USED_PRECISION_MS = 60_000;

function keyFrom({ id, name, scopes, createdAt, lastUsedAt, revokedAt }: KeyRow): ApiKey {
  const time = (ms: number | null) => (ms === null ? null : iso(ms));
  return {
    id,
    name,
    scopes: JSON.parse(scopes) as Scope[],
    createdAt: iso(createdAt),
    lastUsedAt: time(lastUsedAt),
    revokedAt: time(revokedAt),
  };
}

/** Idempotent. Returns the stored key, and the hash of the request that first created it. */
export async function createKey(
  db: D1Database,
  id: string,
  { name, scopes }: KeyRequest,
  hashes: { secret: string; request: string },
): Promise<[ApiKey, string]> {
  const row = await db
    .prepare(
      `INSERT INTO api_keys (id, name, scopes, secret_hash, request_hash, created_at) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET id = id RETURNING ${KEY}`,
    )
    .bind(id, name, JSON.stringify([...new Set(scopes)]), hashes.secret, hashes.request, Date.now())
    .first<KeyRow>();
  return [keyFrom(row as KeyRow), (row as KeyRow).requestHash];
}

/** Looks up a key and records its use. It always reads the primary, so that a revocation takes effect immediately. */
export async function useKey(db: D1Database, id: string, secretHash: string): Promise<ApiKey | null> {
  const now = Date.now();
  const row = await db
    .prepare(
      `SELECT ${KEY} FROM api_keys WHERE id = ?1 AND revoked_at IS NULL
       AND (secret_hash = ?2 OR (old_secret_hash = ?2 AND old_secret_until > ?3))`,
    )
    .bind(id, secretHash, now)
    .first<KeyRow>();
  if (row && now - (row.lastUsedAt ?? 0) >= LAST_USED_PRECISION_MS) {
    await db.prepare("UPDATE api_keys SET last_used_at = ? WHERE id = ?").bind(now, id).run();
  }
  return row && keyFrom(row);
}

export async function listKeys(
  db: D1Database,
  limit: number,
  after: [createdAt: number, id: string] = [0, ""],
): Promise<Page<ApiKey>> {
  const { results } = await db
    .prepare(`SELECT ${KEY} FROM api_keys WHERE (created_at, id) > (?, ?) ORDER BY created_at, id LIMIT ?`)
    .bind(...after, limit + 1)
    .all<KeyRow>();
  return pageOf(results, limit, keyFrom, (row) => [row.createdAt, row.id]);
}

/** Idempotent for the same new secret. */
export async function rotateKey(
  db: D1Database,
  id: string,
  secretHash: string,
  oldUntil: number,
): Promise<ApiKey | null> {
  const [, found] = await db.batch<KeyRow>([
    db
      .prepare(
        `UPDATE api_keys SET old_secret_hash = secret_hash, old_secret_until = ?3, secret_hash = ?2
         WHERE id = ?1 AND secret_hash <> ?2 AND revoked_at IS NULL`,
      )
      .bind(id, secretHash, oldUntil),
    db.prepare(`SELECT ${KEY} FROM api_keys WHERE id = ? AND revoked_at IS NULL`).bind(id),
  ]);
  return found?.results[0] ? keyFrom(found.results[0]) : null;
}

export async function revokeKey(db: D1Database, id: string): Promise<ApiKey | null> {
  const row = await db
    .prepare(`UPDATE api_keys SET revoked_at = coalesce(revoked_at, ?) WHERE id = ? RETURNING ${KEY}`)
    .bind(Date.now(), id)
    .first<KeyRow>();
  return row && keyFrom(row);
}
