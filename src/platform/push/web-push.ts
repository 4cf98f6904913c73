// Web Push (RFC 8030), signed by VAPID (RFC 8292).
import { Buffer } from "node:buffer";
import { createECDH } from "node:crypto";
import { importJWK, SignJWT } from "jose";
import type { Env } from "../env.ts";
import { derive } from "../secrets.ts";
import { settingsOf } from "../settings.ts";
import { CURVE, encrypt, type SubscriptionKeys } from "./encryption.ts";
import type { PushMessage } from "./message.ts";
import { type PushResult, resultOf } from "./result.ts";

export interface WebPushTarget {
  kind: "webpush";
  address: string;
  keys: SubscriptionKeys;
  /** A subscription works only with the VAPID key that it was made for. */
  vapidKeyId: string;
}

/** Half of the most that is allowed, in case a service's clock differs. */
const JWT_SECONDS = 12 * 3600;

export function vapidKeyIdOf(env: Env): string {
  return derive(env, "vapid key id").slice(0, 8);
}

/** In base64url. They are derived from the token secret, so there is no other secret to make or keep. */
export function vapidKeysOf(env: Env): { publicKey: string; privateKey: string } {
  const privateKey = Buffer.from(derive(env, "vapid key"), "hex");
  const pair = createECDH(CURVE);
  pair.setPrivateKey(privateKey);
  return { publicKey: pair.getPublicKey("base64url"), privateKey: privateKey.toString("base64url") };
}

/** Whether a subscription's `p256dh` is an uncompressed point on the curve. */
export function isPublicKey(base64: string): boolean {
  const point = Buffer.from(base64, "base64url");
  const pair = createECDH(CURVE);
  pair.generateKeys();
  try {
    pair.computeSecret(point);
    return point[0] === 4;
  } catch {
    return false;
  }
}

async function authorizationFor(env: Env, endpoint: string): Promise<string> {
  const { publicKey, privateKey: d } = vapidKeysOf(env);
  const coordinate = (from: number) => Buffer.from(publicKey, "base64url").toString("base64url", from, from + 32);
  const key = await importJWK({ kty: "EC", crv: "P-256", x: coordinate(1), y: coordinate(33), d }, "ES256");
  const exp = Math.floor(Date.now() / 1000) + JWT_SECONDS;
  const jwt = await new SignJWT({ aud: new URL(endpoint).origin, sub: settingsOf(env).WEB_PUSH_CONTACT, exp })
    .setProtectedHeader({ typ: "JWT", alg: "ES256" })
    .sign(key);
  return `vapid t=${jwt}, k=${publicKey}`;
}

export async function sendWebPush(
  env: Env,
  { address, keys }: WebPushTarget,
  { payload, ttlSeconds, collapseKey, isUrgent }: PushMessage,
  signal: AbortSignal,
): Promise<PushResult> {
  const body = await encrypt(JSON.stringify(payload), keys);
  const headers = {
    authorization: await authorizationFor(env, address),
    "content-encoding": "aes128gcm",
    "content-type": "application/octet-stream",
    ttl: String(ttlSeconds),
    topic: collapseKey,
    urgency: isUrgent ? "high" : "normal",
  };
  // A redirect could lead away from the known services.
  const response = await fetch(address, { method: "POST", headers, body, redirect: "manual", signal });
  await response.body?.cancel().catch(() => undefined);
  const result = resultOf(response, new URL(address).hostname);
  return response.status === 404 || response.status === 410 ? { ...result, outcome: "gone" } : result;
}
