import { logFailure } from "../../platform/log.ts";
import { withTimeout } from "../../platform/time.ts";
import { type ExternalId, findExternalIds } from "../../store/external-ids.ts";
import { type IndexEntry, writeIndex } from "../../store/player-index.ts";
import { findWebhooks, isKey, keyOwner, type Owner, type Subscriber } from "../../store/webhooks.ts";
import { Actor } from "../base/actor.ts";
import { Batcher } from "../base/batcher.ts";
import { type Advice, LoadMeter } from "../base/splitting.ts";
import { Backlog } from "./backlog.ts";
import { DEFERRAL_MS, DEFERRED_WRITES, ENTRIES_PER_QUERY, LOOKUPS, WRITES } from "./pacing.ts";

/** A query for the webhooks that these owners had registered by the time `at`. */
export interface SubscriberLookup {
  owners: Owner[];
  at: number;
}

type LookupCall = { owners: Owner[]; playerIds: string[] };

const D1_TIMEOUT_MS = 3000;
const RETRY_MS = 2000;

function inQueries(entries: IndexEntry[]): IndexEntry[][] {
  return Array.from({ length: Math.ceil(entries.length / ENTRIES_PER_QUERY) }, (_, i) =>
    entries.slice(i * ENTRIES_PER_QUERY, (i + 1) * ENTRIES_PER_QUERY),
  );
}

/** Queries D1 in batches on behalf of matches and players. It stores nothing unless it is busy or D1 is failing. */
export class IndexerActor extends Actor {
  private readonly backlog = new Backlog(this.ctx.storage);
  private readonly load = new LoadMeter();
  private readonly writes = new Batcher(WRITES, (calls: IndexEntry[][]) => this.writeOrKeep(calls.flat()));
  private readonly deferredWrites = new Batcher(DEFERRED_WRITES, async (calls: IndexEntry[][]) => {
    const { least, most } = DEFERRAL_MS;
    this.keep(calls.flat(), Math.round(least + Math.random() * (most - least)));
  });
  private readonly lookups = new Batcher(LOOKUPS, (calls: LookupCall[]) =>
    withTimeout(D1_TIMEOUT_MS, this.lookUp(calls)),
  );
  private draining = false;
  /** When the backlog is next due. It is not stored, so a backlog that is found after a restart is due at once. */
  private drainAt = this.backlog.range ? 0 : Number.POSITIVE_INFINITY;

  /** Resolves once the entries are in D1, or are stored here until they can be. Idempotent. */
  async write(entries: IndexEntry[]): Promise<{ advice: Advice }> {
    const advice = this.load.count(Date.now());
    await this.writes.add(entries);
    return { advice };
  }

  /** Like `write`, but D1 gets the entries minutes later, and only each player's newest. */
  async writeLater(entries: IndexEntry[]): Promise<{ advice: Advice }> {
    const advice = this.load.count(Date.now());
    await this.deferredWrites.add(entries);
    return { advice };
  }

  /** A key's subscribers come with the external ids of those of `playerIds` who are that key's players. */
  async subscribers(
    lookups: SubscriberLookup[],
    playerIds: string[] = [],
  ): Promise<{ advice: Advice; subscribers: Subscriber[] }> {
    const advice = this.load.count(Date.now());
    const { byOwner, externalIds } = await this.lookups.add({
      owners: lookups.flatMap(({ owners }) => owners),
      playerIds,
    });
    const found = lookups.flatMap(({ owners, at }) =>
      owners.flatMap((owner) => byOwner.get(owner) ?? []).filter(({ createdAt }) => createdAt <= at),
    );
    const known = playerIds.flatMap((id) => externalIds.get(id) ?? []);
    const subscribers = found.map(({ id, owner, events }) => {
      const own = known
        .filter(({ keyId }) => keyOwner(keyId) === owner)
        .map((each) => [each.playerId, each.externalId]);
      return { id, owner, events, ...(isKey(owner) && { externalIds: Object.fromEntries(own) }) };
    });
    return { advice, subscribers };
  }

  protected onAlarm(): Promise<void> {
    return this.drainIfDue();
  }

  private async lookUp(calls: LookupCall[]) {
    const owners = [...new Set(calls.flatMap((call) => call.owners))];
    const byOwner = Map.groupBy(await findWebhooks(this.env.DB, owners), ({ owner }) => owner);
    const playerIds = calls
      .filter((call) => call.owners.some((owner) => isKey(owner) && byOwner.has(owner)))
      .flatMap((call) => call.playerIds);
    const externalIds =
      playerIds.length > 0 ? await findExternalIds(this.env.DB, playerIds) : new Map<string, ExternalId>();
    return { byOwner, externalIds };
  }

  private async writeOrKeep(entries: IndexEntry[]): Promise<void> {
    this.keep(await this.tryWrite(entries), RETRY_MS);
  }

  /** Stores entries in the backlog, to be written to D1 within `delayMs`. */
  private keep(entries: IndexEntry[], delayMs: number): void {
    for (const batch of inQueries(entries)) this.backlog.add(batch);
    if (entries.length > 0) this.drainBy(Date.now() + delayMs);
    // Alarms can be late, so a busy indexer drains its backlog here too.
    if (Date.now() >= this.drainAt) this.drainIfDue().catch(() => undefined);
  }

  private drainBy(at: number): void {
    this.drainAt = Math.min(this.drainAt, at);
    this.wakeUp.fireBy(this.drainAt);
  }

  /** Returns the entries that it could not write. */
  private async tryWrite(entries: IndexEntry[]): Promise<IndexEntry[]> {
    const batches = inQueries(entries);
    for (const [i, batch] of batches.entries()) {
      try {
        await withTimeout(D1_TIMEOUT_MS, writeIndex(this.env.DB, batch));
      } catch (error) {
        logFailure("error", "index", { entries: batch.length }, error);
        return batches.slice(i).flat();
      }
    }
    return [];
  }

  private async drainIfDue(): Promise<void> {
    const now = Date.now();
    const { range } = this.backlog;
    if (!range) this.drainAt = Number.POSITIVE_INFINITY;
    // While draining, keep an alarm set for soon, in case a crash interrupts it.
    this.wakeUp.fireBy(this.draining || now >= this.drainAt ? now + RETRY_MS : this.drainAt);
    if (!range || this.draining || now < this.drainAt) return;
    [this.draining, this.drainAt] = [true, Number.POSITIVE_INFINITY];
    try {
      if (!(await this.drainUpTo(range.last))) this.drainBy(Date.now() + RETRY_MS);
    } finally {
      this.draining = false;
    }
  }

  /** Returns false if D1 failed. It stops at batch `last`, or a busy indexer would never stop. */
  private async drainUpTo(last: number): Promise<boolean> {
    for (let done = 0; done < last; ) {
      const { entries, upTo } = this.backlog.oldest();
      if ((await this.tryWrite(entries)).length > 0) return false;
      this.backlog.deleteUpTo(upTo);
      done = upTo;
    }
    return true;
  }
}
