import { Webhook } from "standardwebhooks";
import type { Attempt } from "../../api/webhooks.ts";
import { iso } from "../../rules/game/schemas.ts";
import { ATTEMPT_TIMEOUT_MS, askedToWaitUntil, isGatewayError } from "./retry-schedule.ts";

export interface PostResult {
  attempt: Attempt;
  succeeded: boolean;
  startedAt: number;
  tookMs: number;
  /** From the receiver's Retry-After. */
  waitUntil: number | null;
}

/** Makes one attempt, signed with each of the secrets. It never throws. */
export async function post(url: string, secrets: string[], id: string, body: string): Promise<PostResult> {
  const startedAt = Date.now();
  const resultOf = (response: Response | null, error: Attempt["error"]): PostResult => {
    const retryAfter =
      !response || response.ok || isGatewayError(response) ? null : response.headers.get("retry-after");
    return {
      attempt: { at: iso(startedAt), status: response?.status ?? null, error },
      succeeded: response?.ok ?? false,
      startedAt,
      tookMs: Date.now() - startedAt,
      waitUntil: askedToWaitUntil(retryAfter, Date.now()),
    };
  };
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), ATTEMPT_TIMEOUT_MS);
  try {
    const headers = {
      "content-type": "application/json",
      "user-agent": "Tiltyard",
      "webhook-id": id,
      "webhook-timestamp": String(Math.floor(startedAt / 1000)),
      "webhook-signature": secrets.map((secret) => new Webhook(secret).sign(id, new Date(startedAt), body)).join(" "),
    };
    // A redirect could lead to an address that would be refused, and a reply's body could reveal what is there.
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal: timeout.signal });
    await response.body?.cancel().catch(() => undefined);
    return resultOf(response, null);
  } catch {
    return resultOf(null, timeout.signal.aborted ? "timeout" : "unreachable");
  } finally {
    clearTimeout(timer);
  }
}
