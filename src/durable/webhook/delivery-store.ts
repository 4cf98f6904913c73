import type { Delivery } from "../../api/webhooks.ts";
import type { Tables } from "../base/tables.ts";
import { type DeliveryChange, type DeliveryState, isPending, type StoredDelivery } from "./delivery.ts";

/** A group takes no more deliveries once it has this many, or this much in bodies. Each change rewrites all of it. */
const GROUP = { deliveries: 32, characters: 24_000 };
const GROUPS_PER_READ = 16;

/** Consecutive deliveries in one row. `n` is the number of the first that it was given. */
interface Group {
  n: number;
  deliveries: StoredDelivery[];
}

type GroupRow = { n: number; deliveries: string; bodies: string };

/** Which deliveries to list. */
export interface DeliveryFilter {
  status: Delivery["status"] | null;
  /** The oldest and the newest `createdAt` that can be wanted. */
  from: number;
  to: number;
  includes(delivery: DeliveryState): boolean;
}

const statesOf = ({ deliveries }: Pick<GroupRow, "deliveries">): DeliveryState[] => JSON.parse(deliveries);
const earliest = (times: number[]) => (times.length > 0 ? Math.min(...times) : null);

/** The text that a group's `deliveries` column contains if one of them has this value. */
const fieldText = (name: keyof DeliveryState, value: string) => `"${name}":${JSON.stringify(value)}`;

function hasRoom({ deliveries }: Group, { body }: StoredDelivery): boolean {
  const characters = deliveries.reduce((sum, each) => sum + each.body.length, body.length);
  return deliveries.length < GROUP.deliveries && characters <= GROUP.characters;
}

/**
 * One lane's deliveries on disk. Cloudflare bills each row and index entry that is written or deleted, so a row holds a
 * group of deliveries, and the only index covers the groups that have one pending.
 */
export class DeliveryStore {
  private pending: number | undefined;

  constructor(private readonly tables: Tables) {}

  get backlog(): number {
    this.pending ??=
      this.tables.query<{ count: number | null }>(
        "SELECT sum(pending) AS count FROM delivery_groups WHERE dueAt IS NOT NULL",
      )[0]?.count ?? 0;
    return this.pending;
  }

  newest(): DeliveryState | undefined {
    return this.lastGroup()?.deliveries.at(-1);
  }

  /** Scans every group, so it is only for an owner's requests. */
  find(id: string): DeliveryState | undefined {
    const [row] = this.tables.query<Pick<GroupRow, "deliveries">>(
      "SELECT deliveries FROM delivery_groups WHERE instr(deliveries, ?) ORDER BY n DESC LIMIT 1",
      fieldText("id", id),
    );
    return row && statesOf(row).find((each) => each.id === id);
  }

  /** The ids of the deliveries made since that time, and of a few before. */
  idsSince(time: number): string[] {
    const first = "SELECT n FROM delivery_groups WHERE createdAt < ? ORDER BY n DESC LIMIT 1";
    return this.tables
      .query<Pick<GroupRow, "deliveries">>(
        `SELECT deliveries FROM delivery_groups WHERE n >= coalesce((${first}), 0)`,
        time,
      )
      .flatMap((row) => statesOf(row).map(({ id }) => id));
  }

  /** Up to `limit` deliveries, newest first. */
  list({ status, from, to, includes }: DeliveryFilter, limit: number): DeliveryState[] {
    const found: DeliveryState[] = [];
    for (let before = Number.MAX_SAFE_INTEGER; found.length < limit; ) {
      const rows = this.tables.query<Omit<GroupRow, "bodies">>(
        `SELECT n, deliveries FROM delivery_groups WHERE n < ? AND createdAt <= ? AND instr(deliveries, ?)
         ORDER BY n DESC LIMIT ${GROUPS_PER_READ}`,
        before,
        to,
        status ? fieldText("status", status) : "[",
      );
      const deliveries = rows.flatMap((row) => statesOf(row).reverse());
      const recent = deliveries.filter(({ createdAt }) => createdAt >= from);
      found.push(...recent.filter((each) => each.status === (status ?? each.status) && includes(each)));
      if (rows.length < GROUPS_PER_READ || recent.length < deliveries.length) break;
      before = rows.at(-1)?.n ?? 0;
    }
    return found.slice(0, limit);
  }

  /** Up to `count` deliveries that are due and not in `skipped`. If there are fewer, `nextAt` is when the next is due. */
  due(now: number, count: number, skipped: Set<number>): { due: StoredDelivery[]; nextAt: number } {
    const due: StoredDelivery[] = [];
    let nextAt = Number.POSITIVE_INFINITY;
    if (this.backlog === 0) return { due, nextAt };
    const rows = this.tables.query<{ n: number; dueAt: number }>(
      "SELECT n, dueAt FROM delivery_groups WHERE dueAt IS NOT NULL ORDER BY dueAt, n LIMIT ?",
      count + skipped.size,
    );
    for (const { n, dueAt } of rows) {
      if (due.length >= count) break;
      if (dueAt > now) return { due, nextAt: Math.min(nextAt, dueAt) };
      for (const delivery of this.groupOf(n)?.deliveries ?? []) {
        if (delivery.dueAt === null || skipped.has(delivery.n)) continue;
        if (delivery.dueAt <= now) due.push(delivery);
        else nextAt = Math.min(nextAt, delivery.dueAt);
      }
    }
    return { due: due.slice(0, count), nextAt };
  }

