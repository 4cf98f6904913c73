// The rate of matches at which each shared part reaches one of Cloudflare's published limits.
import { LOOKUPS, WRITES } from "../../dist/durable/indexer/pacing.js";
import { maxEventsPerSecond } from "../../dist/durable/webhook/capacity.js";
import { RECEIVER_MS } from "../cost/meter.js";
import { indexerRates, lobbyRates } from "./splitting.js";

export const OBJECT_REQUESTS_PER_SECOND = 1000;
export const D1_BYTES = 10e9;

/**
 * D1 runs one query at a time. A query takes `readMs` or `writeMs` plus the time for its rows, which is taken to be
 * `slowdown` times what was measured here. `publicReadShare` of its time is left for rankings, profiles and sign-ups.
 */
export const ASSUMED = { matchSeconds: 45, readMs: 1, writeMs: 5, slowdown: 1, publicReadShare: 0.2 };

export const playersAt = (matchesPerSecond) => 2 * ASSUMED.matchSeconds * matchesPerSecond;

/** The highest rate, to within 3%, at which `load(rate)` is at most 1. */
function highestRate(load) {
  let [low, high] = [0, 1000];
  while (load(high) <= 1) [low, high] = [high, 2 * high];
  while (high - low > 0.03 * high) {
    const middle = (low + high) / 2;
    if (load(middle) <= 1) low = middle;
    else high = middle;
  }
  return low;
}

/** Queries a second from an indexer whose batches are as full as they get. */
const queriesOf = ({ maxItems, pauseMs }, calls) => Math.max(1000 / pauseMs(maxItems), calls / maxItems);

/** The share of D1's time that this rate of matches takes. */
export function d1Load({ indexerWrites, indexerLookups, d1Ms }, matchesPerSecond) {
  const calls = indexerWrites + indexerLookups;
  const queryMs = indexerRates(calls * matchesPerSecond).map(
    (rate) =>
      ASSUMED.writeMs * queriesOf(WRITES, (rate * indexerWrites) / calls) +
      ASSUMED.readMs * queriesOf(LOOKUPS, (rate * indexerLookups) / calls),
  );
  const rowMs = ASSUMED.slowdown * d1Ms * matchesPerSecond;
  return queryMs.reduce((total, ms) => total + ms, rowMs) / 1000;
}

/** `perMatch` has what one match was counted to cost each part. Returns matches a second, by part. */
export function ceilingsFor(perMatch) {
  const { lobbyCalls, indexerWrites, indexerLookups, webhookEvents } = perMatch;
  const busiest = (rates) => Math.max(...rates) / OBJECT_REQUESTS_PER_SECOND;
  return {
    D1: highestRate((rate) => d1Load(perMatch, rate) / (1 - ASSUMED.publicReadShare)),
    "one region's lobbies": highestRate((rate) => busiest(lobbyRates(lobbyCalls * rate))),
    "one region's indexers": highestRate((rate) => busiest(indexerRates((indexerWrites + indexerLookups) * rate))),
    "one webhook": maxEventsPerSecond(RECEIVER_MS) / webhookEvents,
  };
}
