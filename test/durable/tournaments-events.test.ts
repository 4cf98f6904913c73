import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { ladderMatch, ratingAfter } from "../support/ladder.ts";
import {
  call,
  eventually,
  newKey,
  newPlayer,
  ok,
  refused,
  stopClock,
  withoutD1,
  withoutTable,
} from "../support/runtime.ts";
import { TestTournament } from "../support/tournament.ts";

const GEARED = { archetype: "bulwark", gear: { helm: { rarity: "rare", secondary: "control" } } };

const ids = (items) => items.map((item) => item.player?.id ?? item.id);
const statuses = ({ entrants }) => entrants.map(({ status }) => status);
const change = (cup, body) => ["PATCH", cup.path, cup.key, body];
const checkIn = (cup, token, body?) => ["POST", `${cup.path}/check-in`, token, body];
const publicIds = async (query = "") => ids((await ok("GET", `/v1/tournaments?listed=true${query}`)).items);
const tournamentsOf = async ({ token }) => (await ok("GET", "/v1/players/me", token)).tournaments;

describe("options", () => {
  test.each([
    ["thirdPlace", { format: "swiss", thirdPlace: true }],
    ["lateEntry", { format: "round-robin", lateEntry: true }],
    ["groupSize", { format: "swiss", groupSize: 4 }],
    ["advance", { format: "groups", groupSize: 3, advance: 3 }],
    ["maxEntrants", { format: "round-robin", maxEntrants: 65 }],
    ["description", { format: "swiss", description: "Doors\u0000open" }],
  ])("a bad %s is refused by name, in a new tournament and in a change", async (path, options) => {
    const cup = await TestTournament.open();
    const before = await cup.view();
    for (const request of [["POST", "/v1/tournaments", cup.key, { name: "Cup", ...options }], change(cup, options)]) {
      expect((await refused(422, "invalid_request", ...request)).errors).toMatchObject([{ path }]);
    }
    expect(await cup.view()).toEqual(before);
  });

  test("a change keeps what it leaves out, resets what the format does not use, and survives a restart", async () => {
    const cup = await TestTournament.open(2, { format: "swiss", rounds: 3, description: "One\nTwo", joinSeconds: 900 });
    const changed = await ok(...change(cup, { format: "groups", ruleset: "balanced", stepSeconds: 45 }));
    expect(changed).toMatchObject({ rounds: null, groupSize: 4, advance: 2, description: "One\nTwo" });
    expect((await ok(...change(cup, { stepSeconds: 45 }))).version).toBe(changed.version);
    await abortAllDurableObjects();
    await cup.command("start");
    const options = { stepSeconds: 45, joinSeconds: 900 };
    expect(await (await cup.match("g1-1")).view()).toMatchObject({ ruleset: "balanced", options });
  });

  test("only its organizer may change or delete it, and after the start only its listing", async () => {
    const cup = await TestTournament.start(2);
    const { key } = await newKey();
    await refused(403, "forbidden", "PATCH", cup.path, key, { listed: true });
    await refused(403, "forbidden", "DELETE", cup.path, key);
    await refused(409, "wrong_status", ...change(cup, { name: "Other" }));
    await refused(409, "wrong_status", "DELETE", cup.path, cup.key);
    expect((await ok(...change(cup, { listed: true }))).listed).toBe(true);
  });

  test("the game can change only while nobody has entered a loadout for it", async () => {
    const cup = await TestTournament.open();
    expect((await ok(...change(cup, { game: "tactics" }))).game).toBe("tactics");
    await cup.add(await newPlayer());
    await refused(422, "invalid_request", ...change(cup, { ruleset: "classic" }));
  });

  test("a new start time replaces the old one", async () => {
    const clock = stopClock();
    const cup = await TestTournament.open(2, { startsAt: clock.in(60) });
    await refused(422, "invalid_request", ...change(cup, { startsAt: clock.in(-1) }));
    await ok(...change(cup, { startsAt: clock.in(120) }));
    clock.pass(60);
    expect((await cup.view()).status).toBe("registering");
    clock.pass(60);
    expect((await cup.view()).status).toBe("running");
  });

  test("a change to seeding by rating reads the entrants' ratings", async () => {
    const cup = await TestTournament.open(2);
    const [loser, winner] = cup.players;
    const match = await ladderMatch(loser, winner);
    await match.lose(loser);
    await ratingAfter(1, winner);
    await ok(...change(cup, { seeding: "rating" }));
    expect((await cup.command("start")).entrants.map(({ seed }) => seed)).toEqual([2, 1]);
  });
});

