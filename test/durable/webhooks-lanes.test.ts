import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import fc from "fast-check";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { EndpointActor } from "../../dist/worker/index.js";
import { LIMITS } from "../../src/api/limits.ts";
import { EVENTS_PER_LANE, MAX_LANES, maxEventsPerSecond, resize } from "../../src/durable/webhook/capacity.ts";
import { laneFor } from "../../src/durable/webhook/routing.ts";
import { TestMatch } from "../support/match.ts";
import { idsIn, LANES, messages, newEndpoint, newReceiver, silenceLogs, soon, verified } from "../support/receiver.ts";
import { newKey, newPlayer, OPERATOR, ok, refused, stopClock, whileFailing } from "../support/runtime.ts";

const HOUR = 3600;
const ACTOR = Object.getPrototypeOf(EndpointActor.prototype);

let clock = null;
let key = null;

beforeEach(async () => {
  clock = stopClock();
  silenceLogs();
  ({ key } = await newKey());
});

/** An endpoint with four lanes, whose receiver has received nothing yet. */
async function busyEndpoint(token = key) {
  const endpoint = await newEndpoint(token);
  await endpoint.split(4, clock);
  await endpoint.attempted(1);
  endpoint.requests.length = 0;
  expect(await endpoint.lanes()).toBe(4);
  return endpoint;
}

const inLane = (lane, count, from = 0) =>
  messages(count * 8 + 50, from)
    .filter(({ id }) => laneFor(id, 4) === lane)
    .slice(0, count);
const oneInEachLane = (from = 0) => LANES.flatMap((lane) => inLane(lane, 1, from));
const idsOf = (items) => items.map(({ id }) => id);

describe("how many lanes an endpoint gets", () => {
  /** The number of lanes after each of 30 syncs. `receiver` returns its time and failure rate, by the number of lanes. */
  function sizes(eventsPerSecond, receiver, { lanes = 1, receiverMs = 0, batchSize = undefined } = {}) {
    let state = { lanes, receiverMs, busyAt: 0 };
    return Array.from({ length: 30 }, (_, i) => {
      const { ms, failureRate = 0 } = receiver(state.lanes);
      const load = { eventsPerSecond, requests: 1000, failures: 1000 * failureRate, requestMs: 1000 * ms };
      state = resize({ lanes: state.lanes, batchSize }, state, load, (i + 1) * 5000);
      return state.lanes;
    });
  }

  test.each([
    ["250,000 players", 16_800, 512],
    ["two million players", 134_400, 4096],
  ])("%s and a receiver that takes 100 ms get lanes with room to spare", (_, eventsPerSecond, lanes) => {
    expect(sizes(eventsPerSecond, () => ({ ms: 100 })).slice(3)).toEqual(Array(27).fill(lanes));
    expect((maxEventsPerSecond(100) * lanes) / MAX_LANES).toBeGreaterThan(1.5 * eventsPerSecond);
  });

  test("batches need fewer lanes", () => {
    expect(sizes(16_800, () => ({ ms: 100 }), { batchSize: 100 }).at(-1)).toBe(64);
  });

  test("a receiver that slows down as it is given more connections stops the growth", () => {
    expect(sizes(16_800, (lanes) => ({ ms: lanes * 5 })).at(-1)).toBe(128);
  });

  test("an outage neither adds lanes nor merges them", () => {
    for (const ms of [1, 8000]) {
      const during = sizes(16_800, () => ({ ms, failureRate: 1 }), { lanes: 512, receiverMs: 100 });
      expect(during).toEqual(Array(30).fill(512));
    }
  });

  test("a slow or failing receiver gets only the lanes that taking the events in needs", () => {
    const receiver = fc.oneof(
      fc.record({ ms: fc.integer({ min: 501, max: 8000 }) }),
      fc.record({ ms: fc.integer({ min: 0, max: 8000 }), failureRate: fc.constantFrom(0.11, 0.5, 1) }),
    );
    fc.assert(
      fc.property(fc.nat(2_000_000), receiver, (eventsPerSecond, reply) => {
        const most = Math.min(MAX_LANES, Math.max(1, (2 * eventsPerSecond) / EVENTS_PER_LANE));
        expect(Math.max(...sizes(eventsPerSecond, () => reply))).toBeLessThanOrEqual(most);
      }),
    );
  });

  test("eight events a second never split an endpoint, whatever its receiver does", () => {
    fc.assert(fc.property(fc.nat(8000), (ms) => sizes(8, () => ({ ms })).every((lanes) => lanes === 1)));
  });

  test("a real endpoint splits for a healthy receiver that needs more connections, and not for a failing one", async () => {
    for (const [status, lanes] of [
      [500, 1],
      [204, 2],
    ]) {
      const endpoint = await newEndpoint(key, { answer: () => ({ status }) });
      // Six requests that take 400 ms, and 20 events a second.
      endpoint.hangs = true;
      await endpoint.send(Array(17).fill(messages(6)).flat());
      clock.pass(0.4);
      endpoint.hangs = false;
      await endpoint.settled();
      await endpoint.pass(4.6, clock);
      expect(await endpoint.lanes()).toBe(lanes);
    }
  });
});

