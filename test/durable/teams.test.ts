import { abortAllDurableObjects } from "cloudflare:test";
import { describe, expect, onTestFinished, test } from "vitest";
import { verifyTranscript } from "../../src/rules/verify-transcript.ts";
import { TestMatch } from "../support/match.ts";
import { newEndpoint } from "../support/receiver.ts";
import { call, eventually, newKey, newPlayer, OPERATOR, ok, refused, stopClock } from "../support/runtime.ts";

const loadout = { strength: 20, dexterity: 20, focus: 20 };
const ruleset = "arena-teams";
const SEATS = ["a", "b", "c", "d"];
const TEAMS = [
  ["a", "c"],
  ["b", "d"],
];

/** Aborted with its test, or a fight's timer would run on through the others. */
function tracked(id, players) {
  onTestFinished(() => call("POST", `/v1/matches/${id}/abort`, OPERATOR));
  return new TestMatch(id, players);
}

async function room(body = {}) {
  const a = await newPlayer("Host");
  return tracked((await ok("POST", "/v1/matches", a.token, { ruleset, loadout, ...body })).id, { a });
}

async function join(match, seat?) {
  const player = await newPlayer(`Guest ${seat}`);
  const view = await ok("POST", `${match.path}/join`, player.token, { loadout, seat });
  match.players[view.you] = player;
  return view;
}

const botAt = (match, seat, level = "novice", as = "a") => [
  "PUT",
  `${match.path}/bots/${seat}`,
  match.players[as].token,
  { level },
];

async function fight() {
  const match = await room();
  for (const seat of ["b", "c", "d"]) await join(match, seat);
  for (const seat of SEATS) await match.escrow(1, seat, "ready");
  return match;
}

describe("a room", () => {
  test("fills with friends who choose their seats and bots that the host chooses, and survives a restart", async () => {
    const match = await room();
    expect(await join(match, "c")).toMatchObject({
      status: "open",
      you: "c",
      teams: TEAMS,
      seats: { b: null, d: null },
    });
    const { version } = await ok(...botAt(match, "b", "nash"));
    expect((await ok(...botAt(match, "b", "nash"))).version).toBe(version);
    await abortAllDurableObjects();
    const { status, step, seats } = await ok(...botAt(match, "d"));

    expect([status, Object.keys(step.commitments)]).toEqual(["active", ["b", "d"]]);
    expect(SEATS.map((seat) => seats[seat].player.id)).toEqual([
      match.players.a.id,
      "bot:nash",
      match.players.c.id,
      "bot:novice",
    ]);
  });

  test("refuses a taken or unknown seat, a fifth player, and a bot from anyone but the host", async () => {
    const match = await room();
    await join(match);
    const { token } = await newPlayer();
    const { version } = await match.view();
    await refused(409, "match_full", "POST", `${match.path}/join`, token, { loadout, seat: "b" });
    await refused(409, "match_full", ...botAt(match, "b"));
    await refused(403, "forbidden", ...botAt(match, "c", "novice", "b"));
    await refused(422, "invalid_request", ...botAt(match, "e"));
    await refused(409, "wrong_status", ...botAt(await room({ ruleset: "arena-core" }), "b"));
    expect((await match.view()).version).toBe(version);
    for (const seat of ["c", "d"]) await ok(...botAt(match, seat));
    await refused(409, "match_full", "POST", `${match.path}/join`, token, { loadout });
    expect((await ok("GET", "/v1/players/me", token)).matches).toEqual([]);
  });

  test("has its host in the seat that they chose, and only they can seat bots", async () => {
    const [host, rival] = await Promise.all([newPlayer(), newPlayer()]);
    const strong = { strength: 40, dexterity: 10, focus: 10 };
    const body = { ruleset, loadout: strong, seat: "d", opponent: { player: rival.id } };
    const made = await ok("POST", "/v1/matches", host.token, body);
    const seats = { a: { player: { id: rival.id }, joined: false }, b: null, c: null };
    expect(made).toMatchObject({ you: "d", host: "d", seats });
    const match = tracked(made.id, { a: rival, d: host });
    await ok("POST", `${match.path}/join`, rival.token, { loadout });
    await refused(403, "forbidden", ...botAt(match, "b", "novice", "a"));
    for (const seat of ["b", "c", "c"]) await ok(...botAt(match, seat, "novice", "d"));

    expect(await match.view()).not.toHaveProperty("host");
    await ok("POST", `${match.path}/abort`, OPERATOR);
    const transcript = await match.transcript();
    expect(SEATS.map((seat) => transcript.seats[seat].loadout)).toEqual([loadout, strong, strong, strong]);
  });

  test("lets only a player choose a seat, and only with teams", async () => {
    const { token } = await newPlayer();
    const duel = { ruleset: "arena-core", loadout, seat: "b" };
    const { errors } = await refused(422, "invalid_request", "POST", "/v1/matches", token, duel);
    expect(errors).toMatchObject([{ path: "seat", message: expect.stringContaining("with teams") }]);
    const byKey = await refused(422, "invalid_request", "POST", "/v1/matches", (await newKey()).key, {
      ruleset,
      seat: "b",
    });
    expect(byKey.errors[0].path).toBe("seat");
  });

  test("keeps out whom the host has blocked, after others have joined too", async () => {
    const match = await room();
    const pest = await newPlayer();
    await ok("PUT", `/v1/players/me/blocks/${pest.id}`, match.players.a.token);
    await join(match);
    await refused(403, "forbidden", "POST", `${match.path}/join`, pest.token, { loadout });
  });
});

