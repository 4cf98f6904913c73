import { abortAllDurableObjects, runDurableObjectAlarm } from "cloudflare:test";
import { Webhook } from "standardwebhooks";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { MatchActor, TournamentActor } from "../../dist/worker/index.js";
import { verifyTranscript } from "../../src/rules/verify-transcript.ts";
import { ladderMatch, ratingAfter } from "../support/ladder.ts";
import { CHARGE } from "../support/match.ts";
import {
  call,
  checks,
  eventually,
  newKey,
  newPlayer,
  OPERATOR,
  ok,
  refused,
  stopClock,
  withoutTable,
} from "../support/runtime.ts";
import { TestTournament } from "../support/tournament.ts";

const GEARED = { archetype: "bulwark", gear: { helm: { rarity: "rare", secondary: "control" } } };
const CHARGER = { archetype: "charger", gear: {} };

const ranking = ({ standings }) => standings.map(({ player }) => player.id);
const statuses = ({ entrants }) => entrants.map(({ status }) => status);
const verdictOn = async (match) => {
  const { ok: verified, fault, transcript } = verifyTranscript(await match.transcript());
  expect([verified, fault]).toEqual([true, undefined]);
  return transcript;
};

/** Two duelists who do the same at every step end level. */
async function draw(match) {
  let { step } = await (await match.begin()).view("a");
  while (step) {
    await match.play(step.number, { a: step.legal[0], b: step.legal[0] });
    ({ step } = await match.view("a"));
  }
  expect((await match.view()).result.winner).toBeNull();
}

describe("a bracket", () => {
  test("a player who drops to the lower bracket opposite a bye advances, and can force the final's replay", async () => {
    const cup = await TestTournament.start(3, { format: "double-elimination" });
    const [first, second, third] = cup.players;
    await cup.pairing("u1-1", { a: first.id, b: null, decision: "bye", matchIds: [] });
    await cup.win("u1-2", "a");
    await cup.pairing("l1-1", { winner: third.id, decision: "bye" });
    await cup.win("u2-1", "a");
    for (const id of ["l2-1", "f1-1", "f2-1"]) await cup.win(id, "b");
    expect(ranking(await cup.reaches({ status: "finished" }))).toEqual([third.id, first.id, second.id]);
  });

  test("when both miss a semi-final, the alarm alone gives the other finalist a walkover", async () => {
    const clock = stopClock();
    const cup = await TestTournament.start(4);
    await cup.win("m1-1", "a");
    const missed = await cup.match("m1-2");
    clock.pass(300);
    await missed.runAlarm();
    const view = await cup.reaches({ status: "finished" });
    expect(view.pairings.slice(1)).toMatchObject([
      { winner: null, decision: "double-forfeit" },
      { winner: cup.players[0].id, decision: "walkover", matchIds: [] },
    ]);
    expect(statuses(view)).toEqual(["in", "absent", "absent", "in"]);
  });

  test("a player removed in mid-match loses it, and is not paired in the lower bracket", async () => {
    const cup = await TestTournament.start(4, { format: "double-elimination" });
    const match = await (await cup.match("u1-1")).begin();
    await match.play(1, { a: CHARGE, b: CHARGE });
    const { a: cheat, b: opponent } = match.players;
    await cup.command(`entrants/${cheat.id}/disqualify`);
    await match.reaches({ result: { winner: "b", reason: "ruling" } });
    await cup.pairing("u1-1", { winner: opponent.id, decision: "forfeit", matchIds: [match.id] });
    expect((await verdictOn(match)).result.reason).toBe("ruling");

    await cup.win("u1-2", "a");
    await cup.pairing("l1-1", { winner: cup.players[2].id, decision: "walkover" });
    for (const id of ["u2-1", "l2-1", "f1-1"]) await cup.win(id, "a");
    const view = await cup.reaches({ status: "finished" });
    expect(view.pairings.filter(({ a, b }) => [a, b].includes(cheat.id))).toHaveLength(1);
    expect(ranking(view).at(-1)).toBe(cheat.id);
  });

  test("a player may withdraw themselves, and nobody else", async () => {
    const cup = await TestTournament.start(2);
    const [first, second] = cup.players;
    await refused(403, "forbidden", "DELETE", `${cup.path}/entrants/${second.id}`, first.token);
    const view = await ok("DELETE", `${cup.path}/entrants/me`, first.token);
    expect([view.status, statuses(view), ranking(view)[0]]).toEqual(["finished", ["withdrawn", "in"], second.id]);
  });

  test("a best of three ends at two wins", async () => {
    const cup = await TestTournament.start(2, { bestOf: 3 });
    await cup.win("m1-1", "b", 1);
    await cup.win("m1-1", "b", 2);
    const [pairing] = (await cup.reaches({ status: "finished" })).pairings;
    expect(pairing).toMatchObject({ score: { a: 0, b: 2 }, winner: cup.players[1].id, decision: "played" });
    expect(pairing.matchIds).toHaveLength(2);
  });

  test("a draw is replayed, goes to the higher seed, or stands, as the tournament says", async () => {
    const replay = await TestTournament.start(2);
    await draw(await replay.match("m1-1"));
    await replay.win("m1-1", "b", 2);
    await replay.pairing("m1-1", { winner: replay.players[1].id, decision: "played" });

    const seeded = await TestTournament.start(2, { onDraw: "higher-seed" });
    await draw(await seeded.match("m1-1"));
    await seeded.pairing("m1-1", { winner: seeded.players[0].id, decision: "higher-seed" });

    const league = await TestTournament.start(2, { format: "round-robin" });
    await draw(await league.match("m1-1"));
    const level = { rank: 1, draws: 1, points: 0.5 };
    await league.reaches({ status: "finished", standings: [level, level] });
  });
});