test("a deleted tournament leaves every list, ends its long polls and stores nothing", async () => {
  const cup = await TestTournament.open(1, { listed: true, startsAt: new Date(Date.now() + 3_600_000).toISOString() });
  await withoutTable("tournament_entries", () => refused(500, "internal", "DELETE", cup.path, cup.key));
  const poll = call("GET", `${cup.path}?after=${(await cup.view()).version}&wait=20`);
  await eventually(async () =>
    expect(await runInDurableObject(cup.stub, (_, ctx) => ctx.getWebSockets().length)).toBe(1),
  );
  await ok("DELETE", cup.path, cup.key);
  expect((await poll).status).toBe(404);
  expect(await publicIds()).not.toContain(cup.id);
  expect([(await ok("GET", "/v1/tournaments", cup.key)).items, await tournamentsOf(cup.players[0])]).toEqual([[], []]);
  const left = await runInDurableObject(cup.stub, async (_, { storage }) => [
    storage.sql.exec("SELECT name FROM sqlite_master WHERE name IN ('parts', 'journal')").toArray(),
    await storage.getAlarm(),
  ]);
  expect(left).toEqual([[], null]);
});

describe("lists", () => {
  test("anyone can page through the listed tournaments, which follow their changes", async () => {
    const hidden = await TestTournament.open();
    const older = await TestTournament.start(2, { listed: true });
    const newer = await TestTournament.open(3, { listed: true, maxEntrants: 2, description: "All welcome" });
    const first = await ok("GET", "/v1/tournaments?listed=true&limit=1");
    expect(first.items).toMatchObject([
      { id: newer.id, status: "registering", entrantCount: 2, description: "All welcome" },
    ]);
    expect(await publicIds(`&limit=1&cursor=${first.next}`)).toEqual([older.id]);
    expect(await publicIds("&status=running&limit=1")).toEqual([older.id]);
    await ok(...change(newer, { listed: false }));
    expect((await publicIds()).filter((id) => [hidden.id, newer.id].includes(id))).toEqual([]);
    await refused(401, "unauthenticated", "GET", "/v1/tournaments");
  });

  test("a player's own has those that are not over first, and loses one that they leave", async () => {
    const waiting = await TestTournament.open(1, { name: "Autumn" });
    const [player] = waiting.players;
    const over = await TestTournament.open(1, { name: "Spring" });
    await over.add(player);
    await over.command("start");
    await over.win("m1-1", "a");
    const [autumn, spring] = [
      { id: waiting.id, name: "Autumn", status: "registering" },
      { id: over.id, name: "Spring", status: "finished" },
    ];
    await eventually(async () => expect(await tournamentsOf(player)).toEqual([autumn, spring]));
    await ok("DELETE", `${waiting.path}/entrants/me`, player.token);
    expect(await tournamentsOf(player)).toEqual([spring]);
    await ok(...waiting.entry({}, player.token));
    expect(await tournamentsOf(player)).toEqual([autumn, spring]);
  });

  test("a player's profile still answers while D1 is down", async () => {
    const [player] = (await TestTournament.open(1)).players;
    const me = await withoutD1(() => ok("GET", "/v1/players/me", player.token));
    expect(me).toMatchObject({ id: player.id, tournaments: [], tournamentsUnavailable: true });
  });

  test("a change that D1 missed reaches it later", async () => {
    const clock = stopClock();
    const cup = await TestTournament.open();
    await withoutTable("tournaments", () => ok(...change(cup, { listed: true })));
    await eventually(async () => {
      clock.pass(10);
      await runDurableObjectAlarm(cup.stub);
      expect(await publicIds()).toContain(cup.id);
    });
  });
});

