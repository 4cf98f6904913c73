import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MatchActor, PlayerActor } from "../../dist/worker/index.js";
import { FEED_LIMITS } from "../../src/api/feed.ts";
import { newFeed, pageAfter, withEvents } from "../../src/durable/player/feed-log.ts";
import { ladderMatch, queue } from "../support/ladder.ts";
import { CHARGE, TestMatch } from "../support/match.ts";
import { newEndpoint } from "../support/receiver.ts";
import {
  call,
  DUELIST,
  eventually,
  holdNextCall,
  newPlayer,
  ok,
  openSocket,
  refused,
  renew,
  stopClock,
  whileFailing,
  withoutD1,
} from "../support/runtime.ts";
import { TestTournament } from "../support/tournament.ts";

const FEED = "/v1/players/me/events";
const DAY = 86_400;

/** A new player whose feed has started. */
async function follower() {
  const player = await newPlayer();
  const { next: start } = await ok("GET", FEED, player.token);
  const events = async () => (await ok("GET", `${FEED}?after=${start}`, player.token)).items;
  const has = (...types) =>
    eventually(async () => {
      const items = await events();
      expect(items.map(({ type }) => type)).toEqual(types);
      return items;
    });
  return Object.assign(player, { start, events, has });
}

const followers = async () => ({ a: await follower(), b: await follower() });
const invite = (from, to, options = {}) =>
  ok("POST", "/v1/matches", from.token, { loadout: DUELIST, opponent: { player: to.id }, ...options });
const settled = (match) => runInDurableObject(match.stub, ({ runner }) => runner.outbox.idle());

async function feedSocket(player, after = player.start) {
  const socket = await openSocket(`${FEED}/socket?after=${after}`, player.token);
  const frame = (n) => eventually(() => socket.frames[n] ?? expect.fail(`No frame ${n}`));
  return Object.assign(socket, { frame });
}