describe("showing up", () => {
  test("the reply to a start lists matches that can be joined at once", async () => {
    const cup = await TestTournament.open(4);
    const { pairings } = await cup.command("start");
    const joins = pairings.flatMap(({ a, matchIds }) =>
      matchIds.map((id) => ok("POST", `/v1/matches/${id}/join`, cup.players.find((each) => each.id === a).token, {})),
    );
    expect(await Promise.all(joins)).toMatchObject(Array(2).fill({ you: "a", tournamentId: cup.id }));
    const { matches } = await ok("GET", "/v1/players/me", cup.players[3].token);
    expect(matches).toMatchObject([{ id: pairings[0].matchIds[0], tournamentId: cup.id, invited: true }]);
  });

  test("a large round is listed as its matches are made, and never before", async () => {
    const cup = await TestTournament.open();
    await ok("POST", `${cup.path}/roster`, cup.key, ["name", ...Array(128).keys()].join("\nRider "));
    const found = new Set();
    for (let view = await cup.command("start"); ; view = await ok("GET", `${cup.path}?after=${view.version}&wait=20`)) {
      const fresh = view.pairings.flatMap(({ matchIds }) => matchIds).filter((id) => !found.has(id));
      for (const { id } of await Promise.all(fresh.map((each) => ok("GET", `/v1/matches/${each}`)))) found.add(id);
      if (found.size >= 64) break;
    }
    expect(found.size).toBe(64);
  });

  test("a no-show forfeits a whole series, and is paired again in a Swiss", async () => {
    const clock = stopClock();
    const cup = await TestTournament.start(4, { format: "swiss", bestOf: 3, joinSeconds: 60 });
    const [missed, declined] = [await cup.match("m1-1"), await cup.match("m1-2")];
    await ok(...missed.joining("b"));
    await declined.resign("b");
    clock.pass(60);
    await refused(409, "match_over", ...missed.joining("a"));
    await cup.pairing("m1-1", { winner: missed.players.b.id, decision: "forfeit", matchIds: [missed.id] });
    await cup.pairing("m2-2", { a: declined.players.b.id, b: missed.players.a.id, status: "playing" });
  });

  test("more time covers the join and the first commitment, nothing later, and the transcript verifies", async () => {
    const clock = stopClock();
    const cup = await TestTournament.start(2, { joinSeconds: 60 });
    const match = await cup.match("m1-1");
    const more = (seconds, id = "m1-1") => ["PUT", `${cup.path}/pairings/${id}/deadline`, cup.key, { seconds }];
    clock.pass(50);
    expect((await ok(...more(100))).joinBy).toBe(clock.in(100));
    expect((await ok(...more(5))).joinBy).toBe(clock.in(100));
    clock.pass(99);
    await match.begin();
    expect((await ok(...more(200))).step.deadline).toBe(clock.in(200));
    clock.pass(199);
    await match.play(1, { a: CHARGE, b: CHARGE });
    await refused(409, "wrong_status", ...more(100));
    await refused(404, "not_found", ...more(100, "m9-9"));
    await match.resign("a");
    expect((await verdictOn(match)).result).toEqual({ winner: "b", reason: "resignation" });
  });
});

