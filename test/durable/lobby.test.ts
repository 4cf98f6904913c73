import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { MatchActor } from "../../dist/worker/index.js";
import { ladderMatch, queue } from "../support/ladder.ts";
import { call, DUELIST, eventually, newPlayer, ok, refused, stopClock } from "../support/runtime.ts";

const helm = (rarity) => ({
  ladder: "geared",
  loadout: { ...DUELIST, gear: { helm: { rarity, secondary: "control" } } },
});
const ask = (player, { id }, query = "") => ok("GET", `/v1/tickets/${id}${query}`, player.token);
const cancel = (player, { id }) => ok("DELETE", `/v1/tickets/${id}`, player.token);
const me = (player) => ok("GET", "/v1/players/me", player.token);
const lobby = (bracket = "normalized") => env.LOBBIES.getByName(bracket);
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
  test("a ticket not asked after for 5 s is passed over until it is, and expires after 30 s", async () => {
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
    await runDurableObjectAlarm(lobby());
    expect((await lobby().peek(forgotten.id, z.id)).refusal.code).toBe("not_found");
  });

  test("a held ticket stays in the running however long it is held", async () => {
    const clock = stopClock();
    const [x, y] = await players(2);
    const held = ask(x, await ok(...queue(x, helm("giga"))), "?wait=20");
    await eventually(async () =>
      expect(await runInDurableObject(lobby("common"), (_, ctx) => ctx.getWebSockets().length)).toBe(1),
    );
    clock.pass(40);
    const { matchId } = await ok(...queue(y, helm("giga")));
    expect(await held).toMatchObject({ status: "matched", matchId });
  });
});

test("a ticket that could not be stored is not paired", async () => {
  const [x, y] = await players(2);
  await runInDurableObject(lobby(), ({ tickets }) => {
    vi.spyOn(tickets, "save").mockImplementationOnce(() => {
      throw new Error("SQLITE_NOMEM");
    });
  });
  await refused(503, "unavailable", ...queue(x));
  const ticket = await ok(...queue(y));
  expect(await cancel(y, ticket)).toMatchObject({ status: "cancelled" });
});

test("a pair whose match could not be made hears nothing false, and gets it after a restart", async () => {
  const [x, y] = await players(2);
  const failing = vi.spyOn(MatchActor.prototype, "create").mockRejectedValue(new Error("down"));
  const ticket = await ok(...queue(x));
  await refused(503, "unavailable", ...queue(y));
  await refused(503, "unavailable", "DELETE", `/v1/tickets/${ticket.id}`, x.token);
  await abortAllDurableObjects();
  failing.mockRestore();
  await runDurableObjectAlarm(lobby());
  const [match] = await eventually(async () => {
    const { matches } = await me(y);
    expect(matches).toHaveLength(1);
    return matches;
  });
  expect(await cancel(x, ticket)).toMatchObject({ status: "matched", matchId: match.id });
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
  expect(matches.size).toBeGreaterThan(30);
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
