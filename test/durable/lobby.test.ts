import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { LobbyActor, MatchActor, PlayerActor } from "../../dist/worker/index.js";
import { LIMITS } from "../../src/api/limits.ts";
import { ladderMatch, queue } from "../support/ladder.ts";
import {
  call,
  DUELIST,
  eventually,
  holdNextCall,
  newPlayer,
  OPERATOR,
  ok,
  refused,
  renew,
  stopClock,
  whileFailing,
} from "../support/runtime.ts";

const helm = (rarity) => ({
  ladder: "geared",
  loadout: { ...DUELIST, gear: { helm: { rarity, secondary: "control" } } },
});
const ask = (player, { id }, query = "") => ok("GET", `/v1/tickets/${id}${query}`, player.token);
const cancel = (player, { id }) => ok("DELETE", `/v1/tickets/${id}`, player.token);
const me = (player) => ok("GET", "/v1/players/me", player.token);
const lobby = (path) => env.LOBBIES.getByName(path);
const waitingIn = (path) => runInDurableObject(lobby(path), ({ waiting }) => [...waiting.keys()]);
const players = (count) => Promise.all(Array.from({ length: count }, () => newPlayer()));

test("a matched ticket's match has started: rated, with a minute of reserve, and without gear if normalized", async () => {
  const [x, y] = await players(2);
  const match = await ladderMatch(x, y, { loadout: helm("giga").loadout });
  const view = await match.view("a");
  expect(view).toMatchObject({ status: "active", rated: true, bracket: "normalized", options: { reserveSeconds: 60 } });
  expect(view.state.riders.a.gear).toEqual({});
  // Nobody joined by hand, so the first commitment has the ordinary clock.
  expect(Date.parse(view.step.deadline) - Date.parse(view.createdAt)).toBe(90_000);
  expect(await me(y)).toMatchObject({ ticket: null, matches: [{ id: match.id }] });
});

test("players far apart are paired after a wait, in a match placed between them", async () => {
  const [x, y] = await players(2);
  const ticket = await ok(...queue(x, { region: "wnam" }));
  expect((await ok(...queue(y, { region: "weur" }))).status).toBe("waiting");
  const { matchId } = await ask(x, ticket, "?wait=5");
  expect((await ok("GET", `/v1/matches/${matchId}`)).region).toBe("enam");
  const challenge = (body) => ok("POST", "/v1/matches", x.token, { loadout: DUELIST, ...body });
  expect((await challenge({})).region).toBe("wnam");
  expect((await challenge({ opponent: { player: y.id } })).region).toBe("enam");
});

describe("one ticket for each player", () => {
  test("of several sent at once to different brackets, one waits", async () => {
    const [player, stranger] = await players(2);
    const replies = await Promise.all([{}, helm("rare"), {}, helm("epic")].map((body) => call(...queue(player, body))));
    expect(replies.map(({ body }) => body.code ?? body.status).sort()).toEqual([
      ...Array(3).fill("already_queued"),
      "waiting",
    ]);
    const { ticket } = await me(player);
    await refused(403, "forbidden", "DELETE", `/v1/tickets/${ticket.id}`, stranger.token);
    await refused(404, "not_found", "GET", "/v1/tickets/normalized-none", player.token);
    expect([(await cancel(player, ticket)).status, (await cancel(player, ticket)).status]).toEqual([
      "cancelled",
      "cancelled",
    ]);
    await cancel(player, await ok(...queue(player)));
  });

  test("a repeat with its Idempotency-Key gets the same ticket, and a reused key changes nothing", async () => {
    const player = await newPlayer();
    const key = { headers: { "idempotency-key": "search" } };
    const [ticket, copy] = await Promise.all([ok(...queue(player, {}, key)), ok(...queue(player, {}, key))]);
    expect(copy).toEqual(ticket);
    await refused(422, "idempotency_key_reused", ...queue(player, { loadout: { archetype: "charger" } }, key));
    await refused(422, "idempotency_key_reused", ...queue(player, helm("rare"), key));
    await cancel(player, ticket);
    const later = await ok(...queue(player));
    expect(await ok(...queue(player, {}, key))).toMatchObject({ id: ticket.id, status: "cancelled" });
    expect((await me(player)).ticket).toEqual(later);
    await cancel(player, later);
  });
});