  /** They must be newer than any that it has. */
  append(deliveries: StoredDelivery[]): void {
    const last = this.lastGroup();
    const changed = new Set<Group>();
    let group = last;
    for (const delivery of deliveries) {
      if (!group || !hasRoom(group, delivery)) group = { n: delivery.n, deliveries: [] };
      group.deliveries.push(delivery);
      changed.add(group);
    }
    const pending = this.backlog + deliveries.filter(isPending).length;
    for (const each of changed) this.write(each);
    this.pending = pending;
  }

  /** Passes over any that have been swept. */
  update(deliveries: DeliveryState[], change: DeliveryChange): void {
    const left = new Map(deliveries.map(({ n, id }) => [n, id]));
    // Each group is written once, however many of them it holds.
    for (const n of left.keys()) {
      this.rewrite(n, (each) =>
        left.get(each.n) === each.id && left.delete(each.n) ? { ...each, ...change(each) } : each,
      );
    }
  }

  /** Makes every pending delivery that has been attempted due now, with a new 72 hours of retries. */
  retryAll(now: number): void {
    for (const n of this.groupsWhere("dueAt IS NOT NULL")) {
      this.rewrite(n, (each) =>
        isPending(each) && each.firstAttemptAt !== null ? { ...each, dueAt: now, firstAttemptAt: null } : each,
      );
    }
  }

  /** Drops the oldest until at most `most` are pending, and returns how many it dropped. */
  trim(most: number): number {
    const excess = this.backlog - most;
    if (excess <= 0) return 0;
    let left = excess;
    const oldest = "SELECT n FROM delivery_groups WHERE dueAt IS NOT NULL ORDER BY n LIMIT ?";
    for (const { n } of this.tables.query<{ n: number }>(oldest, excess)) {
      if (left <= 0) break;
      this.rewrite(n, (each) => (isPending(each) && left-- > 0 ? { ...each, status: "dropped", dueAt: null } : each));
    }
    return excess;
  }

  /** When the oldest delivery that is no longer pending was queued. Infinity if there is none. */
  oldestSettledAt(): number {
    const [row] = this.tables.query<{ at: number }>(
      "SELECT oldestSettledAt AS at FROM delivery_groups WHERE oldestSettledAt IS NOT NULL ORDER BY n LIMIT 1",
    );
    return row?.at ?? Number.POSITIVE_INFINITY;
  }

  /** Deletes the deliveries that are no longer pending and were queued by that time. */
  sweepQueuedBy(time: number): void {
    for (const n of this.groupsWhere("oldestSettledAt <= ?", time)) {
      this.rewrite(n, (each) => (isPending(each) || each.createdAt > time ? each : null));
    }
  }

  /** Deletes the deliveries that are no longer pending from the groups that lie wholly before that number. */
  sweepBefore(number: number): void {
    for (const n of this.groupsWhere("n <= ? AND oldestSettledAt IS NOT NULL", number - GROUP.deliveries)) {
      this.rewrite(n, (each) => (isPending(each) ? each : null));
    }
  }

  clear(): void {
    this.tables.query("DELETE FROM delivery_groups");
    this.pending = 0;
  }

  private groupsWhere(condition: string, ...values: number[]): number[] {
    return this.tables
      .query<{ n: number }>(`SELECT n FROM delivery_groups WHERE ${condition}`, ...values)
      .map(({ n }) => n);
  }

  private lastGroup(): Group | undefined {
    return this.groupOf(Number.MAX_SAFE_INTEGER);
  }

  private groupOf(n: number): Group | undefined {
    const [row] = this.tables.query<GroupRow>(
      "SELECT n, deliveries, bodies FROM delivery_groups WHERE n <= ? ORDER BY n DESC LIMIT 1",
      n,
    );
    if (!row) return undefined;
    const bodies = row.bodies.split("\n");
    return { n: row.n, deliveries: statesOf(row).map((state, i) => ({ ...state, body: bodies[i] ?? "" })) };
  }

  /** Edits the group that holds delivery `n`. `edit` returns a delivery itself to keep it, and null to delete it. */
  private rewrite(n: number, edit: (delivery: StoredDelivery) => StoredDelivery | null): void {
    const group = this.groupOf(n);
    const edited = group?.deliveries.map(edit) ?? [];
    if (!group || edited.every((each, i) => each === group.deliveries[i])) return;
    const deliveries = edited.filter((each) => each !== null);
    const pending = this.backlog + deliveries.filter(isPending).length - group.deliveries.filter(isPending).length;
    if (deliveries.length > 0) this.write({ n: group.n, deliveries });
    else this.tables.write("DELETE FROM delivery_groups WHERE n = ?", group.n);
    this.pending = pending;
  }

  private write({ n, deliveries }: Group): void {
    const dueTimes = deliveries.flatMap(({ dueAt }) => dueAt ?? []);
    this.tables.write(
      "INSERT OR REPLACE INTO delivery_groups VALUES (?, ?, ?, ?, ?, ?, ?)",
      n,
      earliest(deliveries.map(({ createdAt }) => createdAt)),
      dueTimes.length,
      earliest(dueTimes),
      earliest(deliveries.filter((each) => !isPending(each)).map(({ createdAt }) => createdAt)),
      JSON.stringify(deliveries.map(({ body: _, ...state }) => state)),
      deliveries.map(({ body }) => body).join("\n"),
    );
  }
}
