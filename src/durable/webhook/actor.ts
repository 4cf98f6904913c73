import type { Page } from "../../api/common.ts";
import { LIMITS } from "../../api/limits.ts";
import { accept, KEY_REUSED, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import type { Delivery, NewWebhook, Webhook, WebhookChange } from "../../api/webhooks.ts";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import { settingsOf } from "../../platform/settings.ts";
import { iso } from "../../rules/game/schemas.ts";
import { isPlayer, type Owner, type Subscriber } from "../../store/webhooks.ts";
import { Actor } from "../base/actor.ts";
import { Tables } from "../base/tables.ts";
import { DELIVERIES_TABLE, Deliveries, type DeliveryRow, deliveryView, type WebhookMessage } from "./deliveries.ts";
import { type Posted, post } from "./post.ts";
import { GIVE_UP_AFTER_MS, retryAt } from "./retry-schedule.ts";

export interface Registration extends Subscriber {
  url: string;
  secret: string;
  requestHash: string;
}

interface Endpoint extends Registration, Pick<Webhook, "status" | "disabledReason" | "dropped" | "createdAt"> {
  /** After a rotation, both sign for a while. */
  old: { secret: string; until: number } | null;
  failingSince: number | null;
  /** From Retry-After, which speaks for the whole receiver. */
  notBefore: number;
}

export const NO_WEBHOOK: Refusal = { code: "not_found", detail: "There is no webhook with that id." };
const NOT_YOURS: Refusal = { code: "forbidden", detail: "That webhook is somebody else's." };
const DISABLED: Refusal = {
  code: "wrong_status",
  detail: 'The webhook is disabled. Set its status to "active" first.',
};
const FULL: Refusal = {
  code: "quota_exceeded",
  detail: "The backlog is full. Try again when it has drained.",
  retryAfter: 60,
};
export const NOT_FOR_PLAYERS: Refusal = {
  code: "forbidden",
  detail: "On this server only API keys and the operator may use webhooks.",
};

/** Asked on every send too, so that turning the setting off silences the endpoints that players already have. */
export function isBarred(env: Env, owner: Owner): boolean {
  return isPlayer(owner) && settingsOf(env).PLAYER_WEBHOOKS === "off";
}

const FORMATS = [`CREATE TABLE endpoint (one INTEGER PRIMARY KEY, body TEXT NOT NULL); ${DELIVERIES_TABLE}`];
/** The platform queues a seventh connection. */
const AT_ONCE = 6;
/** How soon the alarm picks up an attempt that a crash cut short. */
const FALLBACK_MS = 5000;
const SWEEP_MS = 3_600_000;
const GONE = 410;

/** The earliest that anything may be sent; null until its owner resumes it. */
function opensAt({ status, notBefore }: Endpoint): number | null {
  return status === "active" ? notBefore : null;
}

/** One for each webhook, so that a dead receiver slows nothing but itself. */
export class EndpointActor extends Actor {
  private readonly tables = new Tables(this.ctx.storage, FORMATS);
  private readonly posting = new Set<string>();
  private deliveries = new Deliveries(this.tables);
  private endpoint: Endpoint | null = JSON.parse(
    this.tables.query<{ body: string }>("SELECT body FROM endpoint")[0]?.body ?? "null",
  );
  private sweptAt = 0;

  /** Safe to repeat. */
  register(registration: Registration): Outcome<NewWebhook> {
    const fresh = {
      status: "active",
      disabledReason: null,
      dropped: 0,
      old: null,
      failingSince: null,
      notBefore: 0,
    } as const;
    const endpoint = this.endpoint ?? this.save({ ...registration, ...fresh, createdAt: iso(Date.now()) });
    if (endpoint.requestHash !== registration.requestHash) return refuse(KEY_REUSED);
    return accept({ ...this.webhookView(endpoint), secret: registration.secret });
  }

  /** From an outbox. One that is deleted or disabled takes the messages and keeps none, so that the sender moves on. */
  receive(messages: WebhookMessage[]): void {
    const { endpoint } = this;
    if (!endpoint || endpoint.status === "disabled" || isBarred(this.env, endpoint.owner)) return;
    for (const message of messages) this.deliveries.add(message, Date.now());
    this.trimBacklog(endpoint);
    this.sendDue();
  }

  describe(owner: Owner): Outcome<Webhook> {
    return this.asOwner(owner, (endpoint) => accept(this.webhookView(endpoint)));
  }

  change(owner: Owner, { url, status }: WebhookChange): Outcome<Webhook> {
    return this.asOwner(owner, (before) => {
      const revived = (status === "active" && before.status !== "active") || (url !== undefined && url !== before.url);
      if (revived) this.deliveries.retryAllNow(Date.now());
      const endpoint = this.save({
        ...before,
        url: url ?? before.url,
        ...(status && { status, disabledReason: null }),
        ...(revived && { failingSince: null, notBefore: 0 }),
      });
      return accept(this.webhookView(endpoint));
    });
  }

  rotate(owner: Owner, secret: string, overlapSeconds: number): Outcome<NewWebhook> {
    return this.asOwner(owner, (endpoint) => {
      const old = { secret: endpoint.secret, until: Date.now() + overlapSeconds * 1000 };
      if (secret !== endpoint.secret) this.save({ ...endpoint, secret, old });
      return accept({ ...this.webhookView(endpoint), secret });
    });
  }

  sendTest(owner: Owner, id: string): Outcome<Delivery> {
    return this.asOwner(owner, (endpoint) => {
      const objection = this.refusalToSend(endpoint, this.deliveries.find(id) === undefined);
      if (objection) return refuse(objection);
      const type = "webhook.test";
      this.receive([{ id, type, body: JSON.stringify({ type, timestamp: iso(Date.now()), data: { sequence: 1 } }) }]);
      return accept(deliveryView(this.deliveries.find(id) as DeliveryRow, opensAt(endpoint)));
    });
  }

  /** With the same id and body. */
  replay(owner: Owner, id: string): Outcome<Delivery> {
    return this.asOwner(owner, (endpoint) => {
      const row = this.deliveries.find(id);
      if (!row)
        return refuse({ code: "not_found", detail: "There is no delivery with that id, or it is no longer kept." });
      const objection = this.refusalToSend(endpoint, row.dueAt === null);
      if (objection) return refuse(objection);
      const change = { status: "pending", dueAt: Date.now(), firstAttemptAt: null } as const;
      this.deliveries.update(row, change);
      return accept(deliveryView({ ...row, ...change }, opensAt(endpoint)));
    });
  }

  list(owner: Owner, limit: number, status: string | null, before?: number): Outcome<Page<Delivery>> {
    return this.asOwner(owner, (endpoint) => accept(this.deliveries.page(opensAt(endpoint), limit, status, before)));
  }

  async remove(owner: Owner): Promise<Outcome<null>> {
    if (this.endpoint && this.endpoint.owner !== owner) return refuse(NOT_YOURS);
    this.endpoint = null;
    this.deliveries = new Deliveries(this.tables);
    await this.tables.drop();
    this.wakeUp.fired();
    return accept(null);
  }

  protected onAlarm(): void {
    if (!this.endpoint) return;
    const now = Date.now();
    if (now - this.sweptAt < SWEEP_MS || this.sweep(now)) this.wakeUp.fireBy(now + SWEEP_MS);
    this.sendDue();
  }

  private sweep(now: number): boolean {
    this.sweptAt = now;
    return this.deliveries.sweep(now - LIMITS.deliveryDays * 86_400_000, LIMITS.deliveriesKept);
  }

  private asOwner<T>(owner: Owner, act: (endpoint: Endpoint) => Outcome<T>): Outcome<T> {
    if (!this.endpoint) return refuse(NO_WEBHOOK);
    const outcome = this.endpoint.owner === owner ? act(this.endpoint) : refuse(NOT_YOURS);
    this.sendDue();
    return outcome;
  }

  /** What is sent on request never pushes a real event out of the backlog. */
  private refusalToSend({ owner, status }: Endpoint, needsRoom: boolean): Refusal | null {
    if (isBarred(this.env, owner)) return NOT_FOR_PLAYERS;
    if (status === "disabled") return DISABLED;
    return needsRoom && this.deliveries.backlog >= LIMITS.webhookBacklog ? FULL : null;
  }

  private webhookView({ id, url, events, status, disabledReason, dropped, createdAt }: Endpoint): Webhook {
    return { id, url, events, status, disabledReason, backlog: this.deliveries.backlog, dropped, createdAt };
  }

  private save(endpoint: Endpoint): Endpoint {
    this.tables.write("INSERT OR REPLACE INTO endpoint VALUES (1, ?)", JSON.stringify(endpoint));
    this.endpoint = endpoint;
    return endpoint;
  }

  private trimBacklog(endpoint: Endpoint): void {
    const dropped = this.deliveries.trim(LIMITS.webhookBacklog);
    if (dropped === 0) return;
    this.save({ ...endpoint, dropped: endpoint.dropped + dropped });
    this.wakeUp.fireBy(Date.now() + SWEEP_MS);
  }

  /** Starts what is due, and arms the alarm for the rest. Nothing waits for a receiver. */
  private sendDue(): void {
    const { endpoint } = this;
    if (endpoint?.status !== "active" || isBarred(this.env, endpoint.owner)) return;
    const now = Date.now();
    for (const row of this.deliveries.upcoming(AT_ONCE + 1).filter(({ id }) => !this.posting.has(id))) {
      const dueAt = Math.max(row.dueAt, endpoint.notBefore);
      if (dueAt > now) this.wakeUp.fireBy(dueAt);
      // Recording fails only when the object has been reset, and then the alarm starts over.
      else if (this.posting.size < AT_ONCE) this.attempt(endpoint, row).catch(() => undefined);
    }
    if (this.posting.size > 0) this.wakeUp.fireBy(now + FALLBACK_MS);
  }

  private async attempt({ url, secret, old }: Endpoint, { id, body }: DeliveryRow): Promise<void> {
    this.posting.add(id);
    const posted = await post(url, old && old.until > Date.now() ? [secret, old.secret] : [secret], id, body);
    this.posting.delete(id);
    // Read again: either may have been changed or deleted meanwhile.
    const row = this.deliveries.find(id);
    if (this.endpoint && row) this.record(this.endpoint, row, posted, this.endpoint.url !== url);
    this.sendDue();
  }

  private record(endpoint: Endpoint, row: DeliveryRow, { waitUntil, ...attempt }: Posted, moved: boolean): void {
    const at = Date.parse(attempt.at);
    const firstAttemptAt = row.firstAttemptAt ?? at;
    if (attempt.status !== null && attempt.status >= 200 && attempt.status < 300) {
      this.deliveries.update(row, { status: "delivered", dueAt: null, firstAttemptAt }, attempt);
      if (endpoint.failingSince !== null) this.save({ ...endpoint, failingSince: null });
      return;
    }
    logFailure("warn", "webhook", {
      webhookId: endpoint.id,
      deliveryId: row.id,
      status: attempt.status,
      reason: attempt.error,
    });
    // What the old address said is no verdict on the new one, so the delivery stays due.
    if (moved) {
      this.deliveries.update(row, row, attempt);
      return;
    }
    const next = row.status === "pending" ? retryAt(firstAttemptAt, at, Math.random()) : null;
    const dueAt = next && Math.max(next, waitUntil ?? 0);
    this.deliveries.update(
      row,
      { status: dueAt === null && row.status === "pending" ? "failed" : row.status, dueAt, firstAttemptAt },
      attempt,
    );
    const since = endpoint.failingSince ?? at;
    const disabledReason = attempt.status === GONE ? "gone" : at - since >= GIVE_UP_AFTER_MS ? "dead" : null;
    // With nothing left to try, the quiet days that follow are not days of failure.
    const failingSince = this.deliveries.backlog > 0 ? since : null;
    if (!disabledReason && !waitUntil && failingSince === endpoint.failingSince) return;
    const notBefore = Math.max(endpoint.notBefore, waitUntil ?? 0);
    this.save({ ...endpoint, failingSince, notBefore, ...(disabledReason && { status: "disabled", disabledReason }) });
  }
}
