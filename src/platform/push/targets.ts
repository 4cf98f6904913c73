// Checks a device's registration, and says whether a stored one can be reached.
import { DEVICE_KINDS, type DeviceKind, type DeviceRequest } from "../../api/devices.ts";
import { accept, invalidField, type Outcome, refuse } from "../../api/problems.ts";
import type { Env } from "../env.ts";
import { settingsOf } from "../settings.ts";
import { whyEndpointIsRefused } from "./addresses.ts";
import type { FcmTarget } from "./fcm.ts";
import { isPublicKey, vapidKeyIdOf, type WebPushTarget } from "./web-push.ts";

export type PushTarget = FcmTarget | WebPushTarget;

const ENABLED_BY = { fcm: "TILTYARD_FCM_SERVICE_ACCOUNT", webpush: "WEB_PUSH_CONTACT" } as const;

export function enabledKinds(env: Env): DeviceKind[] {
  return DEVICE_KINDS.filter((kind) => settingsOf(env)[ENABLED_BY[kind]]);
}

const whyRefused = (env: Env, endpoint: string) => whyEndpointIsRefused(endpoint, settingsOf(env).LOCAL === "on");

export function targetOf(env: Env, request: DeviceRequest): Outcome<PushTarget> {
  const { kind } = request;
  if (!enabledKinds(env).includes(kind))
    return refuse(invalidField("kind", `This server has ${kind} off. Its operator must set ${ENABLED_BY[kind]}`));
  if (kind === "fcm") return accept({ kind, address: request.token, display: request.display ?? "notification" });
  const { endpoint, keys } = request;
  const reason = whyRefused(env, endpoint);
  if (reason) return refuse(invalidField("endpoint", reason));
  if (!isPublicKey(keys.p256dh)) return refuse(invalidField("keys.p256dh", "Not an uncompressed P-256 public key"));
  return accept({ kind, address: new URL(endpoint).href, keys, vapidKeyId: vapidKeyIdOf(env) });
}

/** The endpoint is checked again, because a local server's backup can be restored to a deployment. */
export function isReachable(env: Env, target: PushTarget): boolean {
  if (!enabledKinds(env).includes(target.kind)) return false;
  return target.kind === "fcm" || (target.vapidKeyId === vapidKeyIdOf(env) && !whyRefused(env, target.address));
}