describe("the organizer", () => {
  test("a pause calls off what has not started, lets the rest finish, and costs nobody a forfeit", async () => {
    const clock = stopClock();
    const cup = await TestTournament.start(4, { joinSeconds: 60 });
    const [started, waiting] = [await (await cup.match("m1-1")).begin(), await cup.match("m1-2")];
    await cup.command("pause");
    await waiting.reaches({ abortReason: "ruling" });
    await started.resign("b");
    await cup.pairing("m1-1", { decision: "played" });
    await cup.pairing("m1-2", { matchIds: [], winner: null });
    clock.pass(600);
    expect(await cup.command("pause")).toMatchObject({ status: "paused" });
    await cup.command("resume");
    expect((await cup.win("m1-2", "a")).id).not.toBe(waiting.id);
    await cup.pairing("m2-1", { status: "playing" });
  });

  test("a pause stops its matches without their calling back, which would nest ever deeper", async () => {
    const cup = await TestTournament.start(8);
    await cup.match("m1-4");
    const reports = vi.spyOn(TournamentActor.prototype, "report");
    await cup.command("pause");
    await cup.reaches({ pairings: Array(7).fill({ matchIds: [] }) });
    expect(reports).not.toHaveBeenCalled();
  });

  test("a round's matches are made at the same time, and not in small groups", async () => {
    const cup = await TestTournament.open();
    await ok("POST", `${cup.path}/roster`, cup.key, ["name", ...Array(40).keys()].join("\nRider "));
    const { create } = MatchActor.prototype;
    let asked = 0;
    vi.spyOn(MatchActor.prototype, "create").mockImplementation(async function (...args) {
      for (asked++; asked < 8; ) await scheduler.wait(10);
      return create.apply(this, args);
    });
    await cup.command("start");
    await eventually(async () =>
      expect((await cup.view()).pairings.flatMap(({ matchIds }) => matchIds).length).toBeGreaterThanOrEqual(8),
    );
  });

  test("a new loadout, which nobody can see, wakes no watcher, and a new seed does", async () => {
    const cup = await TestTournament.open(2);
    const [{ version }, [player]] = [await cup.view(), cup.players];
    await ok(...cup.entry({ loadout: { archetype: "breaker" } }, player.token));
    expect((await cup.view()).version).toBe(version);
    await ok(...cup.entry({ player: player.id, seed: 2 }));
    expect((await cup.view()).version).toBe(version + 1);
    await cup.command("start");
    const { path } = await cup.match("m1-1");
    expect((await ok("POST", `${path}/join`, player.token, {})).loadout.archetype).toBe("breaker");
  });

  test("a player disqualified before the start comes back only if the organizer enters them", async () => {
    const cup = await TestTournament.open(2);
    const [cheat, quitter] = cup.players;
    await cup.command(`entrants/${cheat.id}/disqualify`);
    await ok("DELETE", `${cup.path}/entrants/me`, quitter.token);

    await refused(403, "forbidden", ...cup.entry({}, cheat.token));
    await ok(...cup.entry({}, quitter.token));
    await ok(...cup.entry({ player: cheat.id }));
    expect((await cup.view()).standings).toHaveLength(2);
  });

  test("cancelling ends the matches, and is final", async () => {
    const cup = await TestTournament.start(2);
    const match = await (await cup.match("m1-1")).begin();
    const { version } = await cup.command("cancel");
    await match.reaches({ status: "aborted", abortReason: "ruling" });
    await verdictOn(match);
    await refused(409, "wrong_status", "POST", `${cup.path}/resume`, cup.key);
    await refused(409, "wrong_status", ...cup.ruling("m1-1", cup.players[0]));
    expect(await cup.command("cancel")).toMatchObject({ status: "cancelled", version, pairings: [{ winner: null }] });
  });

  test("a scheduled start needs only the alarm, and cancels a field of one", async () => {
    const clock = stopClock();
    const past = { name: "Cup", format: "swiss", startsAt: clock.in(0) };
    await refused(422, "invalid_request", "POST", "/v1/tournaments", (await newKey()).key, past);
    const options = { startsAt: clock.in(100) };
    const [cup, lonely] = [await TestTournament.open(2, options), await TestTournament.open(1, options)];
    await abortAllDurableObjects();
    clock.pass(100);
    expect(await runDurableObjectAlarm(cup.stub)).toBe(true);
    await eventually(async () =>
      expect((await ok("GET", "/v1/players/me", cup.players[0].token)).matches).toHaveLength(1),
    );
    expect((await lonely.view()).status).toBe("cancelled");
  });

  test("a ruling overturns a result until a match that depends on it has started", async () => {
    const cup = await TestTournament.start(4);
    const [first, second, , fourth] = cup.players;
    await refused(409, "wrong_status", ...cup.ruling("m2-1", first));
    await refused(422, "invalid_request", ...cup.ruling("m1-1", second));
    await refused(422, "invalid_request", ...cup.ruling("m1-1", null));
    await cup.win("m1-1", "a");
    await cup.win("m1-2", "a");
    const stale = await cup.match("m2-1");
    await ok(...stale.joining("b"));

    await ok(...cup.ruling("m1-1", fourth));
    await refused(409, "match_over", ...stale.joining("a"));
    const final = await (await cup.match("m2-1")).begin();
    expect(final.players).toEqual({ a: fourth, b: second });
    await refused(409, "wrong_status", ...cup.ruling("m1-1", first));
    await ok(...cup.ruling("m1-1", fourth));
    expect((await final.view()).status).toBe("active");

    await final.resign("a");
    await cup.reaches({ status: "finished" });
    expect(ranking(await ok(...cup.ruling("m2-1", fourth)))[0]).toBe(fourth.id);
  });

  test("a Swiss ruling that comes too late calls off none of the next round", async () => {
    const cup = await TestTournament.start(4, { format: "swiss" });
    const { players } = await cup.win("m1-1", "a");
    await cup.win("m1-2", "a");
    const waiting = await cup.match("m2-1");
    await (await cup.match("m2-2")).begin();
    await refused(409, "wrong_status", ...cup.ruling("m1-1", players.b));
    expect((await waiting.view()).status).toBe("open");
  });
});

