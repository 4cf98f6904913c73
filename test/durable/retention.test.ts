import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { expect, test } from "vitest";
import { PlayerActor } from "../../dist/worker/index.js";
import { verifyTranscript } from "../../src/rules/verify-transcript.ts";
import { CAUTIOUS, TestMatch } from "../support/match.ts";
import { eventually, newKey, newPlayer, ok, refused, stopClock, whileFailing } from "../support/runtime.ts";

const DAY = 86_400;

/** An object reads its settings from the env that it was given. */
const keepFor = (days, match) =>
  runInDurableObject(match.stub, ({ dependencies }) => {
    dependencies.env = { ...dependencies.env, KEEP_MATCHES_DAYS: days };
  });

const history = async ({ players }) => (await ok("GET", `/v1/players/${players.a.id}/matches`)).items;

async function ringUntil(match, alarmAt) {
  await eventually(async () => {
    await runDurableObjectAlarm(match.stub);
    expect(await match.alarmAt()).toBe(alarmAt);
  });
}

test("by default a finished match is kept, and has no alarm", async () => {
  const clock = stopClock();
  const match = await TestMatch.start();
  await match.resign("a");
  await ringUntil(match, null);
  clock.pass(4000 * DAY);
  expect(verifyTranscript(await match.transcript()).ok).toBe(true);
  expect(await match.alarmAt()).toBeNull();
});

test("with KEEP_MATCHES_DAYS it is deleted on that day and no sooner, and stays in the history", async () => {
  const clock = stopClock();
  const match = await TestMatch.start();
  await keepFor("2", match);
  await match.resign("a");
  await ringUntil(match, Date.parse(clock.in(2 * DAY)));
  clock.pass(2 * DAY - 1);
  await runDurableObjectAlarm(match.stub);
  await match.transcript();

  clock.pass(1);
  await runDurableObjectAlarm(match.stub);
  await refused(404, "not_found", "GET", `${match.path}/transcript`);
  expect(await match.alarmAt()).toBeNull();
  expect(await history(match)).toMatchObject([{ id: match.id }]);
});

test("a match whose result is not yet recorded is kept past its deletion date", async () => {
  const clock = stopClock();
  const match = await TestMatch.start();
  await keepFor("1", match);
  await whileFailing(PlayerActor.prototype, ["finish"], async () => {
    await match.resign("a");
    clock.pass(3 * DAY);
    await runDurableObjectAlarm(match.stub);
    await match.transcript();
  });
  await eventually(async () => {
    clock.pass(300);
    await runDurableObjectAlarm(match.stub);
    await refused(404, "not_found", "GET", match.path);
  });
  expect(await history(match)).toHaveLength(1);
});

test("a log that spills over several rows reads back whole", async () => {
  const { key } = await newKey();
  const { id: ruleset } = await ok("POST", "/v1/rulesets", key, { base: "classic", changes: { passes: 9 } });
  const a = await ok("PUT", "/v1/external-players/user-1", key, { name: "Ida" });
  const match = await TestMatch.start({ ruleset, players: { a, b: await newPlayer() } });
  let view = await match.view();
  while (view.step) {
    const { number, name } = view.step;
    const move = { declare: CAUTIOUS, shift: "hold", melee: "guard-high" }[name];
    const openings = { a: await match.commit(number, "a", move), b: await match.commit(number, "b", move) };
    for (const seat of ["a", "b"]) view = await ok(...match.put(number, seat, "move", openings[seat]));
  }
  const before = await match.transcript();
  await abortAllDurableObjects();
  const rows = await runInDurableObject(match.stub, (_, { storage }) =>
    storage.sql.exec("SELECT n FROM log").toArray(),
  );
  expect(rows.length).toBeGreaterThan(1);
  expect(await match.transcript()).toEqual(before);
});
