import type { Page } from "../api/common.ts";
import type { Device, DeviceRequest, PushConfig } from "../api/devices.ts";
import { path } from "./http.ts";
import type { Session } from "./session.ts";

/** `tiltyard.devices`: where the player's events are pushed while no app is listening. */
export class Devices {
  constructor(private readonly session: Session) {}

  /** Which kinds of push are on, and the key that a browser subscribes with. */
  config(): Promise<PushConfig> {
    return this.session.request("GET", "/v1/push");
  }

  /** The app chooses the id. This replaces any of the player's devices with the same id, token or endpoint. */
  register(id: string, device: DeviceRequest): Promise<Device> {
    return this.session.request("PUT", path`/v1/players/me/devices/${id}`, { body: device });
  }

  list(): Promise<Page<Device>> {
    return this.session.request("GET", "/v1/players/me/devices");
  }

  /** Call it before `signOut`, which does not stop pushes. */
  remove(id: string): Promise<void> {
    return this.session.request("DELETE", path`/v1/players/me/devices/${id}`);
  }
}