describe("loadouts", () => {
  test("a locked one is the one entered, and nobody else sees it before its match reveals it", async () => {
    const cup = await TestTournament.open(2);
    const [rider, rival] = cup.players;
    await ok(...cup.entry({ loadout: GEARED }, rider.token));
    await cup.command("start");
    const match = await cup.match("m1-1");
    await refused(422, "invalid_request", ...match.joining("a", CHARGER));
    expect((await ok(...match.joining("a"))).loadout).toEqual(GEARED);

    const seen = async () => {
      const paths = [cup.path, match.path, ...["entrants", "standings", "pairings"].map((n) => `${cup.path}/${n}.csv`)];
      const replies = [cup.key, rival.token, null].flatMap((token) => paths.map((path) => call("GET", path, token)));
      return (await Promise.all(replies)).map(({ text }) => text).join();
    };
    expect(await seen()).not.toMatch(/bulwark|helm|rare/);
    await ok(...match.joining("b"));
    expect(await seen()).toContain("bulwark");
    expect(await seen()).not.toMatch(/helm|rare/);
    await match.resign("b");
    expect((await match.transcript()).seats.a.loadout).toEqual(GEARED);
  });

  test("the organizer can neither replace a player's own nor test a guess at it, and a forfeit keeps it secret", async () => {
    const cup = await TestTournament.open(2);
    const [{ id: player, token }] = cup.players;
    await ok(...cup.entry({ loadout: GEARED }, token));
    await ok(...cup.entry({ player, loadout: CHARGER }));
    await cup.command("start");
    for (const loadout of [GEARED, { archetype: "breaker" }])
      await refused(409, "wrong_status", ...cup.entry({ player, loadout }));
    await ok(...cup.entry({ loadout: GEARED }, token));
    const match = await cup.match("m1-1");
    expect((await ok(...match.joining("a"))).loadout).toEqual(GEARED);
    await match.resign("b");
    expect(JSON.stringify((await verdictOn(match)).seats)).not.toContain("bulwark");
  });

  test.each([
    ["geared", GEARED],
    ["normalized", { ...GEARED, gear: {} }],
  ])("per match and %s, one may be entered or brought", async (gear, ridden) => {
    const cup = await TestTournament.open(1, { loadouts: "per-match", gear });
    await cup.add(await newPlayer(), { loadout: GEARED });
    await cup.command("start");
    const match = await cup.match("m1-1");
    expect((await ok(...match.joining("a", GEARED))).loadout).toEqual(ridden);
    expect((await ok(...match.joining("b"))).loadout).toEqual(ridden);
  });
});

