import { LIMITS } from "../../api/limits.ts";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import { DAY_MS } from "../../platform/time.ts";
import type { Alarm } from "../base/alarm.ts";
import { batchOf, measureBatch } from "./batches.ts";
import { CONNECTIONS_PER_LANE, EVENTS_PER_LANE } from "./capacity.ts";
import { afterAttempt, isPending, newDelivery, type StoredDelivery, withAttempt } from "./delivery.ts";
import type { DeliveryStore } from "./delivery-store.ts";
import type { ReceiverFeedback } from "./endpoint.ts";
import { LoadCounter } from "./load-counter.ts";
import type { WebhookMessage } from "./messages.ts";
import { type PostResult, post } from "./post.ts";
import { isSending, type SendSettings, secretsAt, takesEvents } from "./settings.ts";
import { MAX_HOLD_MS, WriteBuffer } from "./write-buffer.ts";

/** How soon the alarm picks up an attempt that a crash cut short. */
const FALLBACK_MS = 5000;
/** How far a sender's clock may be ahead of this object's, for a repeat to be recognized. */
const CLOCK_SKEW_MS = 2000;
const KEPT_MS = LIMITS.deliveryDays * DAY_MS;
/** A sweep waits this long after the oldest delivery has expired, so that it deletes an hour's worth at once. */
const SWEEP_DELAY_MS = 3_600_000;
const GONE = 410;

export interface QueueOwner {
  env(): Env;
  /** Null once the endpoint is deleted. */
  settings(): SendSettings | null;
  onFeedback(feedback: ReceiverFeedback): void;
  onDropped(count: number): void;
}

function feedbackOf({ succeeded, startedAt, attempt, waitUntil }: PostResult): ReceiverFeedback {
  const failedAt = succeeded ? null : startedAt;
  return { succeeded, failedAt, isGone: attempt.status === GONE, notBefore: waitUntil ?? 0 };
}

/** One lane's deliveries: it takes them in, sends and retries them, and deletes them when they expire. */
export class DeliveryQueue {
  readonly load: LoadCounter = new LoadCounter();
  private readonly buffer = new WriteBuffer(
    (deliveries) => this.append(deliveries),
    () => this.stopHolding(),
  );
  /** The deliveries of each request in flight. */
  private readonly requests = new Set<StoredDelivery[]>();
  /** While the receiver is slow, senders are not kept waiting for it. */
  private isSlow = false;

  constructor(
    private readonly store: DeliveryStore,
    private readonly alarm: Alarm,
    private readonly owner: QueueOwner,
  ) {}

  get backlog(): number {
    return this.store.backlog + this.buffer.deliveries.filter(isPending).length;
  }

  get hasRequestsInFlight(): boolean {
    return this.requests.size > 0;
  }

  /** Resolves once the messages are stored. Repeats are ignored, and so is everything while the endpoint is disabled. */
  async receive(messages: WebhookMessage[]): Promise<void> {
    this.load.countEvents(messages.length);
    const settings = this.owner.settings();
    if (!settings || !takesEvents(this.owner.env(), settings)) return;
    const stored = this.buffer.add(this.deliveriesOf(messages));
    this.sendDue();
    await stored;
  }

  /** Stores a message that the store does not have, without waiting for an attempt. */
  add(message: WebhookMessage): StoredDelivery {
    this.flush();
    const [delivery] = this.numbered([message]) as [StoredDelivery];
    this.append([delivery]);
    return delivery;
  }

  /** Writes the deliveries that are only in memory, so that the store has them all. */
  flush(): void {
    this.buffer.flush();
  }

  /** Makes the whole backlog due now. */
  retryAll(): void {
    this.flush();
    this.store.retryAll(Date.now());
  }

  /** Deletes every delivery. The answers to requests in flight will be ignored. */
  clear(): void {
    this.buffer.discard();
    this.requests.clear();
    this.store.clear();
  }

  /** Deletes what has expired if a sweep is due, and sets the alarm for the next. */
  sweep(): void {
    const now = Date.now();
    if (this.store.oldestSettledAt() + KEPT_MS + SWEEP_DELAY_MS <= now) this.store.sweepQueuedBy(now - KEPT_MS);
    this.sweepLater(this.store.oldestSettledAt());
  }

