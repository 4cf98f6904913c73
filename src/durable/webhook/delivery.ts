import type { Attempt, Delivery } from "../../api/webhooks.ts";
import { iso } from "../../rules/game/schemas.ts";
import type { WebhookMessage } from "./messages.ts";
import type { PostResult } from "./post.ts";
import { retryAt } from "./retry-schedule.ts";

/** One event's progress towards one endpoint. */
export interface DeliveryState {
  /** Its number in its lane. It rises with `createdAt`. */
  n: number;
  id: string;
  type: string;
  status: Delivery["status"];
  createdAt: number;
  /** Null unless it is pending. */
  dueAt: number | null;
  /** Null again after a replay or a resume, which start the 72 hours of retries anew. */
  firstAttemptAt: number | null;
  attemptCount: number;
  attempts: Attempt[];
}

export interface StoredDelivery extends DeliveryState {
  body: string;
}

/** The fields that change, given the delivery as it is now. */
export type DeliveryChange = (delivery: DeliveryState) => Partial<DeliveryState>;

const ATTEMPTS_KEPT = 20;

export function newDelivery({ id, type, body }: WebhookMessage, n: number, createdAt: number): StoredDelivery {
  const state = { status: "pending", createdAt, dueAt: createdAt, firstAttemptAt: null, attemptCount: 0 } as const;
  return { n, id, type, ...state, attempts: [], body };
}

export function isPending({ status }: DeliveryState): boolean {
  return status === "pending";
}

/** Adds an attempt to the record, and leaves the schedule as it is. */
export function withAttempt({ attempt }: PostResult): DeliveryChange {
  return ({ attemptCount, attempts }) => ({
    attemptCount: attemptCount + 1,
    attempts: [...attempts, attempt].slice(-ATTEMPTS_KEPT),
  });
}

/** Records an attempt and decides what follows. `jitter` is from 0 to 1. */
export function afterAttempt(result: PostResult, jitter: number): DeliveryChange {
  return (delivery) => {
    const firstAttemptAt = delivery.firstAttemptAt ?? result.startedAt;
    const recorded = { ...withAttempt(result)(delivery), firstAttemptAt };
    if (result.succeeded) return { ...recorded, status: "delivered", dueAt: null };
    // It was dropped while the request was in flight.
    if (!isPending(delivery)) return recorded;
    const next = retryAt(firstAttemptAt, result.startedAt, jitter);
    if (next === null) return { ...recorded, status: "failed", dueAt: null };
    return { ...recorded, dueAt: Math.max(next, result.waitUntil ?? 0) };
  };
}

/** `sendsFrom` is the earliest time at which its endpoint sends anything, or null if it is not sending. */
export function deliveryView(delivery: DeliveryState, sendsFrom: number | null): Delivery {
  const { id, type, status, createdAt, dueAt, attemptCount, attempts } = delivery;
  const nextAttemptAt = dueAt === null || sendsFrom === null ? null : iso(Math.max(dueAt, sendsFrom));
  return { id, type, status, createdAt: iso(createdAt), nextAttemptAt, attemptCount, attempts };
}