test("a bot as the opponent fills every other seat, and they fight on when the player leaves", async () => {
  const match = await room({ opponent: { bot: "nash" } });
  expect(await match.escrow(1, "a", "ready")).toMatchObject({ origin: "bot", step: { name: "fight", seats: SEATS } });
  expect(await match.resign("a")).toMatchObject({ status: "active", state: { fighters: { a: { health: 0 } } } });
  const socket = await match.socket();
  for (const seat of ["b", "c", "d"])
    await eventually(() => expect(socket.frames.some(({ view }) => view.state.fighters[seat].action)).toBe(true));
});

test("a hero faces a boss that is a bot, and keeps that seat in a rematch", async () => {
  const { token } = await newPlayer();
  const body = { ruleset: "arena-boss", loadout, seat: "b", opponent: { bot: "boss" } };
  const expected = { status: "active", you: "b", seats: { a: { player: { id: "bot:boss" } } } };
  const first = await ok("POST", "/v1/matches", token, body);
  expect(first).toMatchObject(expected);
  await ok("POST", `/v1/matches/${first.id}/abort`, OPERATOR);
  const second = await ok("POST", `/v1/matches/${first.id}/rematch`, token, {});
  tracked(second.id, {});
  expect(second).toMatchObject(expected);
});

test("the result reaches all four histories and feeds, and the webhooks, and the transcript verifies", async () => {
  stopClock();
  const endpoint = await newEndpoint(OPERATOR, { events: ["seat.left", "match.finished"] });
  const match = await fight();
  const ids = Object.fromEntries(SEATS.map((seat) => [seat, match.players[seat].id]));
  const feedOf = (seat, query = "") => ok("GET", `/v1/players/me/events${query}`, match.players[seat].token);
  const cursors = await Promise.all(SEATS.map(async (seat) => (await feedOf(seat)).next));
  await match.resign("c");
  await refused(409, "not_your_turn", ...match.put(2, "c", "inputs/1", { move: "stop" }));
  await ok(...match.put(2, "d", "inputs/1", { move: "target/a" }));
  await abortAllDurableObjects();
  await match.resign("b");
  const { result } = await match.resign("a");

  expect(result).toEqual({ winner: "b", winners: ["b", "d"], reason: "resignation" });
  for (const seat of SEATS) {
    const history = () => ok("GET", `/v1/players/${ids[seat]}/matches`, match.players[seat].token);
    const players = { a: { name: "Host" }, d: { id: ids.d } };
    await eventually(async () =>
      expect((await history()).items).toMatchObject([{ seat, result, teams: TEAMS, players }]),
    );
    const { items } = await feedOf(seat, `?after=${cursors[SEATS.indexOf(seat)]}`);
    expect(items.at(-1)).toMatchObject({ type: "match.finished", won: seat === "b" || seat === "d" });
  }
  const received = () => endpoint.requests.map(({ event }) => event).filter(({ data }) => data.matchId === match.id);
  await eventually(() => expect(received()).toHaveLength(4));
  const events = received().sort((x, y) => x.data.sequence - y.data.sequence);
  expect(events.map(({ data }) => data.seat ?? data.result)).toEqual(["c", "b", "a", result]);
  expect(events[3].data).toMatchObject({ players: ids, teams: TEAMS });
  await abortAllDurableObjects();
  expect(verifyTranscript(await match.transcript())).toMatchObject({ ok: true, transcript: { result, teams: TEAMS } });
});

test("a rematch keeps everyone's seat, with the bots in theirs, and waits for the other players", async () => {
  const match = await room();
  await join(match, "d");
  for (const seat of ["b", "c"]) await ok(...botAt(match, seat));
  await ok("POST", `${match.path}/abort`, OPERATOR);
  const asked = await ok("POST", `${match.path}/rematch`, match.players.d.token, {});
  tracked(asked.id, {});

  expect(asked).toMatchObject({ status: "open", you: "d", seats: { a: { joined: false }, c: { joined: true } } });
  expect(await ok("POST", `${match.path}/rematch`, match.players.a.token, {})).toMatchObject({
    id: asked.id,
    status: "active",
    you: "a",
  });
});

