import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { beforeEach, describe, expect, test } from "vitest";
import { Tables } from "../../src/durable/base/tables.ts";
import { FORMATS } from "../../src/durable/webhook/formats.ts";
import { messageOf } from "../../src/durable/webhook/messages.ts";
import { CHARGE, TestMatch } from "../support/match.ts";
import { holdFor, messages, newEndpoint, silenceLogs, soon, verified } from "../support/receiver.ts";
import { DUELIST, newKey, newPlayer, OPERATOR, ok, stopClock } from "../support/runtime.ts";

const DAY = 86_400;

let clock = null;
let key = null;
let keyId = null;

beforeEach(async () => {
  clock = stopClock();
  silenceLogs();
  ({ key, id: keyId } = await newKey());
});

/** Counts what Cloudflare would bill one object for as rows written, until it is evicted. */
async function countWrites(stub) {
  const counts = { rows: 0, alarms: 0 };
  await runInDurableObject(stub, (_, { storage }) => {
    const [exec, setAlarm] = [storage.sql.exec.bind(storage.sql), storage.setAlarm.bind(storage)];
    storage.sql.exec = (...query) => {
      const cursor = exec(...query);
      counts.rows += cursor.rowsWritten;
      return cursor;
    };
    storage.setAlarm = (at) => {
      counts.alarms++;
      return setAlarm(at);
    };
  });
  return counts;
}

describe("what a delivery costs", () => {
  test("ten calls with 17 events write ten rows and one alarm, and one row is deleted a week later", async () => {
    holdFor(30_000);
    const endpoint = await newEndpoint(key);
    const counts = await countWrites(endpoint.stub());
    for (const [call, count] of [3, 1, 2, 1, 2, 2, 1, 2, 1, 2].entries()) {
      await endpoint.send(messages(count, call * 10, { filler: "x".repeat(800) }));
      clock.pass(5);
    }
    expect(counts).toEqual({ rows: 10, alarms: 1 });
    const attempts = [{ status: 204 }];
    expect(await endpoint.deliveries()).toMatchObject(Array(17).fill({ status: "delivered", attempts }));
    clock.pass(7 * DAY + 3600);
    await endpoint.runAlarm();
    expect([await endpoint.deliveries(), await endpoint.runAlarm(), counts]).toEqual([
      [],
      false,
      { rows: 11, alarms: 1 },
    ]);
  });

  test("a sweep keeps what is pending or recent, though it shares a row with what has expired", async () => {
    const endpoint = await newEndpoint(key);
    await endpoint.send(messages(1));
    await endpoint.attempted(1);
    await endpoint.change({ status: "paused" });
    await endpoint.send(messages(1, 1));
    clock.pass(8 * DAY);
    await endpoint.send(messages(1, 2));
    await endpoint.runAlarm();
    expect((await endpoint.deliveries()).map(({ id }) => id)).toEqual(["msg_2", "msg_1"]);
    await endpoint.change({ status: "active" });
    await soon(() => expect(endpoint.requests.map(({ event }) => event.data.sequence)).toEqual([0, 1, 2]));
  });

  test("a match with no subscribers does not keep waking to look for them", async () => {
    const { token } = await newPlayer();
    const { id } = await ok("POST", "/v1/matches", token, { loadout: DUELIST, joinSeconds: 3600 });
    const match = new TestMatch(id, {});
    const wake = async () => {
      await abortAllDurableObjects();
      clock.pass(10);
      await runDurableObjectAlarm(match.stub);
      await runInDurableObject(match.stub, (actor) => actor.runner.outbox.idle());
    };
    await wake();
    await wake();
    expect(await match.alarmAt()).toBeGreaterThan(Date.now() + 3000_000);
  });
});

