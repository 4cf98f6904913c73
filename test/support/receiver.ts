// Mocks every webhook receiver by replacing fetch, which the Durable Objects share with the test.
import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, vi } from "vitest";
import { EVENTS_PER_LANE } from "../../src/durable/webhook/capacity.ts";
import { sendToEndpoint } from "../../src/durable/webhook/client.ts";
import { laneActor } from "../../src/durable/webhook/routing.ts";
import { MAX_HOLD_MS } from "../../src/durable/webhook/write-buffer.ts";
import { call, ok } from "./runtime.ts";

/** The lanes that tests use. */
export const LANES = [0, 1, 2, 3];

const receivers = new Map();

// Never restored, so that no late retry can leave the machine.
vi.stubGlobal("fetch", async (url, { headers, body, redirect, signal }) => {
  const receiver = receivers.get(url);
  if (!receiver) throw new TypeError(`Nothing listens at ${url}`);
  const request = { headers, body, redirect, event: JSON.parse(body) };
  receiver.requests.push(request);
  // Poll, because awaiting a promise that the test resolves would resume outside the Durable Object.
  while (receiver.hangs && !signal.aborted) await scheduler.wait(5);
  signal.throwIfAborted();
  const { status = 204, headers: sent } = receiver.answer(request);
  return new Response(null, { status, headers: sent });
});

export const soon = (probe) => vi.waitFor(probe, { timeout: 15_000, interval: 2 });

/** `answer(request)` returns `{status, headers}` or throws. While `hangs` is true, the receiver does not respond. */
export function newReceiver(answer = () => ({})) {
  const receiver = { url: `https://receiver-${receivers.size}.test/hook`, requests: [], answer, hangs: false };
  receivers.set(receiver.url, receiver);
  onTestFinished(() => {
    receiver.hangs = false;
  });
  return receiver;
}

export const verified = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);

/** The test runner waits forever for a log line from an object that is evicted while the line is on its way. */
export function silenceLogs() {
  for (const level of ["warn", "error"] as const) vi.spyOn(console, level).mockImplementation(() => {});
}

/** Overrides MAX_HOLD_MS, so that no test depends on the machine's speed. Counts the times that it expires. */
export function holdFor(ms) {
  const [later, holds] = [setTimeout, { expired: 0 }];
  vi.spyOn(globalThis, "setTimeout").mockImplementation((work, asked) => {
    const expire = () => {
      holds.expired++;
      work();
    };
    return asked === MAX_HOLD_MS ? later(expire, ms) : later(work, asked);
  });
  return holds;
}

/** Events that happen now, as an outbox would send them. Their ids are `msg_N`, from `from`. */
export function messages(count, from = 0, data = {}) {
  const [type, happenedAt] = ["match.created", Date.now()];
  return Array.from({ length: count }, (_, i) => ({
    id: `msg_${from + i}`,
    type,
    body: JSON.stringify({ type, timestamp: new Date(happenedAt), data: { sequence: from + i, ...data } }),
    happenedAt,
  }));
}

/** The ids of the events in a request, whether it is a batch or not. */
export const idsIn = ({ headers, event }) => event.data?.events?.map(({ id }) => id) ?? [headers["webhook-id"]];

/** A receiver, registered until the test ends. */
export async function newEndpoint(token, { events = undefined, answer = undefined, batchSize = undefined } = {}) {
  const receiver = newReceiver(answer);
  const { id, secret } = await ok("POST", "/v1/webhooks", token, { url: receiver.url, events, batchSize });
  const path = `/v1/webhooks/${id}`;
  onTestFinished(() => call("DELETE", path, token));
  const stub = (lane = 0) => laneActor(env, id, lane);
  const deliveries = async (query = "") => (await ok("GET", `${path}/deliveries${query}`, token)).items;
  /** Waits until the lanes have no request in flight. */
  const settled = (lanes = LANES) => {
    const isSettled = (actor) => expect(actor.deliveries.hasRequestsInFlight).toBe(false);
    return Promise.all(lanes.map((lane) => soon(() => runInDurableObject(stub(lane), isSettled))));
  };
  return Object.assign(receiver, {
    settled,
    id,
    secret,
    path,
    stub,
    deliveries,
    read: () => ok("GET", path, token),
    change: (change) => ok("PATCH", path, token, change),
    test: () => ok("POST", `${path}/test`, token),
    runAlarm: (lane = 0) => runDurableObjectAlarm(stub(lane)),
    evict: (lane = 0) => runInDurableObject(stub(lane), (_, ctx) => ctx.abort("Evicted")).catch(() => {}),
    /** Advances a stopped clock. Runs the extra lanes' alarms, and then the main lane's, which syncs them. */
    async pass(seconds, clock) {
      await settled();
      clock.pass(seconds);
      await Promise.all(LANES.slice(1).map((lane) => runDurableObjectAlarm(stub(lane))));
      await settled(LANES.slice(1));
      await runDurableObjectAlarm(stub());
      await runInDurableObject(stub(), (actor) => actor.coordinator.tasks.run(() => {}));
      await settled();
    },
    /** Sends messages to the endpoint as a match does, using this isolate's cached lane count. */
    send: (sent) => sendToEndpoint(env, id, sent),
    /** The id of every event that has been posted, with repeats. */
    ids: () => receiver.requests.flatMap(idsIn),
    /** Every page of deliveries. */
    async allDeliveries(query = "", limit = 200) {
      const all = [];
      for (let cursor = ""; cursor !== null; ) {
        const page = await ok(
          "GET",
          `${path}/deliveries?limit=${limit}${query}${cursor && `&cursor=${cursor}`}`,
          token,
        );
        all.push(...page.items);
        cursor = page.next;
      }
      return all;
    },
    /** How many lanes take new events. */
    lanes: async () => (await stub().receive([])).routing.lanes,
    /**
     * Makes the endpoint split into this many lanes, by simulating five seconds of load. The load is one event sent
     * many times, so it leaves just one delivery, `load`. It needs a stopped clock.
     */
    async split(lanes, clock) {
      const sync = async () => {
        clock.pass(5);
        await runInDurableObject(stub(), (actor) => actor.alarm());
      };
      await sync();
      await stub().receive(Array(EVENTS_PER_LANE * 5 * lanes).fill({ ...messages(1)[0], id: "load" }));
      await sync();
    },
    /** The newest delivery, once that many attempts at it are recorded. */
    attempted: (count) =>
      soon(async () => {
        const [delivery] = await deliveries();
        expect(delivery?.attemptCount).toBe(count);
        return delivery;
      }),
    /** Waits for an event of this type, and returns every event so far. */
    waitForEvent: (type) =>
      soon(() => {
        const events = receiver.requests.map(({ event }) => event);
        expect(events.map((event) => event.type)).toContain(type);
        return events;
      }),
  });
}