test("a tournament stored by 0.1.0 joins the lists, and keeps its rules", async () => {
  const cup = await TestTournament.open(5, { format: "swiss" });
  const newFields = [
    "structure.rulesVersion",
    "structure.maxEntrants",
    "structure.checkIn",
    "notes.listingVersion",
    "notes.cursors.listing",
  ];
  await eventually(async () =>
    expect(await runInDurableObject(cup.stub, ({ runner }) => runner.outbox.empty)).toBe(true),
  );
  await runInDurableObject(cup.stub, (_, { storage: { sql } }) => {
    for (const field of newFields)
      sql.exec("UPDATE parts SET body = json_remove(body, ?) WHERE kind = 'head'", `$.${field}`);
    sql.exec("UPDATE parts SET body = json_remove(body, '$.conditions.listed') WHERE kind = 'charter'");
  });
  await abortAllDurableObjects();
  await env.DB.batch([
    env.DB.prepare("UPDATE tournaments SET status = NULL, summary = NULL, version = 0 WHERE id = ?").bind(cup.id),
    env.DB.prepare("DELETE FROM tournament_entries WHERE tournament_id = ?").bind(cup.id),
  ]);
  expect(ids(await tournamentsOf(cup.players[0]))).toEqual([cup.id]);
  const view = await cup.command("start");
  expect(view).toMatchObject({ rulesVersion: 1, listed: false });
  expect(view.standings[0]).toMatchObject({ points: 1, buchholz: 0 });
});

describe("check-in", () => {
  test("opens before the start time, which then drops the absent and promotes the waiting", async () => {
    const clock = stopClock();
    const cup = await TestTournament.open(4, { maxEntrants: 2, checkInSeconds: 60, startsAt: clock.in(100) });
    const [first, absent, third] = cup.players;
    const view = await cup.view();
    expect([statuses(view), view.checkInOpensAt]).toEqual([["in", "in", "waiting", "waiting"], clock.in(40)]);
    expect((await refused(409, "wrong_status", ...checkIn(cup, first.token))).detail).toContain(clock.in(40));
    clock.pass(40);
    expect(await ok(...checkIn(cup, first.token))).toMatchObject({ status: "in", checkedIn: true });
    await ok(...checkIn(cup, cup.key, { player: third.id }));
    clock.pass(60);
    await runDurableObjectAlarm(cup.stub);
    expect(ids((await cup.reaches({ status: "running" })).entrants)).toEqual([first.id, third.id]);
    await refused(409, "wrong_status", ...checkIn(cup, absent.token));
    await eventually(async () => expect(await tournamentsOf(absent)).toEqual([]));
  });

  test("is for the entrant or the organizer, and can be taken back", async () => {
    const cup = await TestTournament.open(2, { checkInSeconds: 60 });
    const [first, second] = cup.players;
    await refused(403, "forbidden", ...checkIn(cup, first.token, { player: second.id }));
    await refused(403, "forbidden", ...checkIn(cup, (await newKey()).key, { player: second.id }));
    await refused(404, "not_found", ...checkIn(cup, (await newPlayer()).token));
    await refused(422, "invalid_request", ...checkIn(cup, cup.key));
    for (const { token } of cup.players) await ok(...checkIn(cup, token));
    await ok(...checkIn(cup, cup.key, { player: second.id, checkedIn: false }));
    await refused(409, "wrong_status", "POST", `${cup.path}/start`, cup.key);
  });
});

test("a deleted account gives up its place on the waiting list", async () => {
  const cup = await TestTournament.open(3, { maxEntrants: 2 });
  await ok("DELETE", "/v1/players/me", cup.players[2].token);
  await eventually(async () => expect(statuses(await cup.view())).toEqual(["in", "in"]));
});

test("a preview shows the start's pairings, changes nothing, and keeps refs from the public", async () => {
  const cup = await TestTournament.open(4, { thirdPlace: true, checkInSeconds: 60 });
  await cup.add(await newPlayer(), { seed: 1, ref: "secret" });
  for (const { token } of cup.players.slice(1)) await ok(...checkIn(cup, token));
  const before = await cup.view();
  const everyone = await call("GET", `${cup.path}/preview`);
  expect([everyone.body.entrants.length, everyone.text.includes("secret")]).toEqual([5, false]);
  const preview = await ok("GET", `${cup.path}/preview?checkedIn=true`, cup.key);
  expect(await cup.view()).toEqual(before);
  const started = await cup.command("start");
  expect(started).toMatchObject({
    entrants: preview.entrants,
    pairings: preview.pairings.map(({ id, a, b }) => ({ id, a, b })),
  });
  await refused(409, "wrong_status", "GET", `${cup.path}/preview`);
});