describe("presence", () => {
  test("a ticket not polled for 5 s is skipped until it is polled, and expires after 30 s", async () => {
    const clock = stopClock();
    const [x, y, z] = await players(3);
    const away = await ok(...queue(x));
    clock.pass(5);
    expect((await ok(...queue(y))).status).toBe("waiting");
    expect((await ask(x, away)).status).toBe("matched");
    const forgotten = await ok(...queue(z));
    clock.pass(29.9);
    expect((await me(z)).ticket.status).toBe("waiting");
    clock.pass(0.1);
    expect((await ask(z, forgotten)).status).toBe("expired");
    clock.pass(3601);
    await renew(z);
    await refused(404, "not_found", "GET", `/v1/tickets/${forgotten.id}`, z.token);
  });

  test("long polls beyond a ticket's limit do not flood its lobby", async () => {
    const player = await newPlayer();
    const ticket = await ok(...queue(player));
    const offers = vi.spyOn(LobbyActor.prototype, "offer");
    const held = Array.from({ length: LIMITS.listenersPerSeat + 2 }, () => ask(player, ticket, "?wait=6"));
    await Promise.all(held);
    await cancel(player, ticket);
    expect(offers.mock.calls.length).toBeLessThanOrEqual(3 * held.length);
  });

  test("a ticket lasts 30 s after its long poll disconnects, even through a restart", async () => {
    const clock = stopClock();
    const player = await newPlayer();
    const ticket = await ok(...queue(player));
    const connection = new AbortController();
    const held = ok("GET", `/v1/tickets/${ticket.id}?wait=25`, player.token, undefined, { signal: connection.signal });
    await eventually(() =>
      runInDurableObject(env.PLAYERS.getByName(player.id), (_, ctx) => expect(ctx.getWebSockets()).toHaveLength(1)),
    );
    clock.pass(20);
    connection.abort();
    await held;
    await abortAllDurableObjects();
    clock.pass(29);
    expect((await cancel(player, ticket)).status).toBe("cancelled");
  });

  test("a ticket can be paired throughout a long poll, and after a restart of its lobby", async () => {
    const [x, y] = await players(2);
    const ticket = await ok(...queue(x, helm("giga")));
    const held = ask(x, ticket, "?wait=20&include=match");
    await scheduler.wait(5500);
    await runInDurableObject(lobby("common/enam"), ({ waiting }) => waiting.clear());
    await eventually(async () => expect(await waitingIn("common/enam")).toEqual([ticket.id]));
    const { matchId } = await ok(...queue(y, helm("giga")));
    expect(await held).toMatchObject({ status: "matched", matchId, match: { id: matchId, step: { todo: "commit" } } });
  });
});

test("with include=match, the player who completes a pair gets their own view of the match in the same reply", async () => {
  const [x, y] = await players(2);
  await ok(...queue(x, { loadout: { archetype: "charger" } }));
  const { match } = await ok("POST", "/v1/tickets?include=match", y.token, { ladder: "normalized", loadout: DUELIST });
  expect([match.seats[match.you].player.id, match.loadout.archetype]).toEqual([y.id, "duelist"]);
});

describe("a pair whose match could not be made", () => {
  async function stranded() {
    const clock = stopClock();
    const [x, y] = await players(2);
    const tickets = await whileFailing(MatchActor.prototype, ["create"], async () => [
      await ok(...queue(x)),
      await ok(...queue(y)),
    ]);
    expect(tickets.map(({ status }) => status)).toEqual(["waiting", "waiting"]);
    await abortAllDurableObjects();
    return { clock, x, y, tickets };
  }

  test("is not reported as matched, and is paired again after a restart", async () => {
    const { clock, x, y, tickets } = await stranded();
    clock.pass(5.1);
    expect((await ask(x, tickets[0])).status).toBe("waiting");
    const { matchId } = await ask(y, tickets[1]);
    expect(await ask(x, tickets[0])).toMatchObject({ status: "matched", matchId });
    expect((await env.PLAYERS.getByName(x.id).matches()).map((each) => each.matchId)).toEqual([matchId]);
  });

  test("cannot cancel until the match is certain not to come, and is then out of the queue", async () => {
    const { clock, x, tickets } = await stranded();
    await refused(503, "unavailable", "DELETE", `/v1/tickets/${tickets[0].id}`, x.token);
    clock.pass(5.1);
    expect(await ask(x, tickets[0])).toMatchObject({ status: "cancelled", matchId: null });
    expect(await env.PLAYERS.getByName(x.id).matches()).toEqual([]);
  });

  test("is answered although the call hangs, and is paired again", async () => {
    const [x, y] = await players(2);
    holdNextCall(MatchActor.prototype, "create");
    const tickets = [await ok(...queue(x)), await ok(...queue(y))];
    expect(tickets.map(({ status }) => status)).toEqual(["waiting", "waiting"]);
    const ended = await Promise.all([x, y].map((player, i) => ask(player, tickets[i], "?wait=20")));
    expect(ended).toMatchObject(Array(2).fill({ status: "matched", matchId: ended[0].matchId }));
  }, 30_000);

  test("is not put in that match by a call that arrives late", async () => {
    const clock = stopClock();
    const { create } = MatchActor.prototype;
    vi.spyOn(MatchActor.prototype, "create").mockImplementation(function (...args) {
      clock.pass(5.1);
      return create.apply(this, args);
    });
    const [x, y] = await players(2);
    const tickets = [await ok(...queue(x)), await ok(...queue(y))];
    for (const [i, player] of [x, y].entries()) {
      expect((await cancel(player, tickets[i])).status).toBe("cancelled");
      expect((await me(player)).matches).toEqual([]);
    }
  });
});

