import type { Page } from "../../api/common.ts";
import type { Grant } from "../../api/inventory.ts";
import { pageOf } from "../../store/pages.ts";
import type { Tables } from "../base/tables.ts";

/** `name` stands for the caller and their Idempotency-Key, and is null for a request without one. */
export const GRANTS_TABLE =
  "CREATE TABLE grants (number INTEGER PRIMARY KEY, name TEXT UNIQUE, requestHash TEXT NOT NULL, body TEXT NOT NULL)";

/** Every grant and revocation that a player has had. Rows are never changed, and go only with the account. */
export class GrantLedger {
  constructor(private readonly tables: Tables) {}

  get length(): number {
    return this.tables.query<{ last: number | null }>("SELECT max(number) AS last FROM grants")[0]?.last ?? 0;
  }

  find(name: string): { grant: Grant; requestHash: string } | undefined {
    const select = "SELECT body, requestHash FROM grants WHERE name = ?";
    const [row] = this.tables.query<{ body: string; requestHash: string }>(select, name);
    return row && { grant: JSON.parse(row.body), requestHash: row.requestHash };
  }

  add(grant: Grant, name: string | null, requestHash: string): void {
    this.tables.write("INSERT INTO grants VALUES (?, ?, ?, ?)", grant.number, name, requestHash, JSON.stringify(grant));
  }

  /** Newest first. */
  page(limit: number, before = Number.MAX_SAFE_INTEGER): Page<Grant> {
    const select = "SELECT number, body FROM grants WHERE number < ? ORDER BY number DESC LIMIT ?";
    return pageOf(
      this.tables.query<{ number: number; body: string }>(select, before, limit + 1),
      limit,
      ({ body }) => JSON.parse(body) as Grant,
      ({ number }) => [number],
    );
  }
}