describe("holding a call during the first attempt", () => {
  test("a crash in mid-attempt fails the call, so that its sender repeats it", async () => {
    holdFor(30_000);
    const endpoint = await newEndpoint(key);
    endpoint.hangs = true;
    const calls = Promise.allSettled([endpoint.send(messages(1)), endpoint.send(messages(1))]);
    await soon(() =>
      runInDurableObject(endpoint.stub(), (actor) => expect(actor.deliveries.buffer.calls).toHaveLength(2)),
    );
    await endpoint.evict();
    expect((await calls).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
    expect([endpoint.ids(), await endpoint.deliveries()]).toEqual([["msg_0"], []]);
  });

  test("a receiver that hangs holds only the first call, and what was stored survives a crash", async () => {
    const holds = holdFor(20);
    const endpoint = await newEndpoint(key);
    endpoint.hangs = true;
    for (let i = 0; i < 3; i++) await endpoint.send(messages(1, i));
    expect(holds.expired).toBe(1);
    await abortAllDurableObjects();
    endpoint.hangs = false;
    clock.pass(5);
    await endpoint.runAlarm();
    await soon(async () => expect(await endpoint.deliveries("?status=delivered")).toHaveLength(3));
  });

  test("a match moves and ends while its call is held", async () => {
    holdFor(30_000);
    const endpoint = await newEndpoint(OPERATOR);
    endpoint.hangs = true;
    const match = await TestMatch.atStepTwo();
    await match.play(2, { a: CHARGE, b: CHARGE });
    await match.resign("a");
    await soon(async () =>
      expect((await ok("GET", `/v1/players/${match.players.a.id}/matches`)).items).toHaveLength(1),
    );
    expect(endpoint.requests.map(({ event }) => event.type)).not.toContain("match.finished");
    endpoint.hangs = false;
    await endpoint.waitForEvent("match.finished");
  });

  test("a repeat is not posted again, after an eviction, days and many other events", async () => {
    const endpoint = await newEndpoint(key);
    const first = messages(2);
    await endpoint.send(first);
    for (let day = 1; day <= 3; day++) {
      clock.pass(DAY);
      await endpoint.send(messages(40, day * 100));
    }
    await soon(async () => expect(await endpoint.read()).toMatchObject({ backlog: 0 }));
    await abortAllDurableObjects();
    await endpoint.send([...first, ...messages(1, 2)]);
    await endpoint.attempted(1);
    expect(endpoint.ids().filter((id) => /^msg_\d$/.test(id))).toEqual(["msg_0", "msg_1", "msg_2"]);
  });
});

describe("what was stored in format 1", () => {
  test("an event's id is as released", () => {
    const { id } = messageOf("match:1700000000000", { type: "match.created", timestamp: "", data: { sequence: 1 } });
    expect(id).toBe("msg_7d1e1c5c14c69b475e9a501e3d4aa271");
  });

  test("an endpoint keeps its secret, counts, deliveries, schedule and cursors", async () => {
    const endpoint = await newEndpoint(key);
    const [now, attempt] = [Date.now(), { at: clock.in(-60), status: 500, error: null }];
    const statuses = ["delivered", "failed", "dropped", "pending", "pending"];
    const bodyOf = (n) => JSON.stringify({ type: "match.created", data: { sequence: n, text: 'a\n"é"\u2028😀' } });
    await runInDurableObject(endpoint.stub(), async (_, { storage }) => {
      await storage.deleteAll();
      const tables = new Tables(storage, FORMATS.slice(0, 1));
      const stored = {
        ...{ id: endpoint.id, owner: `key:${keyId}`, events: null, url: endpoint.url, secret: endpoint.secret },
        ...{ requestHash: "", status: "active", disabledReason: null, dropped: 7, old: null },
        ...{ failingSince: now - 60_000, notBefore: now + 30_000, createdAt: clock.in(-100) },
      };
      tables.write("INSERT INTO endpoint VALUES (1, ?)", JSON.stringify(stored));
      for (const [i, status] of statuses.entries()) {
        const dueAt = status === "pending" ? now + (i - 3) * 100_000 : null;
        const row = [i + 11, `old_${i}`, "match.created", bodyOf(i), status, now - 60_000, dueAt, now - 60_000];
        tables.write(
          "INSERT INTO deliveries VALUES (?, ?, ?, ?, ?, ?, ?, ?, 21, ?)",
          ...row,
          JSON.stringify([attempt]),
        );
      }
      await storage.setAlarm(now + 30_000);
    });
    await abortAllDurableObjects();

    expect(await endpoint.read()).toMatchObject({
      status: "active",
      backlog: 2,
      dropped: 7,
      createdAt: clock.in(-100),
    });
    const common = { type: "match.created", createdAt: clock.in(-60), attemptCount: 21, attempts: [attempt] };
    const due = [null, null, null, clock.in(30), clock.in(100)];
    const listed = statuses
      .map((status, i) => ({ id: `old_${i}`, status, nextAttemptAt: due[i], ...common }))
      .reverse();
    expect(await endpoint.deliveries()).toEqual(listed);
    expect(await endpoint.deliveries("?status=failed")).toEqual([listed[3]]);
    expect(await endpoint.deliveries(`?cursor=${btoa("[13]").replaceAll("=", "")}`)).toEqual(listed.slice(3));

    // A sender that still runs the released code gives neither a time nor a routing.
    await endpoint.stub().receive([0, 5].map((i) => ({ id: `old_${i}`, type: "match.created", body: bodyOf(i) })));
    await ok("POST", `${endpoint.path}/deliveries/old_1/replay`, key);
    clock.pass(100);
    await endpoint.runAlarm();
    await soon(async () => expect(await endpoint.read()).toMatchObject({ backlog: 0 }));
    expect(endpoint.requests.map(({ body }) => body).sort()).toEqual([1, 3, 4, 5].map(bodyOf));
    for (const request of endpoint.requests) verified(endpoint.secret, request);
    clock.pass(8 * DAY);
    await endpoint.runAlarm();
    expect(await endpoint.deliveries()).toEqual([]);
  });
});
