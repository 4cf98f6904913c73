import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, onTestFinished, test } from "vitest";
import { publicKeyOf } from "../../src/rules/referee/signature.ts";
import { verifyTranscript } from "../../src/rules/verify-transcript.ts";
import { ladderMatch, ratingAfter } from "../support/ladder.ts";
import { CHARGE, TestMatch } from "../support/match.ts";
import { newEndpoint } from "../support/receiver.ts";
import { call, DUELIST, eventually, newPlayer, OPERATOR, ok, refused } from "../support/runtime.ts";
import { TestTournament } from "../support/tournament.ts";

const METHODS = ["start", "next", "legal", "objection", "play", "view", "normalize"];
const crash = () => {
  throw new Error("The game's code was run");
};
const BROKEN = Object.fromEntries(METHODS.map((name) => [name, crash]));

/** Deploys other code for a game until the test ends. The Worker and its actors share the game's object. */
async function deploy(changes, id = "joust") {
  const game = await runInDurableObject(env.LOBBIES.getByName("normalized"), (actor) => actor.env.games.newest(id));
  const before = { version: undefined, ...game };
  Object.assign(game, typeof changes === "function" ? changes(before) : changes);
  const undo = () => void Object.assign(game, before);
  onTestFinished(undo);
  await abortAllDurableObjects();
  return undo;
}

/** Rewrites a match as the first storage format had it: the referee's entries and nothing else. */
async function toFormat1(match) {
  await runInDurableObject(match.stub, (_, { storage: { sql } }) => {
    const [first, ...earlier] = sql.exec("SELECT body FROM log ORDER BY n").toArray();
    const { format, header, tail, lookups, ratings, ...notes } = JSON.parse(first.body);
    const records = [...earlier.flatMap(({ body }) => JSON.parse(`[${body}]`)), ...tail];
    const entries = records.filter(({ type }) => !["step", "final", "transcript"].includes(type));
    const { gameVersion, refereeVersion, ...setup } = header.setup;
    const sent = { sent: 1 };
    const cursors = notes.cursors.players ? { "player:a": sent, "player:b": sent, history: sent } : {};
    sql.exec("DELETE FROM log");
    sql.exec(
      "INSERT INTO log VALUES (0, ?), (1, ?), (2, ?)",
      JSON.stringify({ ...notes, cursors }),
      JSON.stringify({ format: 1, ...header, setup, entries: entries.slice(0, 1) }),
      JSON.stringify(entries.slice(1)).slice(1, -1),
    );
  });
  await abortAllDurableObjects();
}

