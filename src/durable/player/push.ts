import { DEVICE_LIMITS, type Device, type DeviceRequest, type PushPayload } from "../../api/devices.ts";
import type { FeedEvent } from "../../api/feed.ts";
import { accept, type Outcome } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { choosePayload, expiryOf } from "../../platform/push/message.ts";
import type { PushResult } from "../../platform/push/result.ts";
import { sendAll } from "../../platform/push/send.ts";
import { isReachable, type PushTarget, targetOf } from "../../platform/push/targets.ts";
import { DAY_MS } from "../../platform/time.ts";
import { iso } from "../../rules/game/schemas.ts";
import type { Alarm } from "../base/alarm.ts";
import { askedToWaitUntil } from "../webhook/retry-schedule.ts";
import type { PlayerStorage } from "./storage.ts";

/** `epoch` is the account's when it was registered. */
type StoredDevice = PushTarget & { id: string; epoch: number; registeredAt: number };

interface Retry {
  deviceId: string;
  payload: PushPayload;
  failures: number;
  dueAt: number;
}

interface Attempt {
  device: StoredDevice;
  payload: PushPayload;
  /** Before this attempt. */
  failures: number;
}

/** Both lists have the newest first. */
export interface PushState {
  devices: StoredDevice[];
  retries: Retry[];
}

export const NO_PUSH: PushState = { devices: [], retries: [] };

const RETRY_GAPS_SECONDS = [10, 60, 300, 1800, 7200];
const RETRIES_KEPT = 30;

function viewOf(device: StoredDevice): Device {
  const { id, kind, registeredAt } = device;
  return { id, kind, display: kind === "fcm" ? device.display : undefined, registeredAt: iso(registeredAt) };
}

/** Null if the attempt is not to be repeated. */
function retryOf({ device, payload, failures, outcome, retryAfter }: Attempt & PushResult, now: number): Retry | null {
  const gap = RETRY_GAPS_SECONDS[failures];
  if (outcome !== "transient" || gap === undefined) return null;
  // The jitter keeps players from all retrying together after an outage.
  const backoffEnds = now + Math.round(gap * 1000 * (1 + Math.random() / 5));
  const dueAt = Math.max(backoffEnds, askedToWaitUntil(retryAfter ?? null, now) ?? 0);
  return dueAt < expiryOf(payload) ? { deviceId: device.id, payload, failures: failures + 1, dueAt } : null;
}

/** A player's devices, and the pushes to them that await a retry. */
export class Push {
  constructor(
    private readonly env: Env,
    private readonly storage: PlayerStorage,
    private readonly alarm: Alarm,
  ) {}

  /** Those that a push can reach. */
  get devices(): Device[] {
    return this.reachable.map(viewOf);
  }

  /** When `retry` is next due. Infinity if never. */
  get dueAt(): number {
    return Math.min(...this.state.retries.map(({ dueAt }) => dueAt));
  }

  register(id: string, request: DeviceRequest): Outcome<Device> {
    const target = targetOf(this.env, request);
    if (!target.ok) return target;
    const now = Date.now();
    const device = { ...target.value, id, epoch: this.epoch, registeredAt: now };
    // Apps register at every launch, so a repeat is stored at most once a day.
    const repeated = this.state.devices.find(
      (each) =>
        now - each.registeredAt < DAY_MS && JSON.stringify({ ...each, registeredAt: now }) === JSON.stringify(device),
    );
    if (repeated) return accept(viewOf(repeated));
    const others = this.state.devices.filter((each) => each.id !== id && each.address !== device.address);
    this.save({ devices: [device, ...others] });
    return accept(viewOf(device));
  }

  remove(id: string): void {
    this.save({ devices: this.state.devices.filter((each) => each.id !== id) });
  }

  /** Erases the devices from before a sign-out everywhere. */
  dropRevoked(): void {
    if (this.state.devices.some(({ epoch }) => epoch !== this.epoch)) this.save({});
  }

  /** Cancels the retries of the events up to this cursor, which an app has. */
  dropRetriesUpTo(cursor: number): void {
    if (this.state.retries.length === 0) return;
    const seen = this.storage.data.feed?.events.filter(({ n }) => n <= cursor) ?? [];
    const isSeen = ({ payload }: Retry) =>
      seen.some(({ matchId, type, at }) => matchId === payload.matchId && type === payload.type && at === payload.at);
    this.save({ retries: this.state.retries.filter((each) => !isSeen(each)) });
  }

  /** Takes one match's events. Resolves within 5 s, once each device has had its first attempt and any retry is stored. */
  async send(events: FeedEvent[]): Promise<void> {
    const payload = choosePayload(events, Date.now());
    if (!payload) return;
    this.save({ retries: this.state.retries.filter((each) => each.payload.matchId !== payload.matchId) });
    await this.attempt(this.reachable.map((device) => ({ device, payload, failures: 0 })));
  }

  /** Makes one batch of the retries that are due. They stay stored meanwhile, in case of a crash. */
  async retry(): Promise<void> {
    const now = Date.now();
    const due = this.state.retries.filter(({ dueAt }) => dueAt <= now).slice(0, DEVICE_LIMITS.perPlayer);
    const attempts = due.flatMap(({ deviceId, payload, failures }) => {
      const device = this.reachable.find(({ id }) => id === deviceId);
      return device && !this.isStale(payload, now) ? { device, payload, failures } : [];
    });
    await this.attempt(attempts, due);
  }

  private get state(): PushState {
    return this.storage.data.push;
  }

  private get epoch(): number {
    return this.storage.data.account?.epoch ?? 0;
  }

  private get reachable(): StoredDevice[] {
    return this.state.devices.filter((each) => each.epoch === this.epoch && isReachable(this.env, each));
  }

  /** Whether it has expired, or its match has had a later event. */
  private isStale(payload: PushPayload, now: number): boolean {
    const events = this.storage.data.feed?.events ?? [];
    return expiryOf(payload) <= now || events.some(({ matchId, at }) => matchId === payload.matchId && at > payload.at);
  }

  /** Sends, and then stores the outcome in place of the retries `done`. */
  private async attempt(attempts: Attempt[], done: Retry[] = []): Promise<void> {
    const results = attempts.length > 0 ? await sendAll(this.env, attempts) : [];
    // By address, since a device may have been registered with a new one meanwhile.
    const dead = results.filter(({ outcome }) => outcome === "gone").map(({ device }) => device.address);
    const added = results.flatMap((result) => retryOf(result, Date.now()) ?? []);
    this.save({
      devices: this.state.devices.filter(({ address }) => !dead.includes(address)),
      retries: [...added, ...this.state.retries.filter((each) => !done.includes(each))],
    });
  }

  /** Applies the limits, and writes only if something has changed. */
  private save(change: Partial<PushState>): void {
    const wanted = { ...this.state, ...change };
    const devices = wanted.devices.filter(({ epoch }) => epoch === this.epoch).slice(0, DEVICE_LIMITS.perPlayer);
    const retries = wanted.retries.filter(({ deviceId }) => devices.some(({ id }) => id === deviceId));
    const push = { devices, retries: retries.slice(0, RETRIES_KEPT) };
    if (JSON.stringify(push) === JSON.stringify(this.state)) return;
    this.storage.write({ push });
    this.alarm.fireBy(this.dueAt);
  }
}
