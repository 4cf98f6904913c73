import { abortAllDurableObjects, runDurableObjectAlarm } from "cloudflare:test";
import { describe, expect, test } from "vitest";
import { PlayerActor } from "../../dist/worker/index.js";
import { verifyTranscript } from "../../src/rules/index.ts";
import { ladderMatch, queue, ratingAfter } from "../support/ladder.ts";
import { CHARGE } from "../support/match.ts";
import { newEndpoint, silenceLogs } from "../support/receiver.ts";
import {
  call,
  eventually,
  newKey,
  newPlayer,
  OPERATOR,
  ok,
  refused,
  renew,
  stopClock,
  whileFailing,
} from "../support/runtime.ts";

const ratingOf = async (player, ladder = "normalized") =>
  (await ok("GET", "/v1/players/me", player.token)).ratings[ladder];
const seatOf = (match, player) => (match.players.a === player ? "a" : "b");
const voidMatch = (match) => ok("POST", `${match.path}/void`, OPERATOR);

/** Plays a match that `loser` resigns, and waits until both players have its result. */
async function beat(winner, loser, { ladder = "normalized", moves = false, clock = undefined } = {}) {
  const played = await Promise.all([winner, loser].map(async (each) => (await ratingOf(each, ladder))?.played ?? 0));
  const match = await ladderMatch(winner, loser, { ladder, clock });
  if (moves) await match.play(1, { a: CHARGE, b: CHARGE });
  await match.lose(loser);
  for (const [i, each] of [winner, loser].entries())
    await eventually(async () => expect((await ratingOf(each, ladder))?.played).toBe(played[i] + 1));
  return match;
}

describe("turning up", () => {
  test("a player sits in at most two ladder matches in which they have not moved", async () => {
    const idler = await newPlayer();
    const first = await ladderMatch(idler, await newPlayer());
    await ladderMatch(idler, await newPlayer());
    expect((await refused(429, "quota_exceeded", ...queue(idler))).detail).toContain("not moved in 2");
    await first.escrow(1, seatOf(first, idler), CHARGE);
    await ladderMatch(idler, await newPlayer());
    await refused(429, "quota_exceeded", ...queue(idler));
  });

  test("each no-show earns a longer wait that says when it ends, and a day without one forgives them", async () => {
    const [clock, idler] = [stopClock(), await newPlayer()];
    for (const [idleDays, seconds] of [
      [0, 60],
      [0, 300],
      [0, 900],
      [1, 60],
    ]) {
      clock.pass(idleDays * 86_400);
      await renew(idler);
      const opponent = await newPlayer();
      const match = await ladderMatch(idler, opponent, { clock });
      await match.escrow(1, seatOf(match, opponent), CHARGE);
      clock.pass(90);
      await runDurableObjectAlarm(match.stub);
      await ratingAfter(1, opponent);
      await abortAllDurableObjects();
      const { detail, retryAfter } = await refused(429, "quota_exceeded", ...queue(idler));
      expect([retryAfter, detail]).toEqual([seconds, expect.stringContaining(clock.in(seconds))]);
      await ok("DELETE", `/v1/tickets/${(await ok(...queue(opponent))).id}`, opponent.token);
      clock.pass(seconds);
    }
  });

  test("both wait if neither came, but not one who resigns at once or whose match the operator aborts", async () => {
    const [clock, x, y] = [stopClock(), await newPlayer(), await newPlayer()];
    await (await ladderMatch(x, await newPlayer())).lose(x);
    await ok("POST", `${(await ladderMatch(y, await newPlayer())).path}/abort`, OPERATOR);
    const match = await ladderMatch(x, y, { clock });
    clock.pass(90);
    expect(await ok("GET", match.path)).toMatchObject({ abortReason: "timeout" });
    await runDurableObjectAlarm(match.stub);
    await eventually(async () => {
      for (const player of [x, y]) {
        const { status, body } = await call(...queue(player, { ladder: "geared" }));
        if (status === 201) await ok("DELETE", `/v1/tickets/${body.id}`, player.token);
        expect([status, body.retryAfter]).toEqual([429, 60]);
      }
    });
  });
});

test("with minOpponentMatches, beating accounts that never moved is worth nothing", async () => {
  await ok("POST", "/v1/ladders", OPERATOR, { id: "guarded", ruleset: "classic", minOpponentMatches: 1 });
  const guarded = { ladder: "guarded", clock: stopClock() };
  const [farmer, throwaway, regular] = [await newPlayer(), await newPlayer(), await newPlayer()];
  await beat(farmer, throwaway, guarded);
  await beat(farmer, await newPlayer(), guarded);
  await beat(regular, await newPlayer(), { moves: true });
  await beat(farmer, throwaway, guarded);
  expect(await ratingOf(farmer, "guarded")).toMatchObject({ rating: 1500, deviation: 350, played: 3 });
  expect((await ratingOf(throwaway, "guarded")).rating).toBeLessThan(1338);
  await beat(farmer, regular, guarded);
  expect(Math.round((await ratingOf(farmer, "guarded")).rating)).toBe(1662);
});

