import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { MODERATION_LIMITS } from "../../src/api/moderation.ts";
import { ban, challenge, externalPlayer, me, newPlayers, refresh, report } from "../support/accounts.ts";
import { ladderMatch, ratingAfter } from "../support/ladder.ts";
import { TestMatch } from "../support/match.ts";
import { call, eventually, newKey, newPlayer, OPERATOR, ok, refused, renew, stopClock } from "../support/runtime.ts";
import { TestTournament } from "../support/tournament.ts";

const rename = ({ id }, body, token = OPERATOR) => ["PATCH", `/v1/players/${id}`, token, body];
const change = ({ token }, body) => ["PATCH", "/v1/players/me", token, body];

describe("a name", () => {
  const BLANK = [
    "\u2800",
    "\u2800 \u2800",
    "\u3164",
    "\uffa0",
    "\u115f\u1160",
    "\u200b\u2060",
    "\u0301",
    "\u{1d159}",
    "\ufffc",
  ];
  const PLACEHOLDERS = [
    "Unknown player",
    "UNKNOWN  PLAYER.",
    "unknown_player",
    "Unknown\u2800player",
    "Unk\u200bnown player",
    "Unkn0wn pIayer",
    "Unkn\u043ewn \u0440l\u0430yer",
    "Ｕｎｋｎｏｗｎ player",
    "Ùnknovvn player",
  ];

  test.each([...BLANK.map((name) => [name, "visible"]), ...PLACEHOLDERS.map((name) => [name, "deleted player"])])(
    "%j is refused",
    async (name, cause) => {
      expect((await refused(422, "invalid_request", "POST", "/v1/players", null, { name })).detail).toContain(cause);
    },
  );

  test("in any script is taken", async () => {
    for (const name of ["李", "⠁⠃", "🐎", "Jiří", "محمد", "नील", "-", "Unknown", "Unknown slayer"])
      expect((await ok("POST", "/v1/players", null, { name })).player.name).toBe(name);
  });

  test("is checked wherever it is set", async () => {
    const [player, cup] = [await newPlayer(), await TestTournament.open()];
    for (const name of ["\u2800", "Unknown player"]) {
      for (const request of [
        change(player, { name }),
        rename(player, { name }),
        ["PUT", "/v1/external-players/user-1", cup.key, { name }],
        ["POST", "/v1/identities", null, { idToken: "x", name }],
        ["POST", `${cup.path}/roster`, cup.key, `name\n${name}`],
      ])
        await refused(422, "invalid_request", ...request);
    }
    await refused(422, "invalid_request", "POST", "/v1/tournaments", cup.key, { name: "\u2800", format: "swiss" });
  });

  test("that the operator sets and locks cannot be changed by the player or their key", async () => {
    const { key } = await newKey();
    const player = await externalPlayer(key, "user-1", "Rude");
    await ok(...rename(player, { name: "Rider 7", nameLocked: true }));
    await refused(403, "forbidden", ...change(player, { name: "Rude" }));
    await refused(403, "forbidden", ...rename(player, { nameLocked: false }, key));
    await externalPlayer(key, "user-1", "Rude");
    await ok(...change(player, { name: "Rider 7", cosmetics: { tabard: { field: "or" } } }));
    expect(await me(player)).toMatchObject({ name: "Rider 7", nameLocked: true });
    expect((await ok("GET", `/v1/players/${player.id}`)).name).toBe("Rider 7");
    await ok(...rename(player, { nameLocked: false }));
    expect((await ok(...change(player, { name: "Polite" }))).name).toBe("Polite");
  });

  test("can be set by the player's own key, and by no other caller", async () => {
    const [{ key }, other, unscoped] = [await newKey(), await newKey(), await newKey(["matches"])];
    const [player, guest] = [await externalPlayer(key, "user-1"), await newPlayer()];
    for (const token of [other.key, unscoped.key, guest.token])
      await refused(403, "forbidden", ...rename(player, { name: "Ida" }, token));
    await refused(403, "forbidden", ...rename(guest, { name: "Ida" }, key));
    expect((await ok(...rename(player, { name: "Ida" }, key))).name).toBe("Ida");
  });
});