async function allOf(match) {
  const tokens = [undefined, match.players.a.token, match.players.b.token];
  const views = await Promise.all(tokens.map((token) => call("GET", match.path, token)));
  const transcript = await call("GET", `${match.path}/transcript`);
  expect([...views, transcript].map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  return [...views.map(({ text }) => text.replace(/"now":"[^"]+"/, "")), transcript.text];
}

async function playedOut() {
  const match = await TestMatch.start({ loadouts: { a: { archetype: "charger" }, b: DUELIST } });
  for (let step = 1; step <= 5; step++) await match.play(step, { a: CHARGE, b: CHARGE });
  expect((await match.view()).result).toEqual({ winner: "b", reason: "points" });
  return match;
}

const reported = (match) =>
  eventually(() => runInDurableObject(match.stub, ({ runner }) => expect(runner.notes.cards).toEqual([])));

describe("a match that is over", () => {
  test.each([
    ["throws", BROKEN],
    ["names another winner", { next: () => ({ winner: "a", reason: "points" }) }],
    ["never ends", { next: () => ({ name: "declare", kind: "sealed", seats: ["a", "b"] }) }],
    ["has another version", { ...BROKEN, version: 2 }],
  ])("reads the same, byte for byte, when its game now %s", async (_, changes) => {
    const [finished, resigned] = [await playedOut(), await TestMatch.atStepTwo()];
    await resigned.commit(2, "a", CHARGE);
    await resigned.resign("b");
    const before = [await allOf(finished), await allOf(resigned)];
    await deploy(changes);
    expect([await allOf(finished), await allOf(resigned)]).toEqual(before);
  });

  test("gives a transcript that verifies, though nobody asked for it before the rules changed", async () => {
    const match = await playedOut();
    await deploy(BROKEN);
    expect(verifyTranscript(await match.transcript())).toMatchObject({
      ok: true,
      transcript: { result: { winner: "b" } },
    });
  });

  test("keeps a fight's inputs and final view", async () => {
    const { exampleLoadout: loadout } = await ok("GET", "/v1/rulesets/arena-core");
    const match = await TestMatch.start({ ruleset: "arena-core", loadouts: { a: loadout, b: loadout } });
    await match.play(1, { a: "ready", b: "ready" });
    await ok(...match.put(2, "a", "inputs/1", { move: "walk/toward" }));
    await match.resign("a");
    const before = await allOf(match);
    await deploy(BROKEN, "arena");
    expect(await allOf(match)).toEqual(before);
    await ok(...match.put(2, "a", "inputs/1", { move: "walk/toward" }));
  });

  test("still answers a repeated move, and refuses a new one", async () => {
    const match = await TestMatch.atStepTwo();
    const sent = match.put(2, "a", "commitment", match.seal(2, "a", CHARGE));
    await ok(...sent);
    await match.resign("b");
    await deploy(BROKEN);
    await ok(...sent);
    await refused(409, "match_over", ...match.put(2, "b", "commitment", match.seal(2, "b", CHARGE)));
  });

  test("sends the events that it still owed as they happened", async () => {
    const endpoint = await newEndpoint(OPERATOR, { events: ["pass.resolved", "match.finished"] });
    await runInDurableObject(endpoint.stub(), (actor) => {
      actor.deliveries = null;
    });
    const match = await playedOut();
    await deploy(BROKEN);
    await eventually(async () => {
      await runDurableObjectAlarm(match.stub);
      expect(endpoint.requests.map(({ event }) => event.type).sort()).toEqual([
        "match.finished",
        ...Array(5).fill("pass.resolved"),
      ]);
    }, 30_000);
  });

  test("keeps its signature while the key is published, and is signed again once it is not", async () => {
    const match = await playedOut();
    const first = await match.transcript();
    const rotate = (settings) =>
      runInDurableObject(match.stub, (actor) => {
        actor.dependencies.env = { ...actor.env, TILTYARD_SIGNING_KEY: "09".repeat(32), ...settings };
      });
    await rotate({ RETIRED_SIGNING_KEYS: first.signature.publicKey });
    expect(await match.transcript()).toEqual(first);
    await rotate({ RETIRED_SIGNING_KEYS: "" });
    const second = await match.transcript();
    expect(second).toEqual({ ...first, signature: expect.objectContaining(publicKeyOf("09".repeat(32))) });
    expect(verifyTranscript(second).ok).toBe(true);
  });

  test("is played again under the newest version", async () => {
    const match = await playedOut();
    await deploy({ version: 2 });
    expect(await ok("POST", `${match.path}/rematch`, match.players.a.token, {})).toMatchObject({ gameVersion: 2 });
    expect((await match.view()).gameVersion).toBe(1);
  });

  test("can end although its game's view has a bug", async () => {
    const match = await TestMatch.atStepTwo();
    await deploy(({ view }) => ({
      view: (state, viewer, finished) => (finished ? crash() : view(state, viewer, finished)),
    }));
    expect(await match.resign("a")).toMatchObject({ result: { winner: "b" }, state: null });
  });
});

describe("an unfinished match", () => {
  test.each([
    ["version has gone", { ...BROKEN, version: 2 }],
    ["game now throws", BROKEN],
    ["game now gives other steps", { next: () => ({ name: "bid", kind: "sealed", seats: ["a", "b"] }) }],
  ])("whose %s is retired unrated, with its closed steps kept and its secret move still secret", async (_, changes) => {
    const players = [await newPlayer(), await newPlayer()];
    const match = await ladderMatch(...players);
    await match.play(1, { a: CHARGE, b: CHARGE });
    const before = await match.escrow(2, "a", "slow/port-de-lance");
    const undo = await deploy(changes);

    const view = await match.view("b");
    expect(view).toMatchObject({
      status: "aborted",
      abortReason: "retired",
      rated: false,
      state: null,
      reveals: before.reveals,
    });
    expect(view.version).toBe(before.version + 1);
    const transcript = await match.transcript();
    expect([transcript.steps.length, verifyTranscript(transcript).ok]).toEqual([1, true]);
    expect(JSON.stringify([view, transcript])).not.toContain("slow/port-de-lance");

    await reported(match);
    expect(await ok("GET", "/v1/players/me", players[0].token)).toMatchObject({ matches: [], ratings: {} });
    undo();
    await abortAllDurableObjects();
    expect({ ...(await match.view("b")), now: view.now }).toEqual(view);
  });

  test("that is retired tells its webhooks, with a number above any that they have had", async () => {
    const endpoint = await newEndpoint(OPERATOR);
    await TestMatch.atStepTwo().then(async (match) => {
      await endpoint.hears("pass.resolved");
      await deploy({ version: 2 });
      await runDurableObjectAlarm(match.stub);
    });
    const events = (await endpoint.hears("match.aborted")).toSorted((x, y) => x.data.sequence - y.data.sequence);
    expect(events.at(-1)).toMatchObject({ type: "match.aborted", data: { abortReason: "retired" } });
  });

  test("that asks its bot to move for ever is aborted", async () => {
    const { token } = await newPlayer();
    await deploy({
      next: () => ({ name: "again", kind: "open", seats: ["b"] }),
      objection: () => null,
      play: (state) => state,
      bots: { levels: ["novice"], habits: {}, choose: () => ({ move: "again" }) },
    });
    const { abortReason } = await ok("POST", "/v1/matches", token, {
      loadout: DUELIST,
      opponent: { bot: "novice" },
    });
    expect(abortReason).toBe("too-long");
  });
});

describe("a match in the first storage format", () => {
  test("is fixed when it is first read", async () => {
    const match = await playedOut();
    const before = await allOf(match);
    await reported(match);
    await toFormat1(match);
    await match.view();
    await deploy(BROKEN);
    expect(await allOf(match)).toEqual(before);
  });

  test("that had finished is never retired or reopened, and waits for its rules to be listed again", async () => {
    const match = await playedOut();
    const before = await allOf(match);
    await reported(match);
    await toFormat1(match);
    for (const changes of [{ version: 2 }, { next: () => ({ name: "declare", kind: "sealed", seats: ["a", "b"] }) }]) {
      const undo = await deploy(changes);
      expect((await refused(503, "unavailable", "GET", match.path)).detail).toContain("version 1 of joust");
      undo();
    }
    expect(await allOf(match)).toEqual(before);
  });

  test("goes on, and is then as safe as any other", async () => {
    const match = await TestMatch.atStepTwo();
    await toFormat1(match);
    await match.play(2, { a: CHARGE, b: CHARGE });
    await deploy({ ...BROKEN, version: 2 });
    expect(verifyTranscript(await match.transcript())).toMatchObject({ ok: true, transcript: { steps: [{}, {}] } });
  });

  test("that was paired on the ladder is rated, against the ratings as they are when it ends", async () => {
    const [winner, loser] = [await newPlayer(), await newPlayer()];
    const match = await ladderMatch(winner, loser);
    await toFormat1(match);
    await match.lose(loser);
    expect([(await ratingAfter(1, winner)).rating, (await ratingAfter(1, loser)).rating].map(Math.round)).toEqual([
      1662, 1338,
    ]);
  });

  test("cannot report its end as the first release did, which would mark a result as sent that was not", async () => {
    const { id, players } = await TestMatch.start();
    await runInDurableObject(env.PLAYERS.getByName(players.a.id), (player) =>
      expect(player.finish(id, "joust", {})).rejects.toThrow("first release"),
    );
  });

  test("is retired if it was unfinished and its version has gone", async () => {
    const match = await TestMatch.atStepTwo();
    const { version } = await match.view();
    await toFormat1(match);
    await deploy({ ...BROKEN, version: 2 });
    expect(await match.view()).toMatchObject({ abortReason: "retired", version: version + 1 });
    const before = await allOf(match);
    await abortAllDurableObjects();
    expect(await allOf(match)).toEqual(before);
    expect(verifyTranscript(await match.transcript()).ok).toBe(true);
  });
});

describe("a tournament whose version has gone", () => {
  test("has the retired match played again under the newest", async () => {
    const cup = await TestTournament.start(2);
    const first = await (await cup.match("m1-1")).begin();
    await deploy({ version: 2 });
    await first.reaches({ abortReason: "retired" });
    await eventually(async () => expect((await cup.match("m1-1")).id).not.toBe(first.id));
    expect((await (await cup.win("m1-1", "a")).view()).gameVersion).toBe(2);
  });

  test("pauses if no version can play it, and resumes once one can", async () => {
    const cup = await TestTournament.start(2);
    await cup.match("m1-1");
    const undo = await deploy(({ loadoutSchema }) => ({
      version: 2,
      loadoutSchema: loadoutSchema.refine(() => false),
    }));
    await cup.reaches({ status: "paused", pairings: [{ matchIds: [] }] });
    await refused(409, "wrong_status", "POST", `${cup.path}/resume`, cup.key);
    undo();
    await cup.order("resume");
    await cup.win("m1-1", "a");
  });
});
