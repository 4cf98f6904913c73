import type { Device, DeviceRequest } from "../../api/devices.ts";
import type { FeedEvent } from "../../api/feed.ts";
import { accept, type Outcome } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import type { Alarm } from "../base/alarm.ts";
import type { PlayerStorage } from "./storage.ts";

export interface PushState {
  devices: Device[];
}

export const NO_PUSH: PushState = { devices: [] };

export class Push {
  constructor(
    readonly env: Env,
    private readonly storage: PlayerStorage,
    readonly alarm: Alarm,
  ) {}

  get devices(): Device[] {
    return this.storage.data.push.devices;
  }

  /** When `retry` is next due. Infinity if never. */
  get dueAt(): number {
    return Number.POSITIVE_INFINITY;
  }

  register(id: string, _device: DeviceRequest): Outcome<Device> {
    return accept({ id });
  }

  remove(_id: string): void {}

  /** Resolves within 5 s, once each device has had its first attempt and any retry is stored. */
  async send(_events: FeedEvent[]): Promise<void> {}

  async retry(): Promise<void> {}
}
