import type { Pacing } from "../base/batcher.ts";

/** The busier an indexer is, the longer it lets a batch fill, so that D1 gets about one query a second from it. */
export const WRITES: Pacing = { maxItems: 400, pauseMs: (size) => Math.min(1000, 20 * size) };
export const LOOKUPS: Pacing = { maxItems: 1000, pauseMs: (size) => Math.min(500, 50 * size) };
