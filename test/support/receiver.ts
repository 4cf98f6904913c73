// Stands in for every webhook receiver. The objects share the test's isolate, and so its fetch.
import { runDurableObjectAlarm } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, vi } from "vitest";
import { call, ok } from "./runtime.ts";

const receivers = new Map();

// Never restored, so that no late retry can leave the machine.
vi.stubGlobal("fetch", async (url, { headers, body, redirect, signal }) => {
  const receiver = receivers.get(url);
  if (!receiver) throw new TypeError(`Nothing listens at ${url}`);
  const request = { headers, body, redirect, event: JSON.parse(body) };
  receiver.requests.push(request);
  // Polled, since a promise that the test resolved would carry on outside the object.
  while (receiver.hangs && !signal.aborted) await scheduler.wait(5);
  signal.throwIfAborted();
  const { status = 204, headers: sent } = receiver.answer(request);
  return new Response(null, { status, headers: sent });
});

export const soon = (probe) => vi.waitFor(probe, { timeout: 15_000, interval: 2 });

/** `answer(request)` gives `{status, headers}` or throws. While it `hangs` it gives nothing. */
export function newReceiver(answer = () => ({})) {
  const receiver = { url: `https://receiver-${receivers.size}.test/hook`, requests: [], answer, hangs: false };
  receivers.set(receiver.url, receiver);
  onTestFinished(() => {
    receiver.hangs = false;
  });
  return receiver;
}

export const verified = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);

/** A receiver, registered until the test ends. */
export async function newEndpoint(token, { events = undefined, answer = undefined } = {}) {
  const receiver = newReceiver(answer);
  const { id, secret } = await ok("POST", "/v1/webhooks", token, { url: receiver.url, events });
  const path = `/v1/webhooks/${id}`;
  onTestFinished(() => call("DELETE", path, token));
  const stub = () => env.ENDPOINTS.get(env.ENDPOINTS.idFromString(id));
  const deliveries = async (query = "") => (await ok("GET", `${path}/deliveries${query}`, token)).items;
  return Object.assign(receiver, {
    id,
    secret,
    path,
    stub,
    deliveries,
    read: () => ok("GET", path, token),
    change: (change) => ok("PATCH", path, token, change),
    test: () => ok("POST", `${path}/test`, token),
    ring: () => runDurableObjectAlarm(stub()),
    /** The newest delivery, once that many attempts at it are recorded. */
    attempted: (count) =>
      soon(async () => {
        const [delivery] = await deliveries();
        expect(delivery?.attemptCount).toBe(count);
        return delivery;
      }),
    /** Every event so far, once one of that type has come. */
    hears: (type) =>
      soon(() => {
        const events = receiver.requests.map(({ event }) => event);
        expect(events.map((event) => event.type)).toContain(type);
        return events;
      }),
  });
}
