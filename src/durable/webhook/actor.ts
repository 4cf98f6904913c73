import { LIMITS } from "../../api/limits.ts";
import { accept, KEY_REUSED, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import type { Delivery, NewWebhook, Webhook, WebhookChange } from "../../api/webhooks.ts";
import { iso } from "../../rules/game/schemas.ts";
import type { Owner } from "../../store/webhooks.ts";
import { Actor } from "../base/actor.ts";
import { Outbox } from "../base/outbox.ts";
import { Tables } from "../base/tables.ts";
import { ENDPOINT_BACKUP } from "./backup.ts";
import { deliveryView, isPending } from "./delivery.ts";
import { DeliveryQueue } from "./delivery-queue.ts";
import { DeliveryStore } from "./delivery-store.ts";
import { disabledNotice } from "./disabled-notice.ts";
import {
  afterChange,
  afterFeedback,
  type Endpoint,
  newEndpoint,
  type ReceiverFeedback,
  type Registration,
  webhookView,
  withVersion,
} from "./endpoint.ts";
import { ExtraLane, type LaneReport } from "./extra-lane.ts";
import { FORMATS } from "./formats.ts";
import { LaneCoordinator } from "./lane-coordinator.ts";
import { LaneDirectory } from "./lane-directory.ts";
import { type ListedDelivery, type ListQuery, listLane } from "./listing.ts";
import type { WebhookMessage } from "./messages.ts";
import {
  BACKLOG_FULL,
  BEING_DELETED,
  DISABLED,
  NO_DELIVERY,
  NO_WEBHOOK,
  NOT_FOR_PLAYERS,
  NOT_YOURS,
} from "./refusals.ts";
import { MAIN_LANE, type Receipt, type Routing } from "./routing.ts";
import { isBarred, type SendSettings, sendSettingsOf } from "./settings.ts";
import { StoredDocument } from "./stored-document.ts";

/**
 * One lane of a webhook endpoint. The main lane has the endpoint's id, owns its settings and answers its owner. A busy
 * endpoint has extra lanes too. No two endpoints share an object, so a dead receiver slows nothing but its own.
 */
export class EndpointActor extends Actor {
  protected override readonly backupHooks = ENDPOINT_BACKUP;
  private readonly tables = new Tables(this.ctx.storage, FORMATS);
  private readonly endpoint = new StoredDocument<Endpoint>(this.tables, "endpoint");
  private readonly extraLane = new ExtraLane(this.tables);
  private readonly directory = new LaneDirectory(this.tables);
  private readonly store = new DeliveryStore(this.tables);
  private readonly deliveries: DeliveryQueue = new DeliveryQueue(this.store, this.wakeUp, {
    env: () => this.env,
    settings: () => this.settings,
    onFeedback: (feedback) => this.onFeedback(feedback),
    onDropped: (count) => {
      this.update((endpoint) => ({ ...endpoint, dropped: endpoint.dropped + count }));
      this.extraLane.addDropped(count);
    },
  });
  private readonly coordinator: LaneCoordinator = new LaneCoordinator(this.directory, this.wakeUp, {
    id: this.ctx.id.toString(),
    env: () => this.env,
    settings: () => this.endpoint.value && sendSettingsOf(this.endpoint.value),
    takeLoad: () => this.deliveries.load.take(Date.now()),
    setLanes: (lanes) => this.update((endpoint) => ({ ...endpoint, lanes })),
    onFeedback: (feedback) => this.onFeedback(feedback),
    dropStorage: () => this.dropStorage(),
  });

  private readonly outbox: Outbox = new Outbox(
    {
      label: `webhook:${this.ctx.id}`,
      destinations: () => (this.endpoint.value ? [disabledNotice(this.env, this.endpoint.value)] : []),
      save: (cursors) => {
        this.update((endpoint) => ({ ...endpoint, cursors }));
        this.flushOutbox();
      },
    },
    this.endpoint.value?.cursors ?? {},
  );

  private get settings(): SendSettings | null {
    return this.endpoint.value ?? this.extraLane.settings;
  }

  /** The earliest time at which this lane sends anything. Null until the endpoint is resumed. */
  private get sendsFrom(): number | null {
    const { settings } = this;
    return settings?.status === "active" ? settings.notBefore : null;
  }

  private get totalBacklog(): number {
    return this.deliveries.backlog + this.directory.total("backlog");
  }

  /**
   * From an outbox, with the routing by which it chose this lane. A deleted or disabled endpoint discards the messages,
   * so that the sender moves on.
   */
  async receive(messages: WebhookMessage[], routedBy?: Routing): Promise<Receipt | undefined> {
    const { settings } = this;
    if (!settings) return undefined;
    const routing = { lanes: settings.lanes, version: settings.version };
    if (routedBy && routedBy.version < routing.version && routedBy.lanes !== routing.lanes) {
      return { taken: false, routing };
    }
    const stored = this.deliveries.receive(messages);
    void this.coordinator.syncIfDue();
    await stored;
    return { taken: true, routing };
  }

  // For the endpoint's owner, at the main lane.

  /** Idempotent. */
  register(registration: Registration): Outcome<NewWebhook> {
    if (!this.endpoint.value && !this.directory.isEmpty) return refuse(BEING_DELETED);
    const endpoint = this.endpoint.value ?? this.endpoint.save(newEndpoint(registration, Date.now()));
    if (endpoint.requestHash !== registration.requestHash) return refuse(KEY_REUSED);
    return accept({ ...this.viewOf(endpoint), secret: registration.secret });
  }

  describe(owner: Owner): Outcome<Webhook> {
    return this.asOwner(owner, (endpoint) => accept(this.viewOf(endpoint)));
  }

  change(owner: Owner, change: WebhookChange): Promise<Outcome<Webhook>> {
    return this.changeAsOwner(owner, (before) => {
      const after = afterChange(before, change);
      if (after.restarts > before.restarts) this.deliveries.retryAll();
      return after;
    });
  }

  async rotate(owner: Owner, secret: string, overlapSeconds: number): Promise<Outcome<NewWebhook>> {
    const outcome = await this.changeAsOwner(owner, (before) => {
      const old = { secret: before.secret, until: Date.now() + overlapSeconds * 1000 };
      return secret === before.secret ? before : { ...before, secret, old };
    });
    return outcome.ok ? accept({ ...outcome.value, secret }) : outcome;
  }

  sendTest(owner: Owner, id: string): Outcome<Delivery> {
    return this.asOwner(owner, (endpoint) => {
      const known = this.store.find(id);
      const refusal = this.refusalToSend(endpoint, !known);
      if (refusal) return refuse(refusal);
      const type = "webhook.test";
      const body = JSON.stringify({ type, timestamp: iso(Date.now()), data: { sequence: 1 } });
      return accept(deliveryView(known ?? this.deliveries.add({ id, type, body }), this.sendsFrom));
    });
  }

  /** Sends a delivery again, with the same id and body. */
  async replay(owner: Owner, id: string): Promise<Outcome<Delivery>> {
    const here = this.asOwner(owner, (endpoint) => this.replayHere(endpoint, id) ?? accept(null));
    if (!here.ok) return here;
    return here.value ? accept(here.value) : ((await this.coordinator.replay(id)) ?? refuse(NO_DELIVERY));
  }

  /** This lane's part of the list, and the other lanes that the caller has to ask for theirs. */
  listDeliveries(owner: Owner, query: ListQuery): Outcome<{ listed: ListedDelivery[]; otherLanes: number[] }> {
    return this.asOwner(owner, () =>
      accept({ listed: this.listInLane(query), otherLanes: this.directory.toList(Date.now()) }),
    );
  }

  /** Idempotent. */
  async remove(owner: Owner): Promise<Outcome<null>> {
    if (!this.endpoint.value) return accept(null);
    if (this.endpoint.value.owner !== owner) return refuse(NOT_YOURS);
    this.endpoint.delete();
    this.deliveries.clear();
    await (this.directory.isEmpty ? this.dropStorage() : this.coordinator.syncNow());
    return accept(null);
  }

  // For the main lane, and for the Worker when it lists deliveries.

  syncLane(lane: number, settings: SendSettings): LaneReport {
    this.adoptSettings(lane, settings);
    this.deliveries.sendDue();
    const { backlog, hasRequestsInFlight, load } = this.deliveries;
    return { ...this.extraLane.takeReport(), backlog, hasRequestsInFlight, load: load.take(Date.now()) };
  }

  /** Null if this lane does not have the delivery. */
  replayInLane(lane: number, settings: SendSettings, id: string): Outcome<Delivery> | null {
    this.adoptSettings(lane, settings);
    const outcome = this.replayHere(settings, id);
    this.deliveries.sendDue();
    return outcome;
  }

  listInLane(query: ListQuery): ListedDelivery[] {
    this.deliveries.flush();
    this.deliveries.sendDue();
    return listLane(this.store, this.extraLane.number ?? MAIN_LANE, this.sendsFrom, query);
  }

  async eraseLane(): Promise<void> {
    this.extraLane.delete();
    this.deliveries.clear();
    await this.dropStorage();
  }

  protected async onAlarm(): Promise<void> {
    // The sweep comes last. Its alarm is the latest, so it is set only if nothing else needs one.
    this.deliveries.sendDue();
    this.flushOutbox();
    await this.coordinator.syncIfDue();
    this.deliveries.sweep();
  }

  private asOwner<T>(owner: Owner, act: (endpoint: Endpoint) => Outcome<T>): Outcome<T> {
    const endpoint = this.endpoint.value;
    if (!endpoint) return refuse(NO_WEBHOOK);
    const outcome = endpoint.owner === owner ? act(endpoint) : refuse(NOT_YOURS);
    this.deliveries.sendDue();
    void this.coordinator.syncIfDue();
    return outcome;
  }

  private async changeAsOwner(owner: Owner, change: (before: Endpoint) => Endpoint): Promise<Outcome<Webhook>> {
    const outcome = this.asOwner(owner, () => {
      // Storing new deliveries can change `dropped`, so it must not happen in the middle of the update.
      this.deliveries.flush();
      this.update(change);
      return accept(this.viewOf(this.endpoint.value as Endpoint));
    });
    if (!outcome.ok || this.directory.isEmpty) return outcome;
    await this.coordinator.syncNow();
    return this.describe(owner);
  }

  private update(change: (before: Endpoint) => Endpoint): void {
    const before = this.endpoint.value;
    if (before) this.endpoint.save(withVersion(before, change(before)));
  }

  private onFeedback(feedback: ReceiverFeedback): void {
    this.extraLane.addFeedback(feedback);
    this.update((endpoint) => afterFeedback(endpoint, feedback, this.totalBacklog));
    this.flushOutbox();
    void this.coordinator.syncIfDue();
  }

  private flushOutbox(): void {
    const now = Date.now();
    this.outbox.flush(now);
    this.wakeUp.fireBy(this.outbox.dueAt(now));
  }

  private adoptSettings(lane: number, settings: SendSettings): void {
    if (this.extraLane.adopt(lane, settings)) this.deliveries.retryAll();
  }

  private replayHere(settings: SendSettings, id: string): Outcome<Delivery> | null {
    this.deliveries.flush();
    const delivery = this.store.find(id);
    if (!delivery) return null;
    const refusal = this.refusalToSend(settings, !isPending(delivery));
    if (refusal) return refuse(refusal);
    const change = { status: "pending", dueAt: Date.now(), firstAttemptAt: null } as const;
    this.store.update([delivery], () => change);
    return accept(deliveryView({ ...delivery, ...change }, this.sendsFrom));
  }

  /** A test or a replay never pushes a real event out of the backlog. */
  private refusalToSend({ owner, status }: SendSettings, needsRoom: boolean): Refusal | null {
    if (isBarred(this.env, owner)) return NOT_FOR_PLAYERS;
    if (status === "disabled") return DISABLED;
    return needsRoom && this.deliveries.backlog >= LIMITS.webhookBacklog ? BACKLOG_FULL : null;
  }

  private viewOf(endpoint: Endpoint): Webhook {
    return webhookView(endpoint, this.totalBacklog, this.directory.total("dropped"));
  }

  private async dropStorage(): Promise<void> {
    await this.tables.drop();
    this.wakeUp.fired();
  }
}