test("an entrant can read their loadout as it will be played, and nobody else can", async () => {
  const cup = await TestTournament.open(2);
  const [player] = cup.players;
  const path = `${cup.path}/entrants/me`;
  await ok(...cup.entry({ loadout: GEARED }, player.token));
  expect((await ok("GET", path, player.token)).loadout).toEqual(GEARED);
  await refused(403, "forbidden", "GET", path, cup.key);
  await refused(404, "not_found", "GET", path, (await newPlayer()).token);

  await ok(...change(cup, { gear: "normalized" }));
  const { loadout } = await ok("GET", path, player.token);
  expect(loadout).toEqual({ archetype: "bulwark", gear: {} });
  await cup.command("start");
  expect((await ok(...(await cup.match("m1-1")).joining("a", loadout))).loadout).toEqual(loadout);
});

describe("after the start", () => {
  test("a Swiss takes late entries once its organizer allows them, also from a longer roster", async () => {
    const cup = await TestTournament.open(0, { format: "swiss", rounds: 3 });
    const roster = (text) => ["POST", `${cup.path}/roster`, cup.key, `name\nA\nB\nC\nD\n${text}`];
    await ok(...roster(""));
    const { pairings } = await cup.command("start");
    await refused(409, "wrong_status", ...roster("E\n"));
    await ok(...change(cup, { lateEntry: true }));
    await ok(...roster("E\n"));
    const late = await newPlayer();
    expect(await ok(...cup.entry({}, late.token))).toMatchObject({ seed: 6, status: "in" });
    for (const { id, a } of pairings) await ok(...cup.ruling(id, { id: a }));
    await eventually(async () => expect((await ok("GET", "/v1/players/me", late.token)).matches).toHaveLength(1));
  });

  test("the organizer undoes a withdrawal by entering the player again, and the player cannot", async () => {
    const cup = await TestTournament.start(4);
    const [player] = cup.players;
    const stopped = await cup.match("m1-1");
    await ok("DELETE", `${cup.path}/entrants/me`, player.token);
    await refused(409, "wrong_status", ...cup.entry({}, player.token));
    expect((await ok(...cup.entry({ player: player.id }))).status).toBe("in");
    expect((await cup.win("m1-1", "a")).id).not.toBe(stopped.id);
    await cup.pairing("m2-1", { a: player.id });
  });

  test("a player cannot be reinstated once the next match has started without them", async () => {
    const cup = await TestTournament.start(4);
    const [player] = cup.players;
    await cup.win("m1-2", "a");
    await ok("DELETE", `${cup.path}/entrants/me`, player.token);
    await (await cup.match("m2-1")).begin();
    await refused(409, "wrong_status", "POST", `${cup.path}/entrants/${player.id}/reinstate`, cup.key);
    expect(statuses(await cup.view())[0]).toBe("withdrawn");
  });

  test("a champion can be disqualified after the end, and reinstated", async () => {
    const cup = await TestTournament.start(2);
    const [champion, runnerUp] = cup.players;
    await ok(...cup.ruling("m1-1", champion));
    const view = await cup.command(`entrants/${champion.id}/disqualify`);
    expect([view.status, ids(view.standings)]).toEqual(["finished", [runnerUp.id, champion.id]]);
    await refused(409, "wrong_status", ...cup.entry({ player: champion.id }));
    expect(ids((await cup.command(`entrants/${champion.id}/reinstate`)).standings)[0]).toBe(champion.id);
  });

  test("groups are played through to a champion, across a restart", async () => {
    const cup = await TestTournament.start(4, { format: "groups", groupSize: 3, advance: 1 });
    await cup.win("g1-1", "a");
    await abortAllDurableObjects();
    await cup.win("g1-2", "a");
    await cup.win("m1-1", "b");
    const { standings, pairings } = await cup.reaches({ status: "finished" });
    expect(pairings.map(({ group }) => group)).toEqual([1, 2, undefined]);
    expect(standings[0]).toMatchObject({ player: { id: cup.players[1].id }, wins: 2, group: { number: 2, wins: 1 } });
    const sheet = async (name) => (await call("GET", `${cup.path}/${name}.csv`)).text.split("\r\n");
    expect((await sheet("standings")).slice(0, 2)).toEqual([
      expect.stringMatching(/,group,group rank$/),
      expect.stringMatching(/,2,1$/),
    ]);
    expect((await sheet("pairings"))[2]).toMatch(/^g1-2,.*,2$/);
  });
});