describe("who may do what", () => {
  test("open entry takes a player themselves, without a seed or ref, until the start", async () => {
    const cup = await TestTournament.open(1);
    const [player, late] = [await newPlayer(), await newPlayer()];
    await refused(409, "wrong_status", "POST", `${cup.path}/start`, cup.key);
    for (const body of [{ player: late.id }, { seed: 1 }, { ref: "mine" }])
      await refused(403, "forbidden", ...cup.entry(body, player.token));
    await refused(422, "invalid_request", ...cup.entry({ loadout: { archetype: "dragon" } }, player.token));
    for (const status of [201, 200]) expect((await call(...cup.entry({}, player.token))).status).toBe(status);
    expect((await cup.command("start")).entrants).toHaveLength(2);
    await refused(409, "wrong_status", ...cup.entry({}, late.token));
  });

  test("invited entry lets only the invited choose a loadout", async () => {
    const cup = await TestTournament.open(1, { entry: "invited" });
    await refused(403, "forbidden", ...cup.entry({}, (await newPlayer()).token));
    await ok(...cup.entry({ loadout: CHARGER }, cup.players[0].token));
    expect((await cup.view()).entrants).toHaveLength(1);
  });

  test("refs are for their organizer alone", async () => {
    const cup = await TestTournament.open(1);
    const player = await newPlayer();
    expect((await cup.add(player, { ref: "member-17" })).ref).toBe("member-17");
    expect((await ok(...cup.entry({}, player.token))).ref).toBeUndefined();
    await cup.command("start");
    const others = [null, player.token, OPERATOR, (await newKey()).key];
    for (const path of [cup.path, `${cup.path}/standings.csv`, `${cup.path}/pairings.csv`]) {
      expect((await call("GET", path, cup.key)).text).toContain("member-17");
      for (const token of others) expect((await call("GET", path, token)).text).not.toContain("member-17");
    }
    expect((await call("DELETE", `${cup.path}/entrants/me`, player.token)).text).not.toContain("member-17");
  });

  test("another organizer can change nothing, and does not find it listed", async () => {
    const cup = await TestTournament.start(2);
    const [{ id }] = cup.players;
    const [{ key }, before] = [await newKey(), await cup.view()];
    for (const [method, path, body] of [
      ...["start", "pause", "resume", "cancel"].map((what) => ["POST", what]),
      ["POST", "entrants", { player: id }],
      ["POST", "roster", "name\nIntruder"],
      ["DELETE", `entrants/${id}`],
      ["POST", `entrants/${id}/disqualify`],
      ["POST", `entrants/${id}/link`],
      ["PUT", "pairings/m1-1/ruling", { winner: id }],
      ["PUT", "pairings/m1-1/deadline", { seconds: 900 }],
      ["GET", "entrants.csv"],
    ])
      await refused(403, "forbidden", method, `${cup.path}/${path}`, key, body);
    expect(await cup.view(key)).toEqual(before);
    expect((await ok("GET", "/v1/tournaments", key)).items).toEqual([]);
    expect((await ok("GET", "/v1/tournaments", cup.key)).items).toMatchObject([{ id: cup.id }]);
  });

  test("a repeated creation gives the same tournament", async () => {
    const { key } = await newKey();
    const headers = { "idempotency-key": "cup" };
    const create = (name) => ["POST", "/v1/tournaments", key, { name, format: "swiss" }, { headers }];
    const [one, another] = await Promise.all([ok(...create("Cup")), ok(...create("Cup"))]);
    await refused(422, "idempotency_key_reused", ...create("Plate"));
    expect((await ok("GET", "/v1/tournaments", key)).items).toMatchObject([{ id: another.id }]);
    expect(one.id).toBe(another.id);
  });
});

const receivers = new Map();
// Never restored, as a spy would be: a delivery that outlives its test must not reach the network.
globalThis.fetch = async (url, { body, headers }) => {
  const receiver = receivers.get(url);
  receiver.heard.push(new Webhook(receiver.secret).verify(body, headers));
  return new Response(null, { status: 204 });
};

/** Registers an endpoint for the length of the test. Its deliveries are verified and kept. */
async function listener(token, events?) {
  const url = `https://receiver.invalid/${crypto.randomUUID()}`;
  const { id, secret } = await ok("POST", "/v1/webhooks", token, { url, events });
  onTestFinished(() => ok("DELETE", `/v1/webhooks/${id}`, token));
  receivers.set(url, { id, secret, heard: [] });
  return receivers.get(url);
}

const ofTournament = ({ heard }) =>
  heard.filter(({ data }) => !data.matchId).sort((one, another) => one.data.sequence - another.data.sequence);