describe("events", () => {
  test("a quick challenge has an invitation, a start and a result, and no turns", async () => {
    const { a, b } = await followers();
    const { id, joinBy } = await invite(a, b);
    expect(await b.has("invited")).toMatchObject([{ matchId: id, deadline: joinBy }]);
    await ok("POST", `/v1/matches/${id}/join`, b.token, { loadout: DUELIST });
    const match = new TestMatch(id, { a, b });
    await settled(match);
    await match.play(1, { a: CHARGE, b: CHARGE });
    await match.resign("a");
    const result = { winner: "b", reason: "resignation" };
    expect((await a.has("match.started", "match.finished"))[1]).toMatchObject({ result, won: false });
    expect((await b.has("invited", "match.started", "match.finished"))[2]).toMatchObject({ result, won: true });
  });

  test("a declined challenge is aborted for both", async () => {
    const { a, b } = await followers();
    const match = new TestMatch((await invite(a, b)).id, { a, b });
    await b.has("invited");
    await match.resign("b");
    await Promise.all([a.has("match.aborted"), b.has("invited", "match.aborted")]);
  });

  test("a slow match announces each turn once, and a near deadline only to whoever has not moved", async () => {
    const clock = stopClock();
    const { a, b } = await followers();
    const match = await TestMatch.start({ players: { a, b }, stepSeconds: DAY, escrow: false });
    expect((await a.has("match.started", "your-turn"))[1].deadline).toBe(clock.in(DAY));
    await settled(match);
    const openings = { a: await match.commit(1, "a", CHARGE) };
    clock.pass(600);
    await runDurableObjectAlarm(match.stub);
    expect(await match.alarmAt()).toBe(Date.parse(clock.in(DAY - 600 - 3 * 3600)));

    await abortAllDurableObjects();
    clock.pass(DAY - 600 - 3 * 3600);
    await runDurableObjectAlarm(match.stub);
    await renew(a, b);
    expect((await b.has("match.started", "your-turn", "deadline-near"))[2].deadline).toBe(clock.in(3 * 3600));
    await a.has("match.started", "your-turn");

    openings.b = await match.commit(1, "b", CHARGE);
    await a.has("match.started", "your-turn", "your-turn");
    for (const seat of ["a", "b"]) await ok(...match.put(1, seat, "move", openings[seat]));
    await a.has("match.started", "your-turn", "your-turn", "your-turn");
  });

  test.each([
    [119, []],
    [120, ["your-turn"]],
  ])("with stepSeconds of %i the turns are %j", async (stepSeconds, turns) => {
    const { a, b } = await followers();
    await settled(await TestMatch.start({ players: { a, b }, stepSeconds }));
    await b.has("match.started", ...turns);
  });

  test("a ladder match has a start, a result and a rating, with the same cursors after a restart", async () => {
    const { a, b } = await followers();
    const match = await ladderMatch(a, b);
    await withoutD1(() => match.lose(b));
    const [, , { rating }] = await a.has("match.started", "match.finished", "rating.changed");
    const { ratings } = await ok("GET", "/v1/players/me", a.token);
    expect(rating).toEqual({ bracket: "normalized", before: 1500, after: ratings.normalized.rating });
    const before = await ok("GET", `${FEED}?after=${a.start}`, a.token);
    await abortAllDurableObjects();
    expect(await ok("GET", `${FEED}?after=${a.start}`, a.token)).toEqual(before);
    expect((await ok("GET", `${FEED}?after=${before.next}`, a.token)).items).toEqual([]);
  });

  test("a ladder match is not announced before it exists", async () => {
    const { a, b } = await followers();
    const creation = holdNextCall(MatchActor.prototype, "create");
    await ok(...queue(a));
    const pairing = ok(...queue(b));
    await creation.arrived();
    expect(await ok("GET", `${FEED}?after=${a.start}`, a.token)).toEqual({ items: [], next: a.start, missed: false });
    creation.release();
    const { matchId } = await pairing;
    expect(await a.has("match.started")).toMatchObject([{ matchId }]);
  });

  test("a tournament calls its players to each match", async () => {
    const { a, b } = await followers();
    const cup = await TestTournament.open();
    for (const player of [a, b]) await cup.add(player);
    await cup.command("start");
    const [called] = await a.has("tournament.call");
    const { tournamentId, joinBy } = await ok("GET", `/v1/matches/${called.matchId}`);
    expect([called.tournamentId, tournamentId, called.deadline]).toEqual([cup.id, cup.id, joinBy]);
  });

  test("a notice that fails is sent again, and one that is repeated is recorded once", async () => {
    const clock = stopClock();
    const { a, b } = await followers();
    const match = await whileFailing(PlayerActor.prototype, ["notify"], async () => {
      const made = new TestMatch((await invite(a, b)).id, { a, b });
      await settled(made);
      return made;
    });
    expect(await b.events()).toEqual([]);
    clock.pass(2);
    await runDurableObjectAlarm(match.stub);
    const [event] = await b.has("invited");
    await env.PLAYERS.getByName(b.id).notify(match.id, [{ position: 1, event }]);
    await b.has("invited");
  });

  test("a player's webhook that is disabled is in their feed", async () => {
    const player = await follower();
    const endpoint = await newEndpoint(player.token, { answer: () => ({ status: 410 }) });
    await endpoint.test();
    expect(await player.has("webhook.disabled")).toMatchObject([{ webhookId: endpoint.id }]);
  });
});

