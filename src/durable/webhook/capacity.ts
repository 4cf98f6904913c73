// How many lanes an endpoint gets, and what they can carry. A lane is one Durable Object, and the first is the main one.
import { SPLIT_ABOVE } from "../base/splitting.ts";

/** Cloudflare queues a seventh connection that is waiting for headers. */
export const CONNECTIONS_PER_LANE = 6;
/** Lanes are added to keep this many of a lane's connections busy on average. The rest absorb bursts and retries. */
export const BUSY_CONNECTIONS_PER_LANE = 4;
/** Events a second that a lane is meant to take in. At worst each comes in a call of its own. */
export const EVENTS_PER_LANE: number = SPLIT_ABOVE;
/** A power of two. Listing deliveries calls every lane, and a request may make 10,000 calls. */
export const MAX_LANES = 4096;
/** A receiver that is slower than this on average, or fails more often, gets no more connections to keep up with. */
export const HEALTHY_RECEIVER = { maxMs: 500, maxFailureRate: 0.1 };
/** The main object calls the other lanes at most this often on average, apart from its owner's changes. */
export const SYNC_CALLS_PER_SECOND = 250;
export const SYNC_INTERVAL_MS = 5000;
export const MERGE_AFTER_MS = 60_000;

/** What one lane, or all of them, did since they were last asked. */
export interface Load {
  eventsPerSecond: number;
  requests: number;
  failures: number;
  /** The time that those requests took, added up. */
  requestMs: number;
}

/** What is remembered from one decision to the next. */
export interface Sizing {
  /** The receiver's mean time when it was last healthy. */
  receiverMs: number;
  /** When the endpoint last needed its lanes. */
  busyAt: number;
}

export function totalLoad(loads: Load[]): Load {
  const sum = (field: keyof Load) => loads.reduce((total, load) => total + load[field], 0);
  return {
    eventsPerSecond: sum("eventsPerSecond"),
    requests: sum("requests"),
    failures: sum("failures"),
    requestMs: sum("requestMs"),
  };
}

/** The most events a second that one endpoint can deliver, if its receiver is healthy and takes `receiverMs`. */
export function maxEventsPerSecond(receiverMs: number, batchSize = 1): number {
  return MAX_LANES * Math.min(EVENTS_PER_LANE, (CONNECTIONS_PER_LANE * batchSize * 1000) / receiverMs);
}

/** The least time between two syncs of that many lanes. */
export function syncSpacingMs(lanes: number): number {
  return Math.ceil((lanes * 1000) / SYNC_CALLS_PER_SECOND);
}

function roundUp(lanes: number): number {
  return Math.min(MAX_LANES, 2 ** Math.ceil(Math.log2(Math.max(1, lanes))));
}

/**
 * The number of lanes to have next. It is always a power of two.
 *
 * Taking events in needs lanes whatever the receiver does, and gets them at once. Sending them gets more lanes only
 * while the receiver is healthy, and at most twice as many each time, so that one that slows under load stops the growth.
 */
export function resize(
  { lanes, batchSize = 1 }: { lanes: number; batchSize?: number },
  before: Sizing,
  { eventsPerSecond, requests, failures, requestMs }: Load,
  now: number,
): Sizing & { lanes: number } {
  const { maxMs, maxFailureRate } = HEALTHY_RECEIVER;
  const isHealthy = requests > 0 && requestMs <= maxMs * requests && failures <= maxFailureRate * requests;
  const receiverMs = isHealthy ? requestMs / requests : before.receiverMs;
  const toTakeIn = eventsPerSecond / EVENTS_PER_LANE;
  const toSend = ((eventsPerSecond / batchSize) * receiverMs) / 1000 / BUSY_CONNECTIONS_PER_LANE;
  const needed = Math.max(toTakeIn, toSend);
  if (needed > lanes / 4) {
    const grown = roundUp(Math.max(lanes, toTakeIn, isHealthy ? Math.min(toSend, 2 * lanes) : 0));
    return { lanes: grown, receiverMs, busyAt: now };
  }
  if (now - before.busyAt < MERGE_AFTER_MS) return { lanes, receiverMs, busyAt: before.busyAt };
  return { lanes: roundUp(2 * needed), receiverMs, busyAt: now };
}