describe("webhooks and failures", () => {
  test("the organizer gets every event with refs, an entrant gets their match's without refs, and others get none", async () => {
    const cup = await TestTournament.open(1);
    const [winner, loser] = [cup.players[0], await newPlayer()];
    await cup.add(loser, { ref: "member-17" });
    const [own, entrant] = [await listener(cup.key), await listener(winner.token, ["match.finished"])];
    const stranger = await listener((await newKey()).key);
    await cup.command("start");
    const match = await cup.win("m1-1", "a");
    const refs = { [loser.id]: "member-17" };
    await eventually(() => {
      expect(ofTournament(own)).toMatchObject([
        { type: "tournament.started", data: { sequence: 1, tournamentId: cup.id, refs } },
        { type: "pairing.ready", data: { sequence: 2, pairing: { matchIds: [match.id] }, refs } },
        { type: "pairing.finished", data: { sequence: 3, pairing: { winner: winner.id } } },
        { type: "tournament.finished", data: { standings: [{ player: { name: "Rider 1" } }, { ref: "member-17" }] } },
      ]);
      expect(own.heard.find(({ type }) => type === "match.finished").data).toMatchObject({ refs });
      expect(entrant.heard).toMatchObject([{ data: { matchId: match.id, tournamentId: cup.id } }]);
    });
    for (const event of own.heard) {
      const { schema } = checks.document.webhooks[event.type].post.requestBody.content["application/json"];
      checks.fits(schema, event, event.type);
    }
    expect([entrant.heard[0].data.refs, stranger.heard]).toEqual([undefined, []]);
  });

  test("a match that cannot be made yet is neither listed nor announced, and is made after a crash", async () => {
    const clock = stopClock();
    const { key } = await newKey();
    const { id } = await listener(key);
    const queued = async () => (await ok("GET", `/v1/webhooks/${id}/deliveries`, key)).items.map(({ type }) => type);
    const cup = await TestTournament.open(2, { key, startsAt: clock.in(10) });
    const { version } = await withoutTable("players", async () => {
      clock.pass(10);
      const view = await cup.reaches({ status: "running", pairings: [{ status: "playing", matchIds: [] }] });
      expect(await queued()).toEqual([]);
      await abortAllDurableObjects();
      return view;
    });
    clock.pass(10);
    const held = ok("GET", `${cup.path}?after=${version}&wait=20`);
    await runDurableObjectAlarm(cup.stub);
    expect((await held).pairings[0].matchIds).toHaveLength(1);
    await eventually(async () => expect(await queued()).toContain("pairing.ready"));
    await cup.win("m1-1", "a");
  });

  test("a crash in the middle loses no entrant, loadout or result", async () => {
    const cup = await TestTournament.open(3);
    await cup.add(await newPlayer(), { ref: "member-17" });
    await ok(...cup.entry({ loadout: GEARED }, cup.players[3].token));
    await cup.command("start");
    await cup.win("m1-1", "b");
    const semi = await (await cup.match("m1-2")).begin();
    const before = await cup.view(cup.key);
    await abortAllDurableObjects();
    expect(await cup.view(cup.key)).toEqual(before);

    await semi.resign("b");
    await abortAllDurableObjects();
    await semi.runAlarm();
    const final = await cup.win("m2-1", "a");
    expect((await final.transcript()).seats.a.loadout).toEqual(GEARED);
    const { pairings } = await cup.reaches({ status: "finished" });
    expect(pairings.flatMap(({ matchIds }) => matchIds)).toHaveLength(3);
  });
});

// Last, so that no crash above cuts into the lobby's alarm.
test("seeds given by hand come first, and ratings order the rest", async () => {
  const [loser, unrated, winner, favourite] = await Promise.all([1, 2, 3, 4].map(() => newPlayer()));
  await (await ladderMatch(loser, winner)).lose(loser);
  await ratingAfter(1, winner);
  const cup = await TestTournament.open(0, { seeding: "rating", gear: "normalized" });
  for (const player of [loser, unrated, winner]) await cup.add(player);
  await cup.add(favourite, { seed: 40 });
  expect((await cup.command("start")).entrants.map(({ seed }) => seed)).toEqual([4, 3, 2, 1]);
  expect((await call(...cup.entry({ player: favourite.id, seed: 40 }))).status).toBe(200);
  await refused(409, "wrong_status", ...cup.entry({ player: favourite.id, seed: 2 }));
});
