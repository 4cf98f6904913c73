import { AUDIT_KEPT_DAYS, type AuditEntry } from "../api/audit.ts";
import type { Page } from "../api/common.ts";
import { iso } from "../rules/game/schemas.ts";
import { pageOf } from "./pages.ts";
import type { Owner } from "./webhooks.ts";

const KEPT_MS = AUDIT_KEPT_DAYS * 86_400_000;

/** Each new entry also deletes a few that are too old. */
export async function addAuditEntry(db: D1Database, entry: Omit<AuditEntry, "at">, at: number): Promise<void> {
  const { id, by, action, method, path, status } = entry;
  await db.batch([
    db.prepare("INSERT INTO audit VALUES (?, ?, ?, ?, ?, ?, ?)").bind(at, id, by, action, method, path, status),
    db
      .prepare("DELETE FROM audit WHERE (at, id) IN (SELECT at, id FROM audit WHERE at < ? ORDER BY at LIMIT 100)")
      .bind(at - KEPT_MS),
  ]);
}

/** Newest first: one caller's entries, or with null everyone's. */
export async function listAudit(
  db: D1Database,
  caller: Owner | null,
  limit: number,
  before: [at: number, id: string] = [Number.MAX_SAFE_INTEGER, ""],
): Promise<Page<AuditEntry>> {
  const { results } = await db
    .prepare(
      `SELECT id, at, caller AS "by", action, method, path, status FROM audit
       WHERE (at, id) < (?, ?) ${caller ? "AND caller = ?" : ""} ORDER BY at DESC, id DESC LIMIT ?`,
    )
    .bind(...before, ...(caller ? [caller] : []), limit + 1)
    .all<Omit<AuditEntry, "at"> & { at: number }>();
  return pageOf(
    results,
    limit,
    (row) => ({ ...row, at: iso(row.at) }),
    ({ at, id }) => [at, id],
  );
}
