import { abortAllDurableObjects, runDurableObjectAlarm } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { LadderActor } from "../../dist/worker/index.js";
import { ladderMatch, queue } from "../support/ladder.ts";
import { newEndpoint, silenceLogs } from "../support/receiver.ts";
import {
  DUELIST,
  eventually,
  newKey,
  newPlayer,
  OPERATOR,
  ok,
  refused,
  renew,
  stopClock,
  whileFailing,
  withoutD1,
} from "../support/runtime.ts";

const DAY = 86_400;
const owner = () => env.LADDERS.getByName("all");
const make = (id, rest = {}) => ok("POST", "/v1/ladders", OPERATOR, { id, ruleset: "classic", ...rest });
const newSeason = (id, body = {}, ...rest) => ok("POST", `/v1/ladders/${id}/seasons`, OPERATOR, body, ...rest);
const listed = async (id, query = "") => (await ok("GET", `/v1/ladders${query}`)).items.find((each) => each.id === id);
const standings = async (path) => (await ok("GET", `/v1/ladders/${path}`)).items;
const pair = async () => [await newPlayer(), await newPlayer()];
const invalid = async (method, path, body, token = OPERATOR) =>
  (await refused(422, "invalid_request", method, path, token, body)).detail;
const ranked = (path, count) =>
  eventually(async () => {
    const rungs = await standings(path);
    expect(rungs).toHaveLength(count);
    return rungs;
  });

