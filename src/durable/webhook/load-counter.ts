import { type Load, SYNC_INTERVAL_MS } from "./capacity.ts";
import type { PostResult } from "./post.ts";

const NOTHING = { events: 0, requests: 0, failures: 0, requestMs: 0 };

/** Counts one lane's work between two syncs. It is kept in memory: a lane that slept was not busy. */
export class LoadCounter {
  private counts = { ...NOTHING };
  private since = Date.now();

  countEvents(count: number): void {
    this.counts.events += count;
  }

  countRequest({ succeeded, tookMs }: PostResult): void {
    this.counts.requests++;
    this.counts.failures += Number(!succeeded);
    this.counts.requestMs += tookMs;
  }

  /** Returns the load since the last call. A short burst is averaged over a whole interval. */
  take(now: number): Load {
    const { events, ...requests } = this.counts;
    const eventsPerSecond = (events * 1000) / Math.max(SYNC_INTERVAL_MS, now - this.since);
    [this.counts, this.since] = [{ ...NOTHING }, now];
    return { eventsPerSecond, ...requests };
  }
}