test("a block stops a rematch with any of the players, and calls off one that is waiting behind a bot", async () => {
  const block = (match, seat, blocked) =>
    ok("PUT", `/v1/players/me/blocks/${match.players[blocked].id}`, match.players[seat].token);
  const ofFour = await fight();
  await ok("POST", `${ofFour.path}/abort`, OPERATOR);
  await block(ofFour, "a", "c");
  await refused(403, "forbidden", "POST", `${ofFour.path}/rematch`, ofFour.players.a.token, {});
  await eventually(async () => expect((await ok("GET", "/v1/players/me", ofFour.players.d.token)).matches).toEqual([]));

  const withBots = await room();
  await join(withBots, "d");
  for (const seat of ["b", "c"]) await ok(...botAt(withBots, seat));
  await ok("POST", `${withBots.path}/abort`, OPERATOR);
  const { id } = await ok("POST", `${withBots.path}/rematch`, withBots.players.d.token, {});
  await block(withBots, "d", "a");
  await eventually(async () => expect((await ok("GET", `/v1/matches/${id}`)).abortReason).toBe("declined"));
});

test("a key names a player for each seat, and may fix a loadout for each", async () => {
  const { key } = await newKey();
  const four = await Promise.all(SEATS.map(() => newPlayer()));
  const players = four.map(({ id }) => id);
  const why = async (body) => (await refused(422, "invalid_request", "POST", "/v1/matches", key, body)).errors[0];
  expect(await why({ ruleset, players: players.slice(2) })).toEqual({
    path: "players",
    message: "Name four different players",
  });
  expect(await why({ ruleset: "arena-core", players })).toMatchObject({ message: "Name two different players" });
  expect(await why({ ruleset, players, loadouts: { a: loadout, b: loadout } })).toMatchObject({ path: "loadouts.c" });

  const strong = { strength: 40, dexterity: 10, focus: 10 };
  const { id } = await ok("POST", "/v1/matches", key, {
    ruleset,
    players,
    loadouts: { a: loadout, b: loadout, c: loadout, d: strong },
  });
  expect(await ok("POST", `/v1/matches/${id}/join`, four[3].token, {})).toMatchObject({ you: "d", loadout: strong });
});

test("ladders, seasons and tournaments refuse a ruleset with four seats, and say why", async () => {
  const { key } = await newKey();
  const cup = { name: "Cup", format: "swiss" };
  const { id } = await ok("POST", "/v1/tournaments", key, { ...cup, game: "arena" });
  for (const request of [
    ["POST", "/v1/ladders", OPERATOR, { id: "teams", ruleset }],
    ["POST", "/v1/ladders/arena/seasons", OPERATOR, { ruleset }],
    ["POST", "/v1/tournaments", key, { ...cup, ruleset }],
    ["PATCH", `/v1/tournaments/${id}`, key, { ruleset }],
  ]) {
    const { errors } = await refused(422, "invalid_request", ...request);
    expect(errors).toEqual([{ path: "ruleset", message: expect.stringContaining("arena-teams has 4 seats") }]);
  }
});

test("the list of rulesets says which have teams", async () => {
  expect((await ok("GET", "/v1/rulesets")).teams).toEqual({
    "arena-teams": TEAMS,
    "arena-boss": [["a"], ["b", "c", "d"]],
  });
  expect((await ok("GET", "/v1/rulesets?limit=1")).teams).toEqual({});
});

test("a simulation takes a loadout for each seat, and a seed for its dice", async () => {
  const { token } = await newPlayer();
  const simulate = (body) => ok("POST", "/v1/simulations", token, body);
  const loadouts = { a: loadout, b: loadout };
  await refused(422, "invalid_request", "POST", "/v1/simulations", token, { ruleset, loadouts });
  const { step } = await simulate({ ruleset, loadouts: { ...loadouts, c: loadout, d: loadout } });
  expect(step.legal.d).toEqual(["ready"]);

  const dealt = async (seed) => {
    const { state } = await simulate({
      ruleset: "arena-roulette",
      loadouts,
      seed,
      moves: [{ a: "ready", b: "ready" }],
    });
    return JSON.stringify(state.variants.roulette.dealt);
  };
  expect(await dealt("1")).toBe(await dealt("1"));
  expect(new Set(await Promise.all(["1", "2", "3"].map(dealt))).size).toBeGreaterThan(1);
});

test("a match's draws outlast its restarts and its end, and its secret is in no view", async () => {
  stopClock();
  const match = await room({ ruleset: "arena-roulette" });
  const { diceCommitment } = await match.view();
  await join(match);
  const playing = await match.play(1, { a: "ready", b: "ready" });
  await abortAllDurableObjects();
  expect((await match.view("b")).state).toEqual(playing.state);
  const ended = await match.resign("a");
  await abortAllDurableObjects();
  const transcript = await match.transcript();

  expect(transcript.dice.commitment).toBe(diceCommitment);
  expect(transcript.dice.draws.length).toBeGreaterThan(0);
  expect(verifyTranscript(transcript)).toMatchObject({ ok: true });
  expect(JSON.stringify([playing, ended])).not.toContain(transcript.dice.secret);
});
