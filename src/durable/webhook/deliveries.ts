import type { Page } from "../../api/common.ts";
import type { Attempt, Delivery } from "../../api/webhooks.ts";
import { iso } from "../../rules/game/schemas.ts";
import { pageOf } from "../../store/pages.ts";
import type { Tables } from "../base/tables.ts";

/** An event as it is sent. The body is stored once, so that every attempt has the same bytes. */
export type WebhookMessage = { id: string; type: string; body: string };

export type DeliveryRow = WebhookMessage & {
  n: number;
  status: Delivery["status"];
  createdAt: number;
  /** Null unless pending. */
  dueAt: number | null;
  firstAttemptAt: number | null;
  attemptCount: number;
  attempts: string;
};

export const DELIVERIES_TABLE = `
  CREATE TABLE deliveries (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, type TEXT NOT NULL, body TEXT NOT NULL,
    status TEXT NOT NULL, createdAt INTEGER NOT NULL, dueAt INTEGER, firstAttemptAt INTEGER,
    attemptCount INTEGER NOT NULL DEFAULT 0, attempts TEXT NOT NULL DEFAULT '[]'
  );
  CREATE INDEX pending ON deliveries (dueAt) WHERE dueAt IS NOT NULL;`;

const ATTEMPTS_KEPT = 20;

/** `opensAt` is the earliest that its endpoint sends anything, or null if it is not sending. */
export function deliveryView(row: DeliveryRow, opensAt: number | null): Delivery {
  const { id, type, status, createdAt, dueAt, attemptCount, attempts } = row;
  const nextAttemptAt = dueAt === null || opensAt === null ? null : iso(Math.max(dueAt, opensAt));
  return { id, type, status, createdAt: iso(createdAt), nextAttemptAt, attemptCount, attempts: JSON.parse(attempts) };
}

/** One endpoint's queue, and its record of what was tried. */
export class Deliveries {
  private pending: number | undefined;

  constructor(private readonly tables: Tables) {}

  get backlog(): number {
    this.pending ??= this.tables.query<{ count: number }>(
      "SELECT count(*) AS count FROM deliveries WHERE dueAt IS NOT NULL",
    )[0]?.count;
    return this.pending ?? 0;
  }

  find(id: string): DeliveryRow | undefined {
    return this.tables.query<DeliveryRow>("SELECT * FROM deliveries WHERE id = ?", id)[0];
  }

  /** A repeat is ignored. */
  add({ id, type, body }: WebhookMessage, now: number): void {
    if (this.find(id)) return;
    this.pending = this.backlog + 1;
    this.tables.write(
      "INSERT INTO deliveries (id, type, body, status, createdAt, dueAt) VALUES (?, ?, ?, 'pending', ?, ?)",
      id,
      type,
      body,
      now,
      now,
    );
  }

  /** Gives up the oldest until at most `most` are pending, and says how many that was. */
  trim(most: number): number {
    const excess = Math.max(0, this.backlog - most);
    if (excess === 0) return 0;
    const oldest = "SELECT n FROM deliveries WHERE dueAt IS NOT NULL ORDER BY n LIMIT ?";
    this.tables.write(`UPDATE deliveries SET status = 'dropped', dueAt = NULL WHERE n IN (${oldest})`, excess);
    this.pending = most;
    return excess;
  }

  /** The soonest due first. */
  upcoming(count: number): (DeliveryRow & { dueAt: number })[] {
    return this.tables.query("SELECT * FROM deliveries WHERE dueAt IS NOT NULL ORDER BY dueAt, n LIMIT ?", count);
  }

  /** `dueAt` is null unless the status is pending. */
  update(row: DeliveryRow, change: Pick<DeliveryRow, "status" | "dueAt" | "firstAttemptAt">, attempt?: Attempt): void {
    const attempts = attempt
      ? JSON.stringify([...JSON.parse(row.attempts), attempt].slice(-ATTEMPTS_KEPT))
      : row.attempts;
    this.pending = this.backlog + Number(change.dueAt !== null) - Number(row.dueAt !== null);
    this.tables.write(
      "UPDATE deliveries SET status = ?, dueAt = ?, firstAttemptAt = ?, attemptCount = ?, attempts = ? WHERE n = ?",
      ...[
        change.status,
        change.dueAt,
        change.firstAttemptAt,
        row.attemptCount + Number(attempt !== undefined),
        attempts,
        row.n,
      ],
    );
  }

  /** Makes everything pending due now, with its patience renewed. */
  retryAllNow(now: number): void {
    this.tables.write(
      "UPDATE deliveries SET dueAt = ?, firstAttemptAt = NULL WHERE firstAttemptAt IS NOT NULL AND dueAt IS NOT NULL",
      now,
    );
  }

  /** Forgets what is settled and either older than `before` or not among the `latest`. Says whether any record is left. */
  sweep(before: number, latest: number): boolean {
    const stale = "createdAt < ? OR n <= (SELECT max(n) FROM deliveries) - ?";
    this.tables.query(`DELETE FROM deliveries WHERE dueAt IS NULL AND (${stale})`, before, latest);
    return this.tables.query("SELECT 1 FROM deliveries WHERE dueAt IS NULL LIMIT 1").length > 0;
  }

  page(opensAt: number | null, limit: number, status: string | null, before = Number.MAX_SAFE_INTEGER): Page<Delivery> {
    const query = "SELECT * FROM deliveries WHERE n < ? AND status = coalesce(?, status) ORDER BY n DESC LIMIT ?";
    const rows = this.tables.query<DeliveryRow>(query, before, status, limit + 1);
    return pageOf(
      rows,
      limit,
      (row) => deliveryView(row, opensAt),
      ({ n }) => [n],
    );
  }
}
