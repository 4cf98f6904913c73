import type { Pacing } from "../base/batcher.ts";

/** The busier an indexer is, the longer it waits between batches, down to one write to D1 a second. */
export const WRITES: Pacing = { maxItems: 400, pauseMs: (size) => Math.min(1000, 20 * size) };
export const LOOKUPS: Pacing = { maxItems: 1000, pauseMs: (size) => Math.min(500, 50 * size) };
