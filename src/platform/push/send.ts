import type { PushPayload } from "../../api/devices.ts";
import type { Env } from "../env.ts";
import { logFailure } from "../log.ts";
import { settingsOf } from "../settings.ts";
import { FcmSender } from "./fcm.ts";
import { messageOf } from "./message.ts";
import type { PushResult } from "./result.ts";
import type { PushTarget } from "./targets.ts";
import { sendWebPush } from "./web-push.ts";

/** For a whole batch, with any request for a bearer token. A match's outbox is waiting. */
const TIMEOUT_MS = 4000;

/** Makes one attempt at each push, all at once. A service's fault is returned as a result. */
export async function sendAll<Each extends { device: PushTarget; payload: PushPayload }>(
  env: Env,
  pushes: Each[],
): Promise<(Each & PushResult)[]> {
  const { TILTYARD_FCM_SERVICE_ACCOUNT: account, LOCAL } = settingsOf(env);
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const fcm = account && new FcmSender(account, LOCAL === "on", timeout.signal);

  async function attempt({ device, payload }: Each): Promise<PushResult> {
    const message = messageOf(payload, Date.now());
    try {
      if (device.kind === "webpush") return await sendWebPush(env, device, message, timeout.signal);
      return fcm ? await fcm.send(device, message) : { outcome: "refused", cause: "FCM is off" };
    } catch {
      // The error's message may quote the device's address.
      return { outcome: "transient", cause: timeout.signal.aborted ? "No answer in time" : "The request failed" };
    }
  }

  const results = await Promise.all(pushes.map(async (push) => ({ ...push, ...(await attempt(push)) })));
  clearTimeout(timer);
  for (const { device, outcome, cause } of results) {
    if (outcome === "transient" || outcome === "refused")
      logFailure("warn", "push", { kind: device.kind, outcome }, cause);
  }
  return results;
}
