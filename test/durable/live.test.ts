import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { expect, onTestFinished, test, vi } from "vitest";
import { verifyTranscript } from "../../src/rules/verify-transcript.ts";
import { TestMatch } from "../support/match.ts";
import { call, eventually, newPlayer, ok, refused, stopClock } from "../support/runtime.ts";

const FIGHTER = { strength: 20, dexterity: 20, focus: 20 };

/** Ended with its test, or its timer would run on through the others. */
function endedAfter(match) {
  onTestFinished(() => call("POST", `${match.path}/resign`, match.players.a.token));
  return match;
}

async function fight() {
  const match = await TestMatch.start({ game: "arena", loadouts: { a: FIGHTER, b: FIGHTER } });
  await match.play(1, { a: "ready", b: "ready" });
  return endedAfter(match);
}

async function against(bot) {
  const a = await newPlayer();
  const { id } = await ok("POST", "/v1/matches", a.token, { game: "arena", loadout: FIGHTER, opponent: { bot } });
  const match = new TestMatch(id, { a });
  await match.escrow(1, "a", "ready");
  return endedAfter(match);
}

const input = (match, seat, seq, move) => match.put(2, seat, `inputs/${seq}`, { move });
const heard = (socket, probe) =>
  eventually(() => expect(socket.frames.some(({ view }) => view && probe(view))).toBe(true));

test("an input is stamped by the server, acts once, and is pushed to everyone, over HTTP or the socket", async () => {
  const clock = stopClock();
  const match = await fight();
  const [b, gallery] = [await match.socket("b"), await match.socket()];
  clock.pass(0.26);
  const view = await ok(...input(match, "a", 1, "smash"));

  expect(view.step).toMatchObject({ name: "fight", todo: "input", live: { tickMs: 50, tick: 5, seq: 1 } });
  expect((await ok(...input(match, "a", 1, "smash"))).version).toBe(view.version);
  for (const socket of [b, gallery]) {
    const { action } = (await socket.next("view")).view.state.fighters.a;
    expect(action).toEqual({ skill: "smash", phase: "charging", from: 5, until: 45 });
  }
  for (const id of ["first", "again"]) {
    b.send({ type: "input", id, step: 2, seq: 1, move: "counter" });
    expect((await b.next("ack")).id).toBe(id);
  }
  expect((await match.view()).version).toBe(view.version + 1);
});

test("an input that is illegal, out of order or too soon is refused by name, and changes nothing", async () => {
  const clock = stopClock();
  const match = await fight();
  for (let seq = 1; seq <= 14; seq++) await ok(...input(match, "a", seq, seq % 2 ? "walk/n" : "stop"));
  expect((await refused(422, "illegal_move", ...input(match, "a", 15, "release"))).detail).toContain("no strike");
  await refused(422, "invalid_request", ...input(match, "a", 3, "smash"));
  await refused(422, "invalid_request", ...input(match, "a", "soon", "smash"));
  const { version } = await ok(...input(match, "a", 15, "stop"));

  expect(await refused(429, "rate_limited", ...input(match, "a", 16, "smash"))).toMatchObject({ retryAfter: 1 });
  expect((await match.view()).version).toBe(version);
  clock.pass(1);
  await ok(...input(match, "a", 16, "smash"));
});

test("the timer pushes the next event with nobody asking, and stops with the match", async () => {
  const match = await fight();
  const gallery = await match.socket();
  await ok(...input(match, "a", 1, "defense"));
  await heard(gallery, ({ state }) => state.fighters.a.action?.phase === "guarding");
  await match.resign("a");

  expect(await runInDurableObject(match.stub, (actor) => actor.runner.tickTimer.timer)).toBeNull();
});

test("an evicted match is woken by its alarm, and resumes from its inputs with no game time lost", async () => {
  const clock = stopClock();
  const match = await fight();
  const { state } = await ok(...input(match, "a", 1, "smash"));
  expect(await match.alarmAt()).toBeLessThanOrEqual(Date.parse(clock.in(5)));
  await abortAllDurableObjects();
  clock.pass(600);
  expect(await runDurableObjectAlarm(match.stub)).toBe(true);

  expect(await match.alarmAt()).toBe(Date.parse(clock.in(5)));
  const resumed = await match.view("a");
  expect(resumed.step.live).toMatchObject({ tick: 20, seq: 1 });
  expect(resumed.state.fighters.a.action).toEqual(state.fighters.a.action);
  const gallery = await match.socket();
  clock.pass(1);
  await heard(gallery, (view) => view.state.fighters.a.action.phase === "charged");
  await match.resign("b");
  expect(verifyTranscript(await match.transcript())).toMatchObject({ ok: true });
});

test("a fight pauses through a stall, though each timer reads the clock as the time that it was set for", async () => {
  // As on Cloudflare: the clock never passes the time of a timer that has yet to run, or is running.
  const { setTimeout: realSetTimeout, clearTimeout: realClearTimeout } = globalThis;
  const pending = new Map();
  let trueNow = Date.now() + 3_600_000;
  vi.spyOn(Date, "now").mockImplementation(() => Math.min(trueNow, ...pending.values()));
  vi.spyOn(globalThis, "clearTimeout").mockImplementation((handle) => {
    pending.delete(handle);
    realClearTimeout(handle);
  });
  vi.spyOn(globalThis, "setTimeout").mockImplementation((work, ms) => {
    const handle = realSetTimeout(() => {
      work();
      queueMicrotask(() => pending.delete(handle));
    }, ms);
    pending.set(handle, Date.now() + ms);
    return handle;
  });
  const match = await fight();
  await ok(...input(match, "a", 1, "defense"));
  trueNow += 3000;
  const calls = () =>
    runInDurableObject(match.stub, ({ runner }) => runner.match.log.flatMap(({ call }) => call ?? []));
  while ((await calls()).length === 0) await scheduler.wait(20);

  expect((await calls())[0]).toBe("extension");
  expect((await match.view()).step.live.tick).toBeLessThanOrEqual(20);
});

test("a bot fights on by itself after an eviction, and its inputs are in the transcript", async () => {
  const match = await against("nash");
  const inputsOfBot = () => runInDurableObject(match.stub, (actor) => actor.runner.match.step.inputs.length);
  await eventually(async () => expect(await inputsOfBot()).toBeGreaterThan(0));
  await abortAllDurableObjects();
  const before = await inputsOfBot();
  await runDurableObjectAlarm(match.stub);
  await eventually(async () => expect(await inputsOfBot()).toBeGreaterThan(before));
  await match.resign("a");
  const transcript = await match.transcript();

  expect(transcript.timeline).toContainEqual(expect.objectContaining({ type: "input", seat: "b", seq: before + 1 }));
  expect(verifyTranscript(transcript)).toMatchObject({ ok: true });
});

test("a player's skills in a fight reach their predictability report", async () => {
  stopClock();
  const match = await fight();
  await ok(...input(match, "a", 1, "walk/toward"));
  await ok(...input(match, "a", 2, "smash"));
  await match.resign("b");

  await eventually(async () => {
    const { moves, kinds } = await ok("GET", "/v1/players/me/predictability?game=arena", match.players.a.token);
    expect([moves, kinds[0].use[0]]).toEqual([1, { move: "smash", count: 1, share: 1 }]);
  });
});