describe("a split endpoint", () => {
  test("has six connections in each lane, posts a repeat once, and adds up its backlog", async () => {
    const endpoint = await busyEndpoint();
    const sent = LANES.flatMap((lane) => inLane(lane, 10));
    endpoint.hangs = true;
    await Promise.all([endpoint.send(sent), endpoint.send(sent)]);
    expect(endpoint.requests).toHaveLength(24);
    expect(await endpoint.change({})).toMatchObject({ backlog: 40 });
    endpoint.hangs = false;
    await endpoint.pass(5, clock);
    expect([endpoint.ids().sort(), (await endpoint.read()).backlog]).toEqual([idsOf(sent).sort(), 0]);
  });

  test("is found by matches, which then leave the main object alone", async () => {
    const endpoint = await busyEndpoint(OPERATOR);
    const receive = vi.spyOn(ACTOR, "receive");
    await (await TestMatch.atStepTwo()).resign("a");
    await endpoint.waitForEvent("match.finished");
    const routings = receive.mock.calls.map(([, routing]) => routing.lanes);
    expect([routings[0], new Set(routings.slice(1))]).toEqual([1, new Set([4])]);
    expect(idsOf(await endpoint.deliveries()).sort()).toEqual([...endpoint.ids(), "load"].sort());
  });

  test("lists its lanes' deliveries as one list, newest first, by page and by status", async () => {
    const endpoint = await busyEndpoint();
    endpoint.answer = ({ event }) => ({ status: event.data.sequence % 3 ? 204 : 500 });
    for (let from = 0; from < 60; from += 12) {
      clock.pass(0.1);
      await endpoint.send(messages(12, from));
    }
    await endpoint.settled();
    const all = await endpoint.allDeliveries();
    expect(idsOf(all).sort()).toEqual([...idsOf(messages(60)), "load"].sort());
    const times = all.map(({ createdAt }) => createdAt);
    expect(times).toEqual(times.toSorted().reverse());
    expect(await endpoint.allDeliveries("", 7)).toEqual(all);
    const pending = all.filter(({ status }) => status === "pending");
    expect([pending.length, await endpoint.allDeliveries("&status=pending", 3)]).toEqual([20, pending]);
  });

  test("pauses, moves, rotates and resumes in every lane before it answers", async () => {
    const [endpoint, moved] = [await busyEndpoint(), newReceiver()];
    endpoint.answer = () => ({ status: 500 });
    await endpoint.send(oneInEachLane());
    await endpoint.settled();
    await endpoint.change({ status: "paused" });
    await endpoint.send(oneInEachLane(100));
    expect(await endpoint.deliveries("?status=pending")).toMatchObject(Array(8).fill({ nextAttemptAt: null }));
    expect(await endpoint.change({ url: moved.url })).toMatchObject({ backlog: 8 });
    const { secret } = await ok("POST", `${endpoint.path}/rotate`, key, { overlapSeconds: 0 });
    expect([endpoint.requests.length, moved.requests.length]).toEqual([4, 0]);
    await endpoint.change({ status: "active" });
    await soon(() => expect(moved.requests).toHaveLength(8));
    for (const request of moved.requests) verified(secret, request);
  });

  test("tells a lane that could not be reached of a change at the next sync, even after a crash", async () => {
    const endpoint = await busyEndpoint();
    await endpoint.change({ status: "paused" });
    await endpoint.send(oneInEachLane());
    await whileFailing(ACTOR, ["syncLane"], () => endpoint.change({ status: "active" }));
    await endpoint.settled();
    expect(endpoint.requests).toHaveLength(1);
    await abortAllDurableObjects();
    await endpoint.pass(5, clock);
    expect(endpoint.requests).toHaveLength(4);
  });

  test("sends nothing to new lanes until all of them have its settings", async () => {
    const endpoint = await newEndpoint(key);
    await whileFailing(ACTOR, ["syncLane"], () => endpoint.split(4, clock));
    expect(await endpoint.lanes()).toBe(1);
    await endpoint.split(4, clock);
    expect(await endpoint.lanes()).toBe(4);
  });

  test.each([
    ["the main lane", 0, 0.1],
    ["another lane", 2, 5],
  ])("obeys a Retry-After that %s was given in every lane", async (_, lane, secondsToSpread) => {
    const endpoint = await busyEndpoint();
    const nextAttemptAt = clock.in(40);
    endpoint.answer = () => ({ status: 429, headers: { "retry-after": "40" } });
    await endpoint.send(inLane(lane, 1));
    await endpoint.pass(secondsToSpread, clock);
    endpoint.answer = () => ({});
    await endpoint.send(oneInEachLane(100));
    expect(await endpoint.deliveries("?status=pending")).toMatchObject(Array(5).fill({ nextAttemptAt }));
    expect(endpoint.requests).toHaveLength(1);
    await endpoint.pass(40, clock);
    expect(endpoint.requests).toHaveLength(6);
  });

  test("is disabled by a 410 in any lane, even across a crash, and can be enabled again", async () => {
    const endpoint = await busyEndpoint();
    endpoint.answer = () => ({ status: 410 });
    await endpoint.send(inLane(3, 1));
    await endpoint.settled();
    await abortAllDurableObjects();
    await endpoint.pass(5, clock);
    await endpoint.send(oneInEachLane(100));
    expect(await endpoint.read()).toMatchObject({ status: "disabled", disabledReason: "gone", backlog: 1 });
    await refused(409, "wrong_status", "POST", `${endpoint.path}/deliveries/${endpoint.ids()[0]}/replay`, key);
    endpoint.answer = () => ({});
    await endpoint.change({ status: "active" });
    await endpoint.pass(5, clock);
    expect([endpoint.requests.length, await endpoint.read()]).toMatchObject([2, { status: "active", backlog: 0 }]);
  });

  test("does not hold a 410 from its old URL against the new one", async () => {
    const [endpoint, moved] = [await busyEndpoint(), newReceiver()];
    endpoint.answer = () => ({ status: 410 });
    await endpoint.send(inLane(3, 1));
    await endpoint.settled();
    await endpoint.change({ url: moved.url });
    await endpoint.pass(5, clock);
    expect([moved.requests.length, (await endpoint.read()).status]).toEqual([1, "active"]);
  });

  test.each([
    [false, "disabled"],
    [true, "active"],
  ])("after three days of failure in one lane, and a success in another: %s, is %s", async (succeeds, status) => {
    const endpoint = await busyEndpoint();
    const [failing] = inLane(1, 1);
    endpoint.answer = (request) => ({ status: idsIn(request)[0] === failing.id ? 500 : 204 });
    await endpoint.send([failing]);
    await endpoint.pass(5, clock);
    if (succeeds) await endpoint.send(inLane(2, 1));
    await endpoint.pass(5, clock);
    await endpoint.pass(72 * HOUR, clock);
    expect(await endpoint.deliveries("?status=failed")).toMatchObject([{ id: failing.id }]);
    expect(await endpoint.read()).toMatchObject({ status, backlog: 0 });
  });

  test("bounds each lane's backlog, and adds up what they dropped", async () => {
    const endpoint = await busyEndpoint();
    await endpoint.change({ status: "paused" });
    await endpoint.stub(1).receive(messages(LIMITS.webhookBacklog + 2));
    await endpoint.stub(2).receive(messages(LIMITS.webhookBacklog + 3, 20_000));
    expect(await endpoint.change({})).toMatchObject({ backlog: 20_000, dropped: 5 });
    await abortAllDurableObjects();
    expect(await endpoint.read()).toMatchObject({ backlog: 20_000, dropped: 5 });
    expect(await endpoint.deliveries("?status=dropped")).toHaveLength(5);
  });

  test("is silent in every lane while players' webhooks are off", async () => {
    const endpoint = await busyEndpoint((await newPlayer()).token);
    await endpoint.change({ status: "paused" });
    await endpoint.send(oneInEachLane());
    for (const lane of LANES) {
      await runInDurableObject(endpoint.stub(lane), (actor) => {
        actor.env = { ...actor.env, PLAYER_WEBHOOKS: "off" };
      });
    }
    await endpoint.send(oneInEachLane(100));
    expect([await endpoint.change({ status: "active" }), endpoint.requests]).toMatchObject([{ backlog: 4 }, []]);
  });

  test("merges when quiet, still sends, lists and replays what its lanes hold, and then sleeps", async () => {
    const endpoint = await busyEndpoint();
    const sent = oneInEachLane();
    endpoint.answer = () => ({ status: 500 });
    await endpoint.send(sent);
    await endpoint.pass(60, clock);
    expect([await endpoint.lanes(), (await endpoint.read()).backlog]).toEqual([1, 4]);
    endpoint.answer = () => ({});
    await endpoint.send(inLane(3, 1, 100));
    expect(await endpoint.stub(3).listInLane({ limit: 9, status: null })).toHaveLength(1);
    await endpoint.pass(60, clock);
    expect(await endpoint.deliveries("?status=delivered")).toHaveLength(6);
    await endpoint.pass(60, clock);
    expect(await runInDurableObject(endpoint.stub(), (_, ctx) => ctx.storage.getAlarm())).toBeGreaterThan(
      Date.now() + 24 * HOUR * 1000,
    );

    const moved = newReceiver(() => ({ status: 500 }));
    await endpoint.change({ url: moved.url });
    for (const { id } of sent) await ok("POST", `${endpoint.path}/deliveries/${id}/replay`, key);
    await refused(404, "not_found", "POST", `${endpoint.path}/deliveries/msg_unknown/replay`, key);
    await endpoint.pass(5, clock);
    expect([new Set(moved.requests.map(({ body }) => body)), (await endpoint.read()).backlog]).toEqual([
      new Set(sent.map(({ body }) => body)),
      4,
    ]);
    moved.answer = () => ({});
    await endpoint.pass(5, clock);
    await endpoint.pass(9 * 24 * HOUR, clock);
    const listInLane = vi.spyOn(ACTOR, "listInLane");
    expect([await endpoint.deliveries(), listInLane.mock.calls.length]).toEqual([[], 1]);
    for (const lane of LANES) expect(await endpoint.runAlarm(lane)).toBe(false);
  });

  test("is deleted in every lane, and its id is reserved until no sender remembers them", async () => {
    const endpoint = await busyEndpoint();
    endpoint.answer = () => ({ status: 500 });
    await endpoint.send(oneInEachLane());
    await endpoint.settled();
    const stored = (lane) =>
      runInDurableObject(endpoint.stub(lane), (_, { storage }) =>
        storage.sql.exec("SELECT name FROM sqlite_master WHERE name NOT GLOB '_*'").toArray(),
      );
    await ok("DELETE", endpoint.path, key);
    await endpoint.send(oneInEachLane(100));
    for (const lane of [1, 2, 3]) expect([await stored(lane), await endpoint.runAlarm(lane)]).toEqual([[], false]);
    await refused(404, "not_found", "GET", endpoint.path, key);
    expect(await endpoint.stub().register({ id: endpoint.id })).toMatchObject({
      refusal: { code: "idempotency_key_reused" },
    });
    await abortAllDurableObjects();
    await endpoint.pass(600, clock);
    expect([await stored(0), await endpoint.runAlarm(), endpoint.requests.length]).toEqual([[], false, 4]);
  });

  test("erases a lane that could not be reached when it was deleted", async () => {
    const endpoint = await busyEndpoint();
    await whileFailing(ACTOR, ["eraseLane"], () => ok("DELETE", endpoint.path, key));
    expect(await endpoint.stub(1).receive([])).toBeDefined();
    await endpoint.pass(5, clock);
    expect(await endpoint.stub(1).receive([])).toBeUndefined();
  });

  test("has lanes that no route can address", async () => {
    const endpoint = await busyEndpoint();
    const path = `/v1/webhooks/${env.ENDPOINTS.idFromName(`${endpoint.id}/lane/1`)}`;
    await refused(404, "not_found", "GET", `${path}/deliveries`, key);
    await ok("DELETE", path, key);
    await endpoint.send(inLane(1, 1));
    await soon(() => expect(endpoint.requests).toHaveLength(1));
  });
});