  /** Starts the requests that are due, stores what need not wait for one, and sets the alarm for the rest. */
  sendDue(): void {
    const now = Date.now();
    const settings = this.owner.settings();
    if (!settings || !isSending(this.owner.env(), settings)) {
      this.flush();
      return;
    }
    if (settings.notBefore > now) {
      this.flush();
      if (this.store.backlog > 0) this.alarm.fireBy(settings.notBefore);
      return;
    }
    if (this.canHold()) this.buffer.flushAttempted();
    else this.flush();

    const inFlight = new Set([...this.requests].flat().map(({ n }) => n));
    const room = (CONNECTIONS_PER_LANE - this.requests.size) * (settings.batchSize ?? 1);
    const { due, nextAt } = this.store.due(now, room + 1, inFlight);
    const held = this.buffer.deliveries.filter(({ n, attemptCount }) => attemptCount === 0 && !inFlight.has(n));
    const started = this.startRequests(settings, [...due, ...held]);
    // Stored deliveries go first. While some are waiting, a new one is unlikely to be attempted soon.
    if (started < due.length) this.flush();
    this.alarm.fireBy(nextAt);
    if (this.store.backlog > 0 && this.requests.size > 0) this.alarm.fireBy(now + FALLBACK_MS);
  }

  private canHold(): boolean {
    return !this.isSlow && this.buffer.deliveries.length <= EVENTS_PER_LANE && this.backlog <= LIMITS.webhookBacklog;
  }

  private stopHolding(): void {
    this.isSlow = true;
    this.sendDue();
  }

  /** No event arrives before it has happened, so only the deliveries since then can be repeats of it. */
  private deliveriesOf(messages: WebhookMessage[]): StoredDelivery[] {
    const since = Math.min(Date.now(), ...messages.map(({ happenedAt = 0 }) => happenedAt)) - CLOCK_SKEW_MS;
    const known = new Set([...this.store.idsSince(since), ...this.buffer.deliveries.map(({ id }) => id)]);
    return this.numbered(messages.filter(({ id }) => !known.has(id) && known.add(id)));
  }

  private numbered(messages: WebhookMessage[]): StoredDelivery[] {
    const { n, createdAt } = this.buffer.deliveries.at(-1) ?? this.store.newest() ?? { n: 0, createdAt: 0 };
    return messages.map((message, i) => newDelivery(message, n + 1 + i, Math.max(createdAt, Date.now())));
  }

  private append(deliveries: StoredDelivery[]): void {
    const [{ n, createdAt }] = deliveries as [StoredDelivery];
    this.store.append(deliveries);
    const dropped = this.store.trim(LIMITS.webhookBacklog);
    if (dropped > 0) this.owner.onDropped(dropped);
    this.store.sweepBefore(n + deliveries.length - LIMITS.deliveriesKept);
    if (dropped > 0) this.sweepLater(this.store.oldestSettledAt());
    else if (!deliveries.every(isPending)) this.sweepLater(createdAt);
  }

  private sweepLater(queuedAt: number): void {
    this.alarm.fireBy(Math.max(Date.now(), queuedAt + KEPT_MS) + SWEEP_DELAY_MS);
  }

  /** Returns how many of the waiting deliveries it has started to send. */
  private startRequests(settings: SendSettings, waiting: StoredDelivery[]): number {
    let started = 0;
    while (started < waiting.length && this.requests.size < CONNECTIONS_PER_LANE) {
      const { batchSize } = settings;
      const { count, isFull } = batchSize
        ? measureBatch(waiting.slice(started), batchSize)
        : { count: 1, isFull: true };
      // A batch fills while the request before it is in flight, so a quiet endpoint's events are never delayed.
      if (!isFull && this.requests.size > 0) break;
      // Recording fails only when the object has been reset. The alarm or the sender then starts again.
      this.attempt(settings, waiting.slice(started, started + count)).catch(() => undefined);
      started += count;
    }
    return started;
  }

  private async attempt(settings: SendSettings, deliveries: StoredDelivery[]): Promise<void> {
    const { id, body } = settings.batchSize ? batchOf(deliveries) : (deliveries[0] as StoredDelivery);
    this.requests.add(deliveries);
    const result = await post(settings.url, secretsAt(settings, Date.now()), id, body);
    if (!this.requests.delete(deliveries)) return;
    if (!result.succeeded) {
      const { status, error: reason } = result.attempt;
      logFailure("warn", "webhook", { webhookId: settings.id, deliveryId: id, status, reason });
    }
    this.record(deliveries, result, this.owner.settings()?.url !== settings.url);
    this.sendDue();
  }

  private record(deliveries: StoredDelivery[], result: PostResult, urlChanged: boolean): void {
    // A failure at the old URL says nothing about the new one, so the deliveries stay due.
    const counts = result.succeeded || !urlChanged;
    const change = counts ? afterAttempt(result, Math.random()) : withAttempt(result);
    const held = new Set(this.buffer.deliveries);
    const stored = deliveries.filter((each) => !held.has(each));
    for (const each of deliveries) if (held.has(each)) Object.assign(each, change(each));
    this.store.update(stored, change);
    for (const { createdAt } of stored) this.sweepLater(createdAt);
    if (!counts) return;
    this.isSlow = result.tookMs >= MAX_HOLD_MS;
    this.load.countRequest(result);
    this.owner.onFeedback(feedbackOf(result));
  }
}
