import type { Pacing } from "../base/batcher.ts";

/** The busier an indexer is, the longer it lets a batch fill, so that D1 gets about one query a second from it. */
export const WRITES: Pacing = { maxItems: 400, pauseMs: (size) => Math.min(1000, 20 * size) };
export const LOOKUPS: Pacing = { maxItems: 1000, pauseMs: (size) => Math.min(500, 50 * size) };
/** Deferred ratings go to the indexer's own storage, in batches because it is billed by the row. */
export const DEFERRED_WRITES: Pacing = { maxItems: 800, pauseMs: () => 1000 };

/** Keeps the JSON of one query under D1's 2 MB. */
export const ENTRIES_PER_QUERY = 800;
/** How long deferred ratings wait. Each wait is drawn at random, so that the indexers do not all write together. */
export const DEFERRAL_MS = { least: 240_000, most: 300_000 };