describe("the operator", () => {
  test("aborts an unfinished match, which changes no rating", async () => {
    const [x, y] = [await newPlayer(), await newPlayer()];
    const match = await ladderMatch(x, y);
    await refused(409, "wrong_status", "POST", `${match.path}/void`, OPERATOR);
    for (const token of [x.token, (await newKey()).key])
      for (const action of ["abort", "void"]) await refused(403, "forbidden", "POST", `${match.path}/${action}`, token);
    for (const _ of [1, 2])
      expect(await ok("POST", `${match.path}/abort`, OPERATOR)).toMatchObject({
        status: "aborted",
        abortReason: "ruling",
      });
    expect(verifyTranscript(await ok("GET", `${match.path}/transcript`))).toMatchObject({ ok: true });
    expect(await ok("GET", "/v1/players/me", x.token)).toMatchObject({ matches: [], ratings: {} });
    await refused(409, "match_over", "POST", `${(await beat(x, await newPlayer())).path}/abort`, OPERATOR);
  });

  test("voids a match once, keeps its transcript, and tells players and webhooks", async () => {
    const [x, y] = [await newPlayer(), await newPlayer()];
    const endpoint = await newEndpoint(OPERATOR, { events: ["match.voided"] });
    const match = await beat(x, y);
    const transcript = (await call("GET", `${match.path}/transcript`)).text;
    const { next } = await ok("GET", "/v1/players/me/events", y.token);
    const [first, second] = await Promise.all([voidMatch(match), voidMatch(match)]);
    await abortAllDurableObjects();
    expect([second, await voidMatch(match)]).toEqual([first, first]);
    expect(first.refunds.map(({ rating }) => rating)).toEqual([1500, 1500]);
    for (const player of [x, y]) expect(await ratingAfter(0, player)).toMatchObject({ rating: 1500, deviation: 350 });
    expect((await call("GET", `${match.path}/transcript`)).text).toBe(transcript);
    expect(await ok("GET", match.path)).toMatchObject({ status: "finished", voidedAt: first.voidedAt });
    expect((await ok("GET", `/v1/players/${x.id}/matches`)).items).toMatchObject([{ voided: true }]);
    const { items } = await ok("GET", `/v1/players/me/events?after=${next}`, y.token);
    expect(items).toMatchObject([{ type: "match.voided" }, { type: "rating.changed", rating: { after: 1500 } }]);
    expect((await endpoint.waitForEvent("match.voided"))[0].data.refunds).toEqual(first.refunds);
    await beat(x, await newPlayer());
    expect((await ok("GET", `/v1/players/${x.id}/ratings/normalized`)).items).toMatchObject([
      { number: 2, before: 1500 },
      { number: 1, voided: true },
    ]);
  });

  test("a void that overtakes the result, or meets a failing player, is still applied exactly once", async () => {
    const [clock, x, y] = [stopClock(), await newPlayer(), await newPlayer()];
    const match = await ladderMatch(x, y);
    silenceLogs();
    for (const method of ["finish", "voidResult"]) {
      await whileFailing(PlayerActor.prototype, [method], async () => {
        await match.lose(y);
        await refused(503, "unavailable", "POST", `${match.path}/void`, OPERATOR);
      });
      clock.pass(5);
    }
    expect((await voidMatch(match)).refunds.map(({ before }) => Math.round(before)).sort()).toEqual([1338, 1662]);
    expect(await ratingOf(x)).toMatchObject({ rating: 1500, played: 0 });
  });

  test("voids a cheater's recent matches, and gives each victim their points back", async () => {
    const [clock, cheater, old, victim, better] = [
      stopClock(),
      ...(await Promise.all([1, 2, 3, 4].map(() => newPlayer()))),
    ];
    await beat(cheater, old);
    const honest = await ratingOf(cheater);
    clock.pass(2 * 86_400);
    await renew(cheater, old, victim, better);
    await beat(cheater, victim, { clock });
    const lost = 1500 - (await ratingOf(victim)).rating;
    await beat(victim, await newPlayer(), { clock });
    const recovering = await ratingOf(victim);
    await beat(better, cheater, { clock });
    await ok("PUT", `/v1/players/${cheater.id}/ban`, OPERATOR);
    const voidRecent = (body) => ok("POST", `/v1/players/${cheater.id}/void`, OPERATOR, { days: 1, ...body });
    expect(await voidRecent({ keepLosses: true })).toMatchObject({ items: [{}], more: false });
    expect(await ratingOf(victim)).toMatchObject({ rating: expect.closeTo(recovering.rating + lost, 6), played: 1 });
    expect((await ratingOf(victim)).deviation).toBeGreaterThan(recovering.deviation);
    expect((await ratingOf(better)).played).toBe(1);
    const { items } = await voidRecent({});
    expect(items[0].refunds.find(({ playerId }) => playerId === cheater.id).rating).toBeCloseTo(honest.rating, 6);
    expect([(await voidRecent({})).items, (await ratingOf(old)).played]).toEqual([[], 1]);
  });
});