describe("the cursor", () => {
  test("reading in any pieces gives every event once, or says that some were missed", () => {
    fc.assert(
      fc.property(fc.array(fc.nat(FEED_LIMITS.eventsKept + 20), { maxLength: 6 }), (sizes) => {
        let feed = newFeed(1000);
        let { next } = pageAfter(feed, undefined, null);
        for (const [batch, size] of sizes.entries()) {
          const added = Array.from({ length: size }, (_, i) => ({ type: "invited", at: `${batch} ${i}` }));
          feed = withEvents(feed, added);
          const page = pageAfter(feed, Number(next), null);
          expect(page.items).toEqual(added.slice(-FEED_LIMITS.eventsKept));
          expect(page.missed).toBe(size > FEED_LIMITS.eventsKept);
          next = page.next;
        }
      }),
    );
  });

  test("one that the server did not give is missed or refused", async () => {
    const { token, start } = await follower();
    for (const after of [1, Number(start) + 5])
      expect(await ok("GET", `${FEED}?after=${after}&wait=20`, token)).toEqual({
        items: [],
        next: start,
        missed: true,
      });
    const { detail } = await refused(422, "invalid_request", "GET", `${FEED}?after=latest`, token);
    expect(detail).toContain("`next`");
    await refused(422, "invalid_request", "GET", `${FEED}?after=${start}&wait=56`, token);
    await refused(401, "unauthenticated", "GET", FEED);
  });
});

describe("listening", () => {
  test("a long poll is answered by the next event, or times out with the same cursor", async () => {
    const { a, b } = await followers();
    const path = `${FEED}?after=${b.start}`;
    expect(await ok("GET", `${path}&wait=0.1`, b.token)).toEqual({ items: [], next: b.start, missed: false });
    const polled = ok("GET", `${path}&wait=50`, b.token);
    const { id } = await invite(a, b);
    expect((await polled).items).toMatchObject([{ type: "invited", matchId: id }]);
  });

  test("a socket gets what it missed, and then each event once", async () => {
    const { a, b } = await followers();
    const first = await invite(a, b);
    await b.has("invited");
    const socket = await feedSocket(b);
    const page = await socket.frame(0);
    expect(page).toMatchObject({ type: "events", items: [{ matchId: first.id }], missed: false });
    socket.send({ type: "ack", next: page.next });
    const second = await invite(a, b);
    expect((await socket.frame(1)).items).toMatchObject([{ matchId: second.id }]);
    socket.send({ type: "hello" });
    expect((await socket.frame(2)).problem.code).toBe("invalid_request");
    await eventually(() => expect(socket.closed).toBe(1008));
  });

  test("a browser's socket offers its token as a subprotocol", async () => {
    const { token } = await follower();
    const open = (protocols) =>
      call("GET", `${FEED}/socket`, null, undefined, {
        headers: { upgrade: "websocket", "sec-websocket-protocol": protocols },
      });
    const { status, headers } = await open(`tiltyard.events, bearer.${token}`);
    expect([status, headers.get("sec-websocket-protocol")]).toEqual([101, "tiltyard.events"]);
    expect((await open("tiltyard.events, bearer.wrong")).status).toBe(401);
    await refused(422, "invalid_request", "GET", `${FEED}/socket`, token);
  });

  test("a socket whose token has expired or been revoked is sent no more events", async () => {
    const clock = stopClock();
    const { a, b } = await followers();
    const expired = await feedSocket(b);
    clock.pass(901);
    await renew(a, b);
    await invite(a, b);
    expect((await expired.frame(1)).problem.code).toBe("token_expired");

    const revoked = await feedSocket(b);
    const headers = { "idempotency-key": crypto.randomUUID() };
    await ok("POST", "/v1/players/me/sign-out", b.token, { refreshToken: b.refreshToken }, { headers });
    expect((await revoked.frame(1)).problem.code).toBe("unauthenticated");
    await refused(401, "unauthenticated", "GET", `${FEED}?after=${b.start}&wait=1`, b.token);
  });

  test("beyond the limit, the oldest listener is closed", async () => {
    const clock = stopClock();
    const player = await follower();
    const sockets = [];
    for (let n = 0; n <= FEED_LIMITS.listeners; n++, clock.pass(1)) sockets.push(await feedSocket(player));
    await eventually(() => expect(sockets.map(({ closed }) => closed)).toEqual([1013, ...Array(8).fill(null)]));
  });
});