test("a player who was never told that their match was made finds it after a restart", async () => {
  const [x, y] = await players(2);
  const ticket = await ok(...queue(x));
  const { matchId } = await whileFailing(PlayerActor.prototype, ["confirmTicket"], () => ok(...queue(y)));
  await abortAllDurableObjects();
  expect(await cancel(x, ticket)).toMatchObject({ status: "matched", matchId });
});

test("a repeated join of a ladder match that is over does not put its ticket back in the queue", async () => {
  const [x, y] = await players(2);
  await whileFailing(PlayerActor.prototype, ["confirmTicket", "finish"], async () => {
    const ticket = await ok(...queue(x));
    const { matchId } = await ok(...queue(y));
    await ok("POST", `/v1/matches/${matchId}/resign`, y.token);
    await ok("POST", `/v1/matches/${matchId}/join`, x.token, {});
    expect(await cancel(x, ticket)).toMatchObject({ status: "matched", matchId });
  });
});

test("a full lobby refuses a new ticket until there is room, and leaves a waiting one waiting", async () => {
  const [early, late] = await players(2);
  const fill = (size) =>
    runInDurableObject(lobby("normalized/afr"), ({ waiting }) => {
      waiting.clear();
      for (let i = 0; i < size; i++)
        waiting.set(`other-${i}`, { playerId: "other", staleAt: Infinity, forwardAt: null });
    });
  const request = queue(late, { region: "afr" }, { headers: { "idempotency-key": "search" } });
  const ticket = await ok(...queue(early, { region: "afr" }));
  await fill(LIMITS.ticketsPerLobby);
  await refused(503, "unavailable", ...request);
  expect([(await me(late)).ticket, (await ask(early, ticket)).status]).toEqual([null, "waiting"]);
  await fill(0);
  await ask(early, ticket);
  expect((await ok(...request)).status).toBe("matched");
});

test("two deletions that arrive while a ticket is being paired both succeed", async () => {
  const [x, y] = await players(2);
  await ok(...queue(x));
  await whileFailing(PlayerActor.prototype, ["confirmTicket"], async () => {
    const { matchId } = await ok(...queue(y));
    await Promise.all([1, 2].map(() => ok("DELETE", "/v1/players/me", x.token)));
    expect((await ok("GET", `/v1/matches/${matchId}`)).result.reason).toBe("resignation");
  });
});

test("a lobby that pairs a ticket which has gone leaves the other waiting, and pairs it with the next", async () => {
  const [gone, x, y] = await players(3);
  await ok(...queue(gone));
  await ok("PUT", `/v1/players/${gone.id}/ban`, OPERATOR);
  const ticket = await ok(...queue(x));
  expect([ticket.status, (await me(x)).matches]).toEqual(["waiting", []]);
  const { matchId } = await ok(...queue(y));
  expect(await ask(x, ticket)).toMatchObject({ status: "matched", matchId });
});