describe("a ban", () => {
  test("tells the player its reason and end, and tells another key neither", async () => {
    const [pest, other] = await newPlayers(2);
    const terms = { reason: "Abusive name", until: new Date(Date.now() + 3_600_000).toISOString() };
    await ok(...ban(pest, terms));
    expect(await me(pest)).toMatchObject({ banned: true, ban: terms });
    for (const request of [refresh(pest), challenge(pest)]) {
      const problem = await refused(403, "banned", ...request);
      expect(problem.ban).toEqual(terms);
      for (const text of Object.values(terms)) expect(problem.detail).toContain(text);
    }
    const cup = await TestTournament.open();
    for (const request of [
      cup.entry({ player: pest.id }),
      ["POST", "/v1/matches", cup.key, { players: [pest.id, other.id] }],
    ]) {
      const problem = JSON.stringify(await refused(403, "banned", ...request));
      for (const text of Object.values(terms)) expect(problem).not.toContain(text);
    }
  });

  test("lifts itself at its end, and the player is back on the ladder without making a request", async () => {
    const [pest, other] = await newPlayers(2);
    await (await ladderMatch(pest, other)).lose(other);
    await ratingAfter(1, pest);
    const [clock, stub] = [stopClock(), env.PLAYERS.getByName(pest.id)];
    const rank = async () => (await call("GET", `/v1/ladders/normalized/players/${pest.id}`)).status;
    const until = clock.in(600);
    await ok(...ban(pest, { until }));
    clock.pass(599);
    await runDurableObjectAlarm(stub);
    expect(await rank()).toBe(404);
    expect(await runInDurableObject(stub, (_, { storage }) => storage.getAlarm())).toBe(Date.parse(until));
    clock.pass(1);
    await runDurableObjectAlarm(stub);
    await eventually(async () => expect(await rank()).toBe(200));
  });

  test("ends on time if the alarm is late, unless a second ban has replaced it", async () => {
    const clock = stopClock();
    const [timed, permanent] = await newPlayers(2);
    for (const player of [timed, permanent]) await ok(...ban(player, { reason: "Spam", until: clock.in(60) }));
    await ok(...ban(permanent));
    clock.pass(60);
    await renew(timed);
    expect(await me(timed)).not.toHaveProperty("ban");
    expect((await refused(403, "banned", ...refresh(permanent))).ban).toEqual({ reason: null, until: null });
  });

  test("and a name's lock come back from D1 if the player's object is lost", async () => {
    const pest = await newPlayer();
    const terms = { reason: "Spam", until: new Date(Date.now() + 3_600_000).toISOString() };
    await ok(...ban(pest, terms));
    await ok(...rename(pest, { nameLocked: true }));
    await runInDurableObject(env.PLAYERS.getByName(pest.id), (_, { storage }) => storage.deleteAll());
    await abortAllDurableObjects();
    expect(await me(pest)).toMatchObject({ ban: terms, nameLocked: true });
  });

  test("with bad terms is refused, and changes nothing", async () => {
    const player = await newPlayer();
    const reason = "x".repeat(MODERATION_LIMITS.banReasonCharacters + 1);
    for (const terms of [
      { until: "2020-01-01T00:00:00Z" },
      { until: "9999-01-01T00:00:00Z" },
      { until: "soon" },
      { reason },
    ])
      expect((await refused(422, "invalid_request", ...ban(player, terms))).errors).toMatchObject([
        { path: Object.keys(terms)[0] },
      ]);
    expect((await me(player)).banned).toBe(false);
  });
});

describe("a report", () => {
  const about = ({ id }, query = "") => ok("GET", `/v1/reports?player=${id}${query}`, OPERATOR);

  test("is listed for the operator alone, oldest first, until it is closed", async () => {
    const match = await TestMatch.start();
    const { a: ida, b: pest } = match.players;
    const first = await ok(...report(ida, pest, { reason: "stalling", matchId: match.id, text: "Line 1\n'); --" }));
    await scheduler.wait(2);
    const second = await ok(...report(ida, pest));
    const page = await about(pest, "&limit=1");
    expect(page.items).toMatchObject([{ ...first, player: { name: "Second" }, reporter: { id: ida.id } }]);
    expect(await about(pest, `&limit=1&cursor=${page.next}`)).toMatchObject({ items: [second], next: null });
    const path = `/v1/reports/${first.id}/close`;
    for (const token of [ida.token, (await newKey()).key]) {
      await refused(403, "forbidden", "GET", "/v1/reports", token);
      await refused(403, "forbidden", "POST", path, token);
    }
    const closed = await ok("POST", path, OPERATOR, { note: "Warned" });
    expect(closed).toMatchObject({ status: "closed", note: "Warned", text: "Line 1\n'); --" });
    expect(await ok("POST", path, OPERATOR)).toEqual(closed);
    expect([(await about(pest)).items, (await about(pest, "&status=closed")).items]).toMatchObject([
      [second],
      [closed],
    ]);
    await refused(404, "not_found", "POST", "/v1/reports/none/close", OPERATOR);
  });

  test("is refused with its cause, and nothing is stored", async () => {
    const [[ida, pest], elsewhere] = [await newPlayers(2), await TestMatch.start()];
    for (const [fields, path] of [
      [{ player: ida.id }, "player"],
      [{ matchId: elsewhere.id }, "matchId"],
      [{ reason: "dislike" }, "reason"],
      [{ text: "x".repeat(MODERATION_LIMITS.textCharacters + 1) }, "text"],
      [{ text: "\0" }, "text"],
    ])
      expect((await refused(422, "invalid_request", ...report(ida, pest, fields))).errors).toMatchObject([{ path }]);
    await refused(404, "not_found", ...report(ida, { id: "ab".repeat(16) }));
    expect((await about(pest)).items).toEqual([]);
  });

  test("counts against a daily quota, which a retry does not use", async () => {
    const clock = stopClock();
    const [ida, pest] = await newPlayers(2);
    const key = { headers: { "idempotency-key": "first" } };
    const first = await ok(...report(ida, pest), key);
    await Promise.all(Array.from({ length: MODERATION_LIMITS.reportsPerDay + 2 }, () => call(...report(ida, pest))));
    expect((await about(pest)).items).toHaveLength(MODERATION_LIMITS.reportsPerDay);
    expect(await ok(...report(ida, pest), key)).toEqual(first);
    await refused(422, "idempotency_key_reused", ...report(ida, pest, { reason: "spam" }), key);
    clock.pass((await refused(429, "quota_exceeded", ...report(ida, pest))).retryAfter);
    await renew(ida);
    await ok(...report(ida, pest));
  });
});