describe("ladders", () => {
  test("every game has one on its fairest ruleset, beside the two original ones", async () => {
    const { items } = await ok("GET", "/v1/ladders");
    expect(items.map(({ id, game, ruleset, season, brackets }) => [id, game, ruleset, season, brackets[0]])).toEqual([
      ["normalized", "joust", "classic", 1, "normalized"],
      ["geared", "joust", "classic", 1, "common"],
      ["joust", "joust", "tourney", 1, "joust"],
      ["arena", "arena", "arena-full", 1, "arena"],
      ["tactics", "tactics", "tactics-normal", 1, "tactics"],
      ["joust-geared", "joust", "tourney-geared", 1, "joust-geared-common"],
    ]);
  });

  test.each(["arena", "tactics"])("%s is rated on its own ladder", async (ladder) => {
    const { exampleLoadout: loadout } = await ok("GET", `/v1/rulesets/${(await listed(ladder)).ruleset}`);
    const [winner, loser] = await pair();
    expect(await invalid("POST", "/v1/tickets", { ladder, loadout: DUELIST }, winner.token)).toContain("loadout");
    const view = await (await ladderMatch(winner, loser, { ladder, loadout })).lose(loser);
    expect(view).toMatchObject({ game: ladder, rated: true, bracket: ladder, ladder: { id: ladder, season: 1 } });
    expect((await ranked(ladder, 2))[0].player.id).toBe(winner.id);
    expect(Object.keys((await ok("GET", `/v1/players/${winner.id}`)).ratings)).toEqual([ladder]);
  });

  test("one with a custom ruleset and a day-long clock plays while D1 is down", async () => {
    const { key } = await newKey();
    const custom = await ok("POST", "/v1/rulesets", key, { base: "classic", changes: { diminishingPeak: 90 } });
    await make("by-post", { ruleset: custom.id, stepSeconds: DAY, reserveSeconds: 0 });
    const [x, y] = await pair();
    await abortAllDurableObjects();
    silenceLogs();
    const view = await withoutD1(async () => (await ladderMatch(x, y, { ladder: "by-post" })).lose(y));
    expect(view).toMatchObject({ ruleset: custom.id, options: { stepSeconds: DAY, reserveSeconds: 0 } });
  });

  test("a geared one has a bracket for each level of gear", async () => {
    expect((await make("gilded", { gear: "geared" })).brackets).toContain("gilded-giga");
    expect((await ok(...queue(await newPlayer(), { ladder: "gilded" }))).bracket).toBe("gilded-common");
    expect((await refused(404, "not_found", "GET", "/v1/ladders/gilded")).detail).toContain("gilded-common");
    expect(await invalid("POST", "/v1/ladders", { id: "gilded-rare", ruleset: "classic" })).toContain("already");
  });

  test("joust-geared sorts by strength, where geared sorts by gear score, and hides the head start at first", async () => {
    const rider = (gear) => ({ archetype: "duelist", gear });
    const piece = (secondary) => ({ rarity: "giga", secondary });
    // Both have a gear score of 54.
    const strong = rider({ horseshoes: piece("stamina"), lance: piece("control") });
    const weak = rider({ helm: piece("initiative"), chamfron: piece("initiative") });
    const bracketOf = async (ladder, loadout) => {
      const player = await newPlayer();
      const { id, bracket } = await ok(...queue(player, { ladder, loadout }));
      await ok("DELETE", `/v1/tickets/${id}`, player.token);
      return bracket;
    };
    expect([await bracketOf("geared", strong), await bracketOf("geared", weak)]).toEqual(["uncommon", "uncommon"]);
    expect(await bracketOf("joust-geared", strong)).toBe("joust-geared-rare");
    expect(await bracketOf("joust-geared", weak)).toBe("joust-geared-common");

    const [x, y] = await pair();
    const stronger = rider({ ...strong.gear, shield: { rarity: "common", secondary: "control" } });
    const first = await ok(...queue(x, { ladder: "joust-geared", loadout: strong }));
    await ok(...queue(y, { ladder: "joust-geared", loadout: stronger }));
    const { matchId } = await ok("GET", `/v1/tickets/${first.id}?wait=10`, x.token);
    const early = await ok("GET", `/v1/matches/${matchId}`, x.token);
    expect(early).toMatchObject({ ruleset: "tourney-geared", rated: true, state: { score: { a: 0, b: 0 } } });
    expect(JSON.stringify(early)).not.toContain("headStart");
    const { state, you } = await ok("POST", `/v1/matches/${matchId}/resign`, x.token);
    expect(state.headStart[you]).toBeGreaterThan(0);
    expect(state.score).toEqual(state.headStart);
  });

  test("bad settings are refused with their cause, and a repeat changes nothing", async () => {
    const first = await make("once", { name: "Once" });
    expect(await make("once", { name: "Once" })).toEqual(first);
    for (const [body, cause] of [
      [{ id: "once" }, "already a ladder"],
      [{ id: "giga" }, "already a ladder"],
      [{ id: "arena" }, "already a ladder"],
      [{ id: "a/b" }, "lower-case"],
      [{ id: "x@2" }, "lower-case"],
      [{ id: "x", ruleset: "nope" }, "ruleset"],
      [{ id: "x", ruleset: "arena-full", gear: "geared" }, "has no gear"],
      [{ id: "x", carryOver: 2 }, "carryOver"],
    ])
      expect(await invalid("POST", "/v1/ladders", { ruleset: "classic", ...body })).toContain(cause);
    await refused(403, "forbidden", "POST", "/v1/ladders", (await newKey()).key, { id: "x", ruleset: "classic" });
    await refused(404, "not_found", "PATCH", "/v1/ladders/x", OPERATOR, { closed: true });
    expect(await listed("x")).toBeUndefined();
    const { token } = await newPlayer();
    expect(await invalid("POST", "/v1/tickets", { ladder: "x", loadout: DUELIST }, token)).toContain("normalized");
  });

  test("closing one ends its tickets and keeps its matches and standings", async () => {
    const [[x, y], [waiting, late]] = [await pair(), await pair()];
    const match = await ladderMatch(x, y);
    const ticket = await ok(...queue(waiting));
    await ok("PATCH", "/v1/ladders/normalized", OPERATOR, { closed: true });
    expect((await refused(409, "wrong_status", ...queue(late))).detail).toContain("is closed");
    expect((await ok("GET", `/v1/tickets/${ticket.id}`, waiting.token)).status).toBe("cancelled");
    await match.lose(y);
    await ranked("normalized", 2);
    expect([await listed("normalized"), (await listed("normalized", "?closed=true")).closed]).toEqual([
      undefined,
      true,
    ]);
    await ok("PATCH", "/v1/ladders/normalized", OPERATOR, { closed: false, stepSeconds: 45 });
    const { options } = await (await ladderMatch(waiting, late)).lose(late);
    expect(options).toMatchObject({ stepSeconds: 45, reserveSeconds: 60 });
  });

  test("a change made in another isolate is seen within 15 s, and leaves no ticket behind", async () => {
    const [clock, player] = [stopClock(), await newPlayer()];
    await make("elsewhere");
    await owner().change("elsewhere", { closed: true });
    expect(await listed("elsewhere")).toBeDefined();
    clock.pass(15);
    await refused(409, "wrong_status", ...queue(player, { ladder: "elsewhere" }));
    expect((await ok("GET", "/v1/players/me", player.token)).ticket).toBeNull();
  });

  test("play goes on from an old copy while the ladders' object fails", async () => {
    const clock = stopClock();
    await make("steady");
    const [x, y] = await pair();
    clock.pass(60);
    silenceLogs();
    const view = await whileFailing(LadderActor.prototype, ["snapshot"], async () => {
      const match = await ladderMatch(x, y, { ladder: "steady" });
      expect(LadderActor.prototype.snapshot).toHaveBeenCalled();
      return match.lose(y);
    });
    expect(view.ladder).toEqual({ id: "steady", bracket: "steady", season: 1 });
  });
});

