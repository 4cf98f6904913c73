import { logFailure } from "../../platform/log.ts";
import { withTimeout } from "../../platform/time.ts";
import { type IndexEntry, writeIndex } from "../../store/player-index.ts";
import { findWebhooks, type Owner, type RegisteredWebhook, type Subscriber } from "../../store/webhooks.ts";
import { Actor } from "../base/actor.ts";
import { Batcher } from "../base/batcher.ts";
import { type Advice, LoadMeter } from "../base/splitting.ts";
import { Tables } from "../base/tables.ts";
import { LOOKUPS, WRITES } from "./pacing.ts";

/** A query for the webhooks that these owners had registered by the time `at`. */
export interface SubscriberLookup {
  owners: Owner[];
  at: number;
}

/** Keeps the JSON of one query under D1's 2 MB. */
const ENTRIES_PER_QUERY = 800;
const D1_TIMEOUT_MS = 3000;
const RETRY_MS = 2000;
/** At one batch a second, this lasts over a day. When the backlog is full, callers keep their entries and retry. */
const MAX_BACKLOG_BATCHES = 100_000;

const FORMATS = ["CREATE TABLE backlog (n INTEGER PRIMARY KEY, body TEXT NOT NULL)"];

/** Batches D1 writes and webhook lookups for matches and players. It stores nothing unless D1 is failing. */
export class IndexerActor extends Actor {
  private readonly tables = new Tables(this.ctx.storage, FORMATS);
  private readonly load = new LoadMeter();
  private readonly writes = new Batcher(WRITES, (calls: IndexEntry[][]) => this.writeOrQueue(calls.flat()));
  private readonly lookups = new Batcher(LOOKUPS, (calls: Owner[][]) => this.findByOwner(calls.flat()));
  private retrying = false;
  private retryAt = 0;

  /** Resolves once the entries are in D1, or are stored here until they can be. Idempotent. */
  async write(entries: IndexEntry[]): Promise<{ advice: Advice }> {
    const advice = this.load.count(Date.now());
    await this.writes.add(entries);
    return { advice };
  }

  async subscribers(lookups: SubscriberLookup[]): Promise<{ advice: Advice; subscribers: Subscriber[] }> {
    const advice = this.load.count(Date.now());
    const byOwner = await this.lookups.add(lookups.flatMap(({ owners }) => owners));
    const found = lookups.flatMap(({ owners, at }) =>
      owners.flatMap((owner) => byOwner.get(owner) ?? []).filter(({ createdAt }) => createdAt <= at),
    );
    return { advice, subscribers: found.map(({ id, owner, events }) => ({ id, owner, events })) };
  }

  protected onAlarm(): Promise<void> {
    return this.retryBacklog();
  }

  private async findByOwner(owners: Owner[]): Promise<Map<Owner, RegisteredWebhook[]>> {
    const found = await withTimeout(D1_TIMEOUT_MS, findWebhooks(this.env.DB, [...new Set(owners)]));
    return Map.groupBy(found, ({ owner }) => owner);
  }

  private async writeOrQueue(entries: IndexEntry[]): Promise<void> {
    for (let from = 0; from < entries.length; from += ENTRIES_PER_QUERY) {
      const batch = entries.slice(from, from + ENTRIES_PER_QUERY);
      if (await this.tryWrite(batch)) continue;
      const [{ size } = { size: 0 }] = this.tables.query<{ size: number }>(
        "SELECT (SELECT max(n) FROM backlog) - (SELECT min(n) FROM backlog) AS size",
      );
      if (size >= MAX_BACKLOG_BATCHES) throw new Error("The backlog for D1 is full");
      this.tables.write("INSERT INTO backlog (body) VALUES (?)", JSON.stringify(batch));
      this.retryAt = Date.now() + RETRY_MS;
      this.wakeUp.fireBy(this.retryAt);
    }
    // Alarms can be late, so a busy indexer retries its backlog here too.
    if (Date.now() >= this.retryAt) this.retryBacklog().catch(() => undefined);
  }

  private async tryWrite(entries: IndexEntry[]): Promise<boolean> {
    try {
      await withTimeout(D1_TIMEOUT_MS, writeIndex(this.env.DB, entries));
      return true;
    } catch (error) {
      logFailure("error", "index", { entries: entries.length }, error);
      return false;
    }
  }

  private oldestBatch(): { n: number; body: string } | undefined {
    return this.tables.query<{ n: number; body: string }>("SELECT n, body FROM backlog ORDER BY n LIMIT 1")[0];
  }

  private async retryBacklog(): Promise<void> {
    if (!this.oldestBatch()) return;
    this.retryAt = Date.now() + RETRY_MS;
    this.wakeUp.fireBy(this.retryAt);
    if (this.retrying) return;
    this.retrying = true;
    try {
      for (let row = this.oldestBatch(); row && (await this.tryWrite(JSON.parse(row.body))); row = this.oldestBatch()) {
        this.tables.write("DELETE FROM backlog WHERE n = ?", row.n);
      }
    } finally {
      this.retrying = false;
    }
  }
}
