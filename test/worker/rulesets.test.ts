import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/api/limits.ts";
import { verifyTranscript } from "../../src/rules/verify-transcript.ts";
import { CHARGE, TestMatch } from "../support/match.ts";
import { DUELIST, newKey, newPlayer, ok, refused } from "../support/runtime.ts";
import { TestTournament } from "../support/tournament.ts";

const store = (key, changes, base = "classic", headers = {}) => [
  "POST",
  "/v1/rulesets",
  key,
  { base, changes },
  { headers },
];

test("every page of rulesets names the hosted games, and the one that has the ladders", async () => {
  const ladderBrackets = ["normalized", "common", "uncommon", "rare", "epic", "legendary", "relic", "giga"];
  const first = await ok("GET", "/v1/rulesets?limit=1");
  expect(first.games).toEqual([
    { id: "joust", version: 1, recommendedRuleset: "tourney", ladderBrackets },
    { id: "arena", version: 1, recommendedRuleset: "arena-full", ladderBrackets: [] },
    { id: "tactics", version: 1, recommendedRuleset: "tactics-normal", ladderBrackets: [] },
  ]);
  expect((await ok("GET", `/v1/rulesets?limit=1&cursor=${first.next}`)).games).toEqual(first.games);
});

describe("custom rulesets", () => {
  test("changes are merged into the base, which may itself be custom", async () => {
    const { key } = await newKey(["tournaments"]);
    const classic = await ok("GET", "/v1/rulesets/classic");
    const first = await ok(
      ...store(key, { archetypes: { charger: { momentum: 75 } }, fatigue: { below: { shareOfStart: 0.5 } } }),
    );
    const second = await ok(...store(key, { passes: 3 }, first.id));

    expect(await ok("GET", `/v1/rulesets/${second.id}`)).toEqual({
      ...classic,
      id: second.id,
      base: first.id,
      description: expect.stringContaining(first.id),
      default: false,
      passes: 3,
      archetypes: { ...classic.archetypes, charger: { ...classic.archetypes.charger, momentum: 75 } },
      fatigue: { below: { shareOfStart: 0.5 }, guardFloor: 1 },
    });
    expect(await ok("GET", "/v1/rulesets/classic")).toEqual(classic);
  });

  test("a key's matches, tournaments and own players use it, and nobody else's", async () => {
    const [{ key }, { key: rival }] = [await newKey(), await newKey()];
    const { id: ruleset } = await ok(...store(key, { passes: 1 }));
    const players = { a: await newPlayer(), b: await newPlayer() };
    const made = { players: [players.a.id, players.b.id], ruleset };
    const match = new TestMatch((await ok("POST", "/v1/matches", key, made)).id, players);
    await ok("POST", `${match.path}/join`, players.a.token, { loadout: DUELIST });
    await ok("POST", `${match.path}/join`, players.b.token, { loadout: { archetype: "charger" } });

    expect(await match.play(1, { a: CHARGE, b: CHARGE })).toMatchObject({ ruleset, result: { reason: "points" } });
    expect(verifyTranscript(await match.transcript())).toMatchObject({ ok: true, builtInRuleset: false });
    const cup = await TestTournament.start(2, { key, ruleset });
    expect(await (await cup.match("m1-1")).view()).toMatchObject({ ruleset });
    const { token } = await ok("PUT", "/v1/external-players/1", key, { name: "Own" });
    const practice = { loadout: DUELIST, ruleset, opponent: { bot: "nash" } };
    expect(await ok("POST", "/v1/matches", token, practice)).toMatchObject({ ruleset });
    await refused(403, "forbidden", "POST", "/v1/matches", players.a.token, practice);
    await refused(403, "forbidden", "POST", "/v1/matches", rival, made);
    await refused(403, "forbidden", "POST", "/v1/tournaments", rival, { name: "Cup", format: "swiss", ruleset });
  });

  test("a key lists its own after the built-in ones, page by page", async () => {
    const { key } = await newKey();
    const builtIn = (await ok("GET", "/v1/rulesets")).items.map(({ id }) => id);
    const own = [(await ok(...store(key, { passes: 1 }))).id, (await ok(...store(key, { passes: 2 }))).id];
    const listed = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await ok("GET", `/v1/rulesets?limit=1${cursor && `&cursor=${cursor}`}`, key);
      listed.push(page.items[0].id);
      cursor = page.next;
    }
    expect(listed).toEqual([...builtIn, ...own]);
    expect((await ok("GET", "/v1/rulesets", (await newKey()).key)).items).toHaveLength(builtIn.length);
  });

  test.each([
    ["an endless melee", { meleeAttacks: { "guard-high": { stamina: 0 } } }, "changes.meleeAttacks.guard-high.stamina"],
    ["endless passes", { passes: 1e6 }, "changes.passes"],
    ["an overflow", { archetypes: { duelist: { stamina: 2 ** 40 } } }, "changes.archetypes.duelist.stamina"],
    ["an inexact weight", { impact: { momentum: 1 / 3 } }, "changes.impact.momentum"],
    ["a misspelt field", { melee: { hitsToWinn: 2 } }, "changes.melee"],
    ["other secondaries", { slots: { helm: { secondaries: ["guard", "stamina"] } } }, "changes.slots"],
    [
      "a name that could not be signed",
      { sets: [{ id: "\ud800", slots: ["helm"], stat: "guard" }] },
      "changes.sets.0.id",
    ],
    ["a prototype", JSON.parse('{"melee": {"__proto__": {"hitsToWin": 1}}}'), "changes.melee"],
    ["a missing table", { speeds: null }, "changes.speeds"],
  ])("%s is refused, naming the field", async (_, changes, path) => {
    const { errors } = await refused(422, "invalid_request", ...store((await newKey()).key, changes));
    expect(errors).toMatchObject([{ path }]);
  });

  test("it needs a scope, a repeat is the same ruleset, and a key has a quota", async () => {
    await refused(403, "forbidden", ...store((await newKey(["webhooks"])).key, {}));
    const { id: keyId, key } = await newKey();
    const once = { "idempotency-key": "once" };
    const { id } = await ok(...store(key, { passes: 2 }, "classic", once));
    await refused(422, "idempotency_key_reused", ...store(key, { passes: 3 }, "classic", once));
    await env.DB.prepare(
      `INSERT INTO rulesets SELECT id || copy.key, key_id, game, base, description, rules, request_hash, created_at
       FROM rulesets, (SELECT key FROM json_each(?)) AS copy WHERE key_id = ?`,
    )
      .bind(JSON.stringify(Array(LIMITS.rulesetsPerKey - 1).fill(0)), keyId)
      .run();

    await refused(429, "quota_exceeded", ...store(key, { passes: 4 }));
    expect(await ok(...store(key, { passes: 2 }, "classic", once))).toMatchObject({ id, passes: 2 });
  });
});

