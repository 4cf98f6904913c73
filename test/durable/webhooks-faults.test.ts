import fc from "fast-check";
import { expect, test } from "vitest";
import { holdFor, idsIn, LANES, messages, newEndpoint, silenceLogs } from "../support/receiver.ts";
import { newKey, ok, stopClock } from "../support/runtime.ts";

const idsOf = (items) => items.map(({ id }) => id);

test("every event is delivered and listed, through evictions, failures, pauses, splits and merges", async () => {
  const REPLIES = [
    { status: 204 },
    { status: 500 },
    { status: 502, headers: { "retry-after": "60" } },
    { status: 429, headers: { "retry-after": "7" } },
    "hang",
    "break",
  ];
  const action = fc.oneof(
    { weight: 6, arbitrary: fc.record({ send: fc.integer({ min: 1, max: 12 }), losesReply: fc.boolean() }) },
    { weight: 2, arbitrary: fc.record({ reply: fc.constantFrom(...REPLIES) }) },
    { weight: 2, arbitrary: fc.record({ evict: fc.constantFrom(...LANES), afterTurns: fc.nat(3) }) },
    { weight: 2, arbitrary: fc.record({ seconds: fc.constantFrom(1, 5, 70) }) },
    { weight: 2, arbitrary: fc.record({ split: fc.constantFrom(2, 4) }) },
    fc.record({ change: fc.constantFrom({ status: "paused" }, { status: "active" }, { batchSize: 5 }) }),
  );
  const seen = { failedCalls: 0, splitSends: 0, merges: 0 };
  const [clock, { key }] = [stopClock(), await newKey()];
  silenceLogs();
  holdFor(40);

  const scenario = async (actions) => {
    const endpoint = await newEndpoint(key);
    const [sent, accepted, calls, outbox] = [[], new Set(), [], []];
    const answerWith = (reply) => {
      endpoint.hangs = reply === "hang";
      endpoint.answer = (request) => {
        if (typeof reply === "string") throw new TypeError("Network connection lost");
        if (reply.status === 204) for (const id of idsIn(request)) accepted.add(id);
        return reply;
      };
    };
    // As an outbox does, it keeps a call's messages until it has been answered.
    const send = (batch, losesReply) =>
      endpoint.send(batch).then(
        () => losesReply && outbox.push(batch),
        () => {
          seen.failedCalls++;
          outbox.push(batch);
        },
      );
    answerWith(REPLIES[0]);
    let lanes = 1;
    for (const each of actions) {
      if (each.send) {
        const batch = messages(each.send, sent.length);
        sent.push(...batch);
        calls.push(send(batch, each.losesReply));
        if (lanes > 1) seen.splitSends++;
        continue;
      }
      if (each.evict !== undefined) {
        for (let turn = 0; turn < each.afterTurns; turn++) await scheduler.wait(0);
        await endpoint.evict(each.evict);
      }
      if (each.reply) answerWith(each.reply);
      if (each.change) await endpoint.change(each.change);
      if (each.split) await endpoint.split(each.split, clock);
      if (each.seconds) {
        clock.pass(each.seconds);
        for (const lane of LANES) await endpoint.runAlarm(lane);
      }
      const now = await endpoint.lanes();
      if (now < lanes) seen.merges++;
      lanes = now;
    }

    answerWith(REPLIES[0]);
    await Promise.all(calls);
    while (outbox.length > 0) await send(outbox.pop(), false);
    if ((await endpoint.read()).status === "paused") await endpoint.change({ status: "active" });
    for (let i = 0; i < 2; i++) await endpoint.pass(600, clock);
    const listed = await endpoint.allDeliveries();
    const withoutLoad = (ids) => new Set([...ids].filter((id) => id !== "load"));
    expect(withoutLoad(accepted)).toEqual(new Set(idsOf(sent)));
    expect(withoutLoad(idsOf(listed))).toEqual(new Set(idsOf(sent)));
    expect(listed.filter(({ status }) => status !== "delivered")).toEqual([]);
    expect(await endpoint.read()).toMatchObject({ backlog: 0, dropped: 0 });
    await ok("DELETE", endpoint.path, key);
  };
  const actions = fc.array(action, { minLength: 15, maxLength: 30 });
  await fc.assert(fc.asyncProperty(actions, scenario), { numRuns: 10, endOnFailure: true });
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(0);
});