describe("seasons", () => {
  test("a match counts in the season in which it was paired, and the next starts from a softened rating", async () => {
    await make("winter");
    const [[x, y], [slow, slower]] = [await pair(), await pair()];
    await (await ladderMatch(x, y, { ladder: "winter" })).lose(y);
    const [{ rating }] = await ranked("winter", 2);
    const late = await ladderMatch(slow, slower, { ladder: "winter" });
    expect(await newSeason("winter", { ruleset: "balanced" })).toMatchObject({ number: 2, ruleset: "balanced" });
    expect(await late.lose(slower)).toMatchObject({ ruleset: "classic", ladder: { season: 1 } });
    const final = await ranked("winter?season=1", 4);
    expect(await standings("winter")).toEqual([]);

    const view = await (await ladderMatch(x, slow, { ladder: "winter" })).lose(slow);
    expect(view).toMatchObject({ ruleset: "balanced", ladder: { season: 2 } });
    await ranked("winter", 2);
    const changes = async (query) => (await ok("GET", `/v1/players/${x.id}/ratings/winter${query}`)).items;
    expect(await changes("")).toMatchObject([{ number: 1, before: expect.closeTo((1500 + rating) / 2, 6) }]);
    expect(await changes("?season=1")).toMatchObject([{ number: 1, before: 1500, rating }]);
    expect(await standings("winter?season=1")).toEqual(final);
    expect(await ok("GET", `/v1/ladders/winter/players/${y.id}?season=1`)).toMatchObject({ players: 4 });
    const profiles = [await ok("GET", `/v1/players/${x.id}`), await ok("GET", "/v1/players/me", x.token)];
    for (const { ratings } of profiles) expect(ratings).toEqual({ winter: expect.objectContaining({ season: 2 }) });
    await refused(404, "not_found", "GET", "/v1/ladders/winter?season=3");
  });

  test("a scheduled one starts on time, and its start sends the last one's event once", async () => {
    const [clock, { key }] = [stopClock(), await newKey()];
    await make("spring");
    const endpoints = await Promise.all([OPERATOR, key].map((each) => newEndpoint(each, { events: ["season.ended"] })));
    await newSeason("spring", { startsAt: clock.in(500), ruleset: "scaled" });
    const startsAt = clock.in(100);
    await newSeason("spring", { startsAt, ruleset: "balanced" });
    clock.pass(99.999);
    expect(await listed("spring")).toMatchObject({ season: 1, ruleset: "classic", seasonEndsAt: startsAt });
    clock.pass(0.001);
    expect(await listed("spring")).toMatchObject({ season: 2, ruleset: "balanced", seasonEndsAt: null });
    await abortAllDurableObjects();
    expect(await runDurableObjectAlarm(owner())).toBe(true);
    const data = { sequence: 1, ladder: "spring", season: 1, brackets: ["spring"] };
    for (const endpoint of endpoints)
      expect(await endpoint.waitForEvent("season.ended")).toEqual([
        { type: "season.ended", timestamp: startsAt, data },
      ]);
  });

  test("with seasonDays each is followed by another, until the ladder closes", async () => {
    const clock = stopClock();
    const ends = [7, 14, 21].map((days) => clock.in(days * DAY));
    await make("weekly", { seasonDays: 7 });
    await newSeason("weekly", { startsAt: clock.in(DAY) });
    expect((await ok("DELETE", "/v1/ladders/weekly/seasons/next", OPERATOR)).seasonEndsAt).toBe(ends[0]);
    for (const season of [2, 3]) {
      clock.pass(7 * DAY + 60);
      expect(await listed("weekly")).toMatchObject({ season, seasonEndsAt: ends[season - 1] });
    }
    await ok("PATCH", "/v1/ladders/weekly", OPERATOR, { closed: true });
    expect((await standings("weekly/seasons")).map(({ number, endsAt }) => [number, endsAt])).toEqual([
      [3, null],
      [2, ends[1]],
      [1, ends[0]],
    ]);
  });

  test("a retry starts only one, and bad ones are refused with their cause", async () => {
    const clock = stopClock();
    await make("autumn");
    const retry = { headers: { "idempotency-key": "second" } };
    const numbers = await Promise.all([1, 2].map(async () => (await newSeason("autumn", {}, retry)).number));
    expect(numbers).toEqual([2, 2]);
    const path = "/v1/ladders/autumn/seasons";
    await refused(422, "idempotency_key_reused", "POST", path, OPERATOR, { ruleset: "scaled" }, retry);
    expect(await invalid("POST", path, { ruleset: "arena-full" })).toContain("classic");
    expect(await invalid("POST", path, { startsAt: clock.in(-DAY) })).toContain("in the past");
    expect(await invalid("POST", path, { startsAt: clock.in(731 * DAY) })).toContain("730 days");
    expect(await invalid("POST", "/v1/ladders/geared/seasons", { ruleset: "scaled" })).toContain("LADDER_RULESET");
    expect((await listed("autumn")).season).toBe(2);
  });

  test("a tournament is seeded by the latest ratings in its own game", async () => {
    const [[x, y], { key }] = [await pair(), await newKey()];
    const { exampleLoadout: loadout } = await ok("GET", "/v1/rulesets/arena-full");
    await (await ladderMatch(x, y, { ladder: "arena", loadout })).lose(x);
    await (await ladderMatch(x, y, { ladder: "joust" })).lose(y);
    await eventually(async () => expect(Object.keys((await ok("GET", `/v1/players/${y.id}`)).ratings)).toHaveLength(2));
    await renew(x, y);
    for (const [game, first] of [
      ["arena", y],
      ["joust", x],
    ]) {
      const { id } = await ok("POST", "/v1/tournaments", key, {
        name: "Cup",
        format: "single-elimination",
        game,
        seeding: "rating",
      });
      for (const { token } of [x, y]) await ok("POST", `/v1/tournaments/${id}/entrants`, token, {});
      const { entrants } = await ok("POST", `/v1/tournaments/${id}/start`, key);
      expect(entrants.find(({ seed }) => seed === 1).player.id).toBe(first.id);
    }
  });
});