describe("simulations", () => {
  const loadouts = { a: { archetype: "charger" }, b: { archetype: "technician" } };
  const OPENING = { a: "fast/coup-fort", b: "standard/course-de-lance" };
  const simulate = async (moves) => ["POST", "/v1/simulations", (await newPlayer()).token, { loadouts, moves }];

  test("the start of a match gives its state, with nothing hidden, and the next step", async () => {
    expect((await ok(...(await simulate([OPENING])))).step).toMatchObject({
      number: 2,
      name: "shift",
      seats: ["b"],
      legal: { a: [] },
    });
    const { state, result } = await ok(...(await simulate([OPENING, { b: "coup-en-passant" }])));
    expect(state.passes).toMatchObject([{ a: { impact: 50, stamina: 25 }, b: { impact: 51.5, stamina: 29 } }]);
    expect(result).toBeNull();
  });

  test("a whole match gives what the real one did", async () => {
    const match = await TestMatch.start({ loadouts });
    const moves = [];
    let view = await match.view("a");
    while (view.step) {
      const move = { declare: CHARGE, shift: "hold", melee: "guard-high" }[view.step.name];
      moves.push(Object.fromEntries(view.step.seats.map((seat) => [seat, move])));
      view = await match.play(view.step.number, moves.at(-1));
    }
    expect(await ok(...(await simulate(moves)))).toMatchObject({ state: view.state, step: null, result: view.result });
    const { errors } = await refused(422, "invalid_request", ...(await simulate([...moves, OPENING])));
    expect(errors).toMatchObject([{ path: `moves.${moves.length}` }]);
  });

  test.each([
    [[{ a: "fast/coup-fort" }], "invalid_request", "moves.0.b"],
    [[OPENING, { a: "hold", b: "hold" }], "invalid_request", "moves.1.a"],
    [[OPENING, { b: "course-de-lance" }], "illegal_move", "moves.1.b"],
  ])("%j is refused as %s at %s", async (moves, code, path) => {
    expect((await refused(422, code, ...(await simulate(moves)))).errors).toMatchObject([{ path }]);
  });

  test("it is for signed-in callers", async () => {
    await refused(401, "unauthenticated", "POST", "/v1/simulations", null, { loadouts });
  });
});
