// Firebase Cloud Messaging's HTTP v1 API.
import { importPKCS8, SignJWT } from "jose";
import { z } from "zod";
import { fcmUrls } from "./addresses.ts";
import type { PushMessage } from "./message.ts";
import { type PushResult, resultOf } from "./result.ts";
import type { ServiceAccount } from "./settings.ts";

export interface FcmTarget {
  kind: "fcm";
  /** The registration token. */
  address: string;
  display: "notification" | "data";
}

const SCOPE = "https://www.googleapis.com/auth/firebase.messaging";
const RENEW_EARLY_MS = 60_000;

const grantSchema = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: z.number() });
const errorSchema = z.object({
  error: z.object({
    message: z.string().default(""),
    details: z
      .object({
        errorCode: z.string().max(50).optional(),
        fieldViolations: z.array(z.object({ field: z.string().optional() })).default([]),
      })
      .array()
      .default([]),
  }),
});

/** By private key, for the whole isolate. It holds no promise, since two objects cannot share one. */
const bearerTokens = new Map<string, { token: string; renewAt: number }>();

const jsonOf = (response: Response) => response.json().catch(() => null);

function bodyOf({ address, display }: FcmTarget, message: PushMessage): object {
  const { payload, ttlSeconds, expiresAt, collapseKey, isUrgent } = message;
  const common = { token: address, data: payload };
  const android = { ttl: `${ttlSeconds}s`, collapse_key: collapseKey, priority: isUrgent ? "HIGH" : "NORMAL" };
  const headers = { "apns-expiration": String(Math.ceil(expiresAt / 1000)), "apns-collapse-id": collapseKey };
  if (display === "notification") {
    const notification = { body: payload.text };
    return { ...common, notification, android: { ...android, notification: { tag: collapseKey } }, apns: { headers } };
  }
  // Apple takes a background message only at this priority.
  const background = { ...headers, "apns-push-type": "background", "apns-priority": "5" };
  return { ...common, android, apns: { headers: background, payload: { aps: { "content-available": 1 } } } };
}

/** A 404 can also mean a wrong project, and a 400 a wrong message. Neither is the device's fault. */
async function resultOfSending(response: Response): Promise<PushResult> {
  const result = resultOf(response, "FCM");
  const error = errorSchema.safeParse(await jsonOf(response)).data?.error;
  if (!error) return result;
  const code = error.details.find(({ errorCode }) => errorCode)?.errorCode;
  const fields = error.details.flatMap(({ fieldViolations }) => fieldViolations.map(({ field }) => field));
  const blamesToken = fields.includes("message.token") || /not a valid FCM registration token/i.test(error.message);
  const isGone = (response.status === 404 && code === "UNREGISTERED") || (response.status === 400 && blamesToken);
  return { ...result, outcome: isGone ? "gone" : result.outcome, cause: `${result.cause} ${code ?? ""}`.trim() };
}

/** Sends the messages of one batch, which share a time limit and any request for a bearer token. */
export class FcmSender {
  private readonly urls: { token: string; send: string };
  private renewal: Promise<string | PushResult> | undefined;

  constructor(
    private readonly account: ServiceAccount,
    isLocalServer: boolean,
    private readonly signal: AbortSignal,
  ) {
    this.urls = fcmUrls(account, isLocalServer);
  }

  async send(target: FcmTarget, message: PushMessage): Promise<PushResult> {
    const body = JSON.stringify({ message: bodyOf(target, message) });
    const cached = bearerTokens.get(this.account.private_key);
    if (cached && Date.now() < cached.renewAt) {
      const response = await this.post(cached.token, body);
      if (response.status !== 401) return resultOfSending(response);
      await response.body?.cancel();
    }
    this.renewal ??= this.renewToken();
    const renewed = await this.renewal;
    return typeof renewed === "string" ? resultOfSending(await this.post(renewed, body)) : renewed;
  }

  private post(token: string, body: string): Promise<Response> {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    return fetch(this.urls.send, { method: "POST", headers, body, redirect: "manual", signal: this.signal });
  }

  /** Returns the new token, or why there is none. */
  private async renewToken(): Promise<string | PushResult> {
    const { client_email, private_key } = this.account;
    bearerTokens.delete(private_key);
    const iat = Math.floor(Date.now() / 1000);
    const assertion = await new SignJWT({ iss: client_email, scope: SCOPE, aud: this.urls.token, iat, exp: iat + 3600 })
      .setProtectedHeader({ typ: "JWT", alg: "RS256" })
      .sign(await importPKCS8(private_key, "RS256"));
    const body = new URLSearchParams({ grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer", assertion });
    const response = await fetch(this.urls.token, { method: "POST", body, redirect: "manual", signal: this.signal });
    const grant = grantSchema.safeParse(await jsonOf(response)).data;
    if (!response.ok) return resultOf(response, "Asked to sign in TILTYARD_FCM_SERVICE_ACCOUNT, Google");
    if (!grant) return { outcome: "transient", cause: "Google's reply held no bearer token" };
    const renewAt = (iat + grant.expires_in) * 1000 - RENEW_EARLY_MS;
    bearerTokens.set(private_key, { token: grant.access_token, renewAt });
    return grant.access_token;
  }
}
