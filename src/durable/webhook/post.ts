import { Webhook } from "standardwebhooks";
import type { Attempt } from "../../api/webhooks.ts";
import { iso } from "../../rules/game/schemas.ts";
import { ATTEMPT_TIMEOUT_MS, askedToWaitUntil, isGatewayError } from "./retry-schedule.ts";

export interface Posted extends Attempt {
  waitUntil: number | null;
}

/** One attempt, signed afresh with every secret that counts. It never throws. */
export async function post(url: string, secrets: string[], id: string, body: string): Promise<Posted> {
  const now = Date.now();
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), ATTEMPT_TIMEOUT_MS);
  try {
    const headers = {
      "content-type": "application/json",
      "user-agent": "Tiltyard",
      "webhook-id": id,
      "webhook-timestamp": String(Math.floor(now / 1000)),
      "webhook-signature": secrets.map((secret) => new Webhook(secret).sign(id, new Date(now), body)).join(" "),
    };
    // A redirect could lead past the check of the address, and a body could carry what is behind it.
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal: timeout.signal });
    await response.body?.cancel().catch(() => undefined);
    const retryAfter = response.ok || isGatewayError(response) ? null : response.headers.get("retry-after");
    const waitUntil = askedToWaitUntil(retryAfter, Date.now());
    return { at: iso(now), status: response.status, error: null, waitUntil };
  } catch {
    return { at: iso(now), status: null, error: timeout.signal.aborted ? "timeout" : "unreachable", waitUntil: null };
  } finally {
    clearTimeout(timer);
  }
}
