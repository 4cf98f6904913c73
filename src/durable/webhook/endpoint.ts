import type { Webhook, WebhookChange } from "../../api/webhooks.ts";
import { iso } from "../../rules/game/schemas.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import type { Cursors } from "../base/outbox.ts";
import { GIVE_UP_AFTER_MS } from "./retry-schedule.ts";
import { type SendSettings, sendSettingsOf } from "./settings.ts";

export interface Registration extends Subscriber, Pick<SendSettings, "url" | "secret" | "batchSize"> {
  requestHash: string;
}

/** An endpoint as its main object stores it. `dropped` counts only that object's own deliveries. */
export interface Endpoint
  extends Registration,
    SendSettings,
    Pick<Webhook, "disabledReason" | "dropped" | "createdAt"> {
  /** When the present run of failures began. */
  failingSince: number | null;
  /** When it was last disabled, and how far its owner has been told. */
  disabledAt?: number;
  cursors?: Cursors;
}

/** What the receiver has answered, in one attempt or in several. */
export interface ReceiverFeedback {
  succeeded: boolean;
  /** When the latest failed attempt began. */
  failedAt: number | null;
  /** It answered 410. */
  isGone: boolean;
  /** From Retry-After, or 0. */
  notBefore: number;
}

export function newEndpoint(registration: Registration, now: number): Endpoint {
  return {
    ...registration,
    status: "active",
    disabledReason: null,
    dropped: 0,
    old: null,
    failingSince: null,
    notBefore: 0,
    restarts: 0,
    lanes: 1,
    version: 0,
    createdAt: iso(now),
  };
}

export function afterChange(before: Endpoint, { url = before.url, status, batchSize }: WebhookChange): Endpoint {
  const restarts = (status === "active" && before.status !== "active") || url !== before.url;
  return {
    ...before,
    url,
    ...(status && { status, disabledReason: null }),
    ...(batchSize !== undefined && { batchSize: batchSize ?? undefined }),
    ...(restarts && { failingSince: null, notBefore: 0, restarts: before.restarts + 1 }),
  };
}

export function afterFeedback(before: Endpoint, feedback: ReceiverFeedback, backlog: number): Endpoint {
  const { succeeded, failedAt, isGone, notBefore } = feedback;
  const since = succeeded ? null : (before.failingSince ?? failedAt);
  const isDead = since !== null && failedAt !== null && failedAt - since >= GIVE_UP_AFTER_MS;
  return {
    ...before,
    // With nothing left to retry, the quiet days that follow must not count as days of failure.
    failingSince: backlog > 0 ? since : null,
    notBefore: Math.max(before.notBefore, notBefore),
    ...((isGone || isDead) && { status: "disabled", disabledReason: isGone ? "gone" : "dead" }),
    ...((isGone || isDead) && before.status !== "disabled" && { disabledAt: Date.now() }),
  };
}

/** Raises the version if anything that the other lanes have a copy of has changed. */
export function withVersion(before: Endpoint, after: Endpoint): Endpoint {
  const isSame = JSON.stringify(sendSettingsOf(before)) === JSON.stringify(sendSettingsOf(after));
  return isSame ? after : { ...after, version: before.version + 1 };
}

export function webhookView(endpoint: Endpoint, backlog: number, droppedElsewhere: number): Webhook {
  const { id, url, events, status, disabledReason, createdAt, batchSize } = endpoint;
  const dropped = endpoint.dropped + droppedElsewhere;
  return { id, url, events, status, disabledReason, backlog, dropped, createdAt, ...(batchSize && { batchSize }) };
}
