import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { expect, test } from "vitest";
import { PlayerActor } from "../../dist/worker/index.js";
import { CHARGE, TestMatch } from "../support/match.ts";
import { newEndpoint } from "../support/receiver.ts";
import { eventually, newPlayer, OPERATOR, ok, renew, stopClock, whileFailing } from "../support/runtime.ts";

const cursors = (match) =>
  runInDurableObject(
    match.stub,
    (_, { storage }) => JSON.parse(storage.sql.exec("SELECT body FROM log WHERE n = 0").one().body).cursors,
  );
const history = async ({ id }) => (await ok("GET", `/v1/players/${id}/matches`)).items;

test("an app with only its refresh token finds its match, step, deadline and commitment after a crash", async () => {
  const match = await TestMatch.atStepTwo();
  const opening = await match.commit(2, "a", CHARGE);
  const before = await match.view("a");
  await abortAllDurableObjects();
  const app = { refreshToken: match.players.a.refreshToken };
  await renew(app);
  const { matches } = await ok("GET", "/v1/players/me", app.token);
  expect(matches).toMatchObject([{ id: match.id, you: "a", step: before.step }]);
  expect({ ...(await match.view("a")), now: before.now }).toEqual(before);
  await match.escrow(2, "b", CHARGE);
  expect((await ok(...match.put(2, "a", "move", opening))).state.passes).toHaveLength(2);
});

test("a player's object that is down holds up no other destination, and outlasts the platform's six retries", async () => {
  const clock = stopClock();
  const endpoint = await newEndpoint(OPERATOR, { events: ["match.finished"] });
  const match = await TestMatch.start();
  await whileFailing(PlayerActor.prototype, ["finish"], async () => {
    await match.resign("a");
    await endpoint.waitForEvent("match.finished");
    for (let failures = 1; failures <= 8; failures++) {
      await eventually(async () => expect((await cursors(match)).players.failures).toBe(failures));
      expect(await match.alarmAt()).toBeGreaterThan(Date.now());
      await abortAllDurableObjects();
      clock.pass(300);
      if (failures < 8) await runDurableObjectAlarm(match.stub);
    }
  });
  await runDurableObjectAlarm(match.stub);
  await eventually(async () => expect(await history(match.players.a)).toHaveLength(1));
  await eventually(async () => expect((await cursors(match)).players.failures).toBeUndefined());
  await runDurableObjectAlarm(match.stub);
  expect(await match.alarmAt()).toBeNull();
});

test("evicted with a deadline and an outbox retry both due, the alarm alone does both and then looks ahead", async () => {
  const clock = stopClock();
  const players = { a: await newPlayer(), b: await newPlayer() };
  const endpoint = await newEndpoint(players.a.token, { events: ["pass.resolved"] });
  const match = await TestMatch.start({ players, stepSeconds: 30, reserveSeconds: 0 });
  // The endpoint cannot take the first pass, and is whole again after the eviction.
  await runInDurableObject(endpoint.stub(), (actor) => {
    actor.deliveries = null;
  });
  await match.play(1, { a: CHARGE, b: CHARGE });
  await match.escrow(2, "a", CHARGE);
  await eventually(async () => expect((await cursors(match))[`endpoint:${endpoint.id}`]?.failures).toBe(1));
  await abortAllDurableObjects();
  clock.pass(31);
  // Read in the same turn: once the outbox has emptied, a finished match needs no alarm.
  const next = await runInDurableObject(match.stub, async (actor, { storage }) => {
    expect(await storage.getAlarm()).toBeLessThanOrEqual(Date.now());
    await storage.deleteAlarm();
    await actor.alarm();
    return storage.getAlarm();
  });
  expect(next).toBeGreaterThan(Date.now());
  // Neither is read from the match, which any request would settle.
  expect(await endpoint.waitForEvent("pass.resolved")).toMatchObject([{ data: { matchId: match.id } }]);
  await eventually(async () =>
    expect(await history(players.a)).toMatchObject([{ result: { winner: "a", reason: "timeout" } }]),
  );
});

test("a match stored by a newer release is refused, not misread", async () => {
  const match = await TestMatch.start();
  await runInDurableObject(match.stub, (_, { storage }) => {
    storage.sql.exec("UPDATE log SET body = json_set(body, '$.format', 99) WHERE n = 0");
  });
  await abortAllDurableObjects();
  await runInDurableObject(match.stub, (actor) => expect(actor.transcript()).rejects.toThrow(/format 99/));
});
