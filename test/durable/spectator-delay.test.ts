import { abortAllDurableObjects } from "cloudflare:test";
import { expect, test } from "vitest";
import { CHARGE } from "../support/match.ts";
import { eventually, newPlayer, OPERATOR, ok, openSocket, refused, stopClock } from "../support/runtime.ts";
import { TestTournament } from "../support/tournament.ts";

/** A match with a delay of 30 seconds, whose start spectators can just see. */
async function delayedMatch(options = {}) {
  const clock = stopClock();
  const cup = await TestTournament.start(2, { spectatorDelaySeconds: 30, stepSeconds: 600, ...options });
  const match = await (await cup.match("m1-1")).begin();
  expect(await match.view()).toMatchObject({ status: "open", version: 1, state: null, delaySeconds: 30 });
  clock.pass(30);
  return { clock, cup, match };
}

test("everyone but the players sees the match as it was, by every route", async () => {
  const { clock, cup, match } = await delayedMatch();
  const stranger = await newPlayer();
  const before = await match.view();
  expect(before).toMatchObject({ status: "active", now: clock.in(-30) });

  await match.escrow(1, "a", CHARGE);
  expect(await ok("PUT", `${cup.path}/pairings/m1-1/deadline`, cup.key, { seconds: 1 })).toEqual(before);
  const live = await match.escrow(1, "b", CHARGE);
  expect([live.step.number, live.delaySeconds]).toEqual([2, undefined]);
  await abortAllDurableObjects();
  for (const token of [undefined, stranger.token, cup.key, OPERATOR])
    expect(await ok("GET", match.path, token)).toEqual(before);
  for (const token of [undefined, stranger.token])
    expect((await (await openSocket(`${match.path}/socket`, token)).next("view")).view).toEqual(before);
  await refused(404, "not_found", "GET", `${match.path}/transcript`);
  for (const step of [1, 2, 3])
    await refused(403, "forbidden", "PUT", `${match.path}/steps/${step}/move`, stranger.token, { move: CHARGE });

  clock.pass(29.999);
  expect((await match.view()).version).toBe(before.version);
  clock.pass(0.001);
  expect(await match.view()).toMatchObject({ version: live.version, state: { score: live.state.score } });
});

test("a socket and a long poll hear nothing of a move until the alarm releases it", async () => {
  const { clock, match } = await delayedMatch();
  const [spectator, player] = [await match.socket(), await match.socket("a")];
  const { version } = await match.view();
  const poll = match.view(undefined, `?after=${version}&wait=20`);
  await eventually(async () => expect(await match.sockets()).toBe(3));

  const live = await match.escrow(1, "b", CHARGE);
  expect((await player.next("view")).view.version).toBe(live.version);
  spectator.send("ping");
  expect([await spectator.next(), await match.sockets()]).toEqual(["pong", 3]);
  spectator.send({ type: "auth", token: (await newPlayer()).token });
  expect((await spectator.next("view")).view.version).toBe(version);

  expect(await match.alarmAt()).toBeLessThanOrEqual(Date.parse(clock.in(30)));
  clock.pass(30);
  await match.runAlarm();
  expect([(await spectator.next("view")).view.version, (await poll).version]).toEqual([live.version, live.version]);
});

test("a live fight's inputs are delayed too", async () => {
  const { clock, match } = await delayedMatch({ game: "arena" });
  await match.play(1, { a: "ready", b: "ready" });
  clock.pass(0.5);
  const live = await ok(...match.put(2, "a", "inputs/1", { move: "walk/toward" }));
  clock.pass(29.5);
  const seen = await match.view();
  expect(seen.step.live.tick).toBe(0);
  expect(seen.version).toBeLessThan(live.version);
  await match.resign("a");
});

test("the delay ends with the match", async () => {
  const { match } = await delayedMatch();
  const spectator = await match.socket();
  await match.resign("a");
  const { view } = await spectator.next("view");
  expect([view.result.winner, view.delaySeconds]).toEqual(["b", undefined]);
});