test("a busy lobby sends its callers to smaller ones, whose leftovers still meet, and they come back when it is quiet", async () => {
  const clock = stopClock();
  const pretendBusy = (path) =>
    runInDurableObject(lobby(path), ({ load }) => {
      for (let i = 0; i < 400; i++) load.count(Date.now());
    });
  const lobbyOf = async (player, paths) => {
    const ticket = await ok(...queue(player, { region: "oc" }));
    const holding = [];
    for (const path of paths) if ((await waitingIn(path)).includes(ticket.id)) holding.push(path);
    await cancel(player, ticket);
    return holding[0];
  };
  const [x, far] = await players(2);
  const [band, region] = ["normalized/oc/0", "normalized/oc"];
  await pretendBusy(region);
  expect(await lobbyOf(x, [band, region])).toBe(region);
  await pretendBusy(band);
  expect(await lobbyOf(x, [band, region])).toBe(band);

  clock.pass(3);
  const ticket = await ok(...queue(x, { region: "oc" }));
  const shards = await Promise.all([0, 1, 2, 3].map((shard) => waitingIn(`${band}/${shard}`)));
  expect(shards.flat()).toEqual([ticket.id]);
  await eventually(async () => expect(await waitingIn("normalized")).toContain(ticket.id));
  const other = await ok(...queue(far, { region: "weur" }));
  clock.pass(3);
  expect((await ask(far, other, "?wait=5")).status).toBe("matched");
  expect((await ask(x, ticket)).status).toBe("matched");

  await lobbyOf(x, []);
  expect(await lobbyOf(x, [band, region])).toBe(region);
});

test("a cancel that races a newcomer is told cancelled and has no match, or matched and has that one", async () => {
  const seen = new Set();
  for (const delayMs of [0, 0, 5, 20, 50, null]) {
    const [x, y] = await players(2);
    const ticket = await ok(...queue(x));
    const arriving = ok(...queue(y));
    await (delayMs === null ? arriving : scheduler.wait(delayMs));
    const [ended, other] = await Promise.all([cancel(x, ticket), arriving]);
    expect((await me(x)).matches.map(({ id }) => id)).toEqual(ended.status === "matched" ? [ended.matchId] : []);
    expect(await cancel(y, other)).toMatchObject({ status: ended.status, matchId: ended.matchId });
    seen.add(ended.status);
  }
  expect(seen).toEqual(new Set(["cancelled", "matched"]));
});

test("200 players queue and cancel at once in three regions: no double match, self-match or pair outside the rule", async () => {
  const SCORES = { legendary: 19, relic: 23, giga: 27, epic: 14, common: 3 };
  const plans = fc.sample(
    fc.record({
      region: fc.constantFrom("wnam", "weur", "apac"),
      rarity: fc.constantFrom("legendary", "relic", "giga", "epic"),
      spur: fc.boolean(),
      fickle: fc.boolean(),
    }),
    199,
  );
  // The rest can all pair off before anyone cancels. This one fits nobody.
  plans.push({ region: "weur", rarity: "common", spur: false, fickle: false });
  const field = await players(200);
  const endings = await Promise.all(
    plans.map(async ({ region, rarity, spur, fickle }, i) => {
      const body = { ...helm(rarity), region };
      if (spur) body.loadout.gear.lance = { rarity: "common", secondary: "control" };
      const ticket = await ok(...queue(field[i], body));
      if (!fickle) await ask(field[i], ticket, "?wait=4");
      return { ...(await cancel(field[i], ticket)), player: field[i], score: SCORES[rarity] + (spur ? 3 : 0) };
    }),
  );
  const matches = Map.groupBy(
    endings.filter(({ status }) => status === "matched"),
    ({ matchId }) => matchId,
  );
  // About 50, but fewer on a machine so slow that the 4 s run out.
  expect(matches.size).toBeGreaterThan(10);
  expect(endings.filter(({ status }) => status === "cancelled").length).toBeGreaterThan(0);
  for (const [id, pair] of matches) {
    const { seats } = await ok("GET", `/v1/matches/${id}`);
    expect([seats.a.player.id, seats.b.player.id].sort()).toEqual(pair.map(({ player }) => player.id).sort());
    const [low, high] = pair.map(({ score }) => score).sort((x, y) => x - y);
    expect(high * 100).toBeLessThanOrEqual(low * 115);
  }
  for (const { player, matchId } of endings) {
    expect((await env.PLAYERS.getByName(player.id).matches()).map((each) => each.matchId)).toEqual(
      matchId ? [matchId] : [],
    );
  }
}, 120_000);
