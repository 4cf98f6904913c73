import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { verifyTranscript } from "../../src/rules/verify-transcript.ts";
import vectorLines from "../fixtures/joust.jsonl?raw";
import { CHARGE, TestMatch } from "../support/match.ts";
import { call, DUELIST, eventually, newPlayer, ok, refused, withoutTable } from "../support/runtime.ts";

const vectors = vectorLines.trim().split("\n").map(JSON.parse);
const create = (player, body = {}, ...rest) => [
  "POST",
  "/v1/matches",
  player.token,
  { loadout: DUELIST, ...body },
  ...rest,
];
const join = (id, player, loadout = DUELIST) => ["POST", `/v1/matches/${id}/join`, player.token, { loadout }];
const matchesOf = async ({ token }) => (await ok("GET", "/v1/players/me", token)).matches;

test.each(["points", "critical", "hits", "exhaustion"])(
  "a match won on %s is played, signed and verified",
  async (reason) => {
    const { ruleset, loadouts, steps, result } = vectors.find((vector) => vector.result.reason === reason);
    const match = await TestMatch.start({ ruleset, loadouts });
    const { seats } = await match.view();
    for (const [i, { moves }] of steps.entries()) await match.play(i + 1, moves);
    expect(await match.view()).toMatchObject({ status: "finished", step: null, result });
    const transcript = await match.transcript();
    expect(verifyTranscript(transcript)).toMatchObject({ ok: true });
    expect(transcript.seats.b).toMatchObject({ loadout: loadouts.b, loadoutCommitment: seats.b.loadoutCommitment });
    expect((await ok("GET", "/v1/signing-keys")).items[0].publicKey).toBe(transcript.signature.publicKey);
  },
);

describe("making a match", () => {
  test("an open challenge has the default options, and shows its loadout to its maker alone", async () => {
    const view = await ok(...create(await newPlayer()));
    expect(view).toMatchObject({
      status: "open",
      you: "a",
      ruleset: "classic",
      state: null,
      seats: { b: null },
      loadout: DUELIST,
    });
    expect(view.options).toEqual({ escrow: true, stepSeconds: 30, reserveSeconds: 0, joinSeconds: 300 });
    expect((await call("GET", `/v1/matches/${view.id}`)).text).not.toContain("duelist");
  });

  test.each([
    [{ loadout: undefined }, "loadout"],
    [{ loadout: { archetype: "wizard" } }, "loadout.archetype"],
    [
      { loadout: { ...DUELIST, gear: { helm: { rarity: "giga", secondary: "stamina" } } } },
      "loadout.gear.helm.secondary",
    ],
    [{ ruleset: "constructor" }, "ruleset"],
    [{ game: "chess" }, "game"],
    [{ stepSeconds: 0 }, "stepSeconds"],
    [{ stepSeconds: 604_801 }, "stepSeconds"],
    [{ stepSecond: 5 }, ""],
  ])("%j is refused at %j", async (body, path) => {
    const player = await newPlayer();
    expect((await refused(422, "invalid_request", ...create(player, body))).errors[0].path).toBe(path);
    expect(await matchesOf(player)).toEqual([]);
  });

  test("an Idempotency-Key makes one match, for its own caller and body", async () => {
    const [player, stranger] = [await newPlayer(), await newPlayer()];
    const key = { headers: { "idempotency-key": "first" } };
    const [first, copy] = await Promise.all([ok(...create(player, {}, key)), ok(...create(player, {}, key))]);
    expect([copy.id, copy.version]).toEqual([first.id, first.version]);
    await refused(422, "idempotency_key_reused", ...create(player, { opponent: { player: stranger.id } }, key));
    expect(await matchesOf(player)).toHaveLength(1);
    expect(await env.PLAYERS.getByName(stranger.id).matches()).toEqual([]);
    expect((await ok(...create(stranger, {}, key))).id).not.toBe(first.id);
  });

  test("asking after a match that was never made stores nothing", async () => {
    const id = env.MATCHES.newUniqueId();
    await refused(404, "not_found", ...join(id, await newPlayer()));
    await refused(404, "not_found", "GET", `/v1/matches/${id}/socket`, null, undefined, {
      headers: { upgrade: "websocket" },
    });
    await refused(404, "not_found", "GET", `/v1/matches/${"0".repeat(64)}`);
    const tables = (_, { storage }) => storage.sql.exec("SELECT name FROM sqlite_master").toArray();
    expect(await runInDurableObject(env.MATCHES.get(id), tables)).toEqual([]);
  });
});

describe("joining", () => {
  test("of several who join at once, one gets the seat and the others keep nothing", async () => {
    const { id } = await ok(...create(await newPlayer()));
    const rivals = await Promise.all([1, 2, 3, 4].map(() => newPlayer()));
    const replies = await Promise.all(rivals.map((rival) => call(...join(id, rival))));
    expect(replies.map(({ body }) => body.code ?? body.status).sort()).toEqual([
      "active",
      "match_full",
      "match_full",
      "match_full",
    ]);
    expect((await Promise.all(rivals.map(matchesOf))).flat()).toHaveLength(1);
  });

  test("joining again cannot swap gear, and answers even after the end", async () => {
    const match = await TestMatch.start();
    const before = await match.view("b");
    const again = await ok(...join(match.id, match.players.b, { archetype: "charger" }));
    expect(again).toMatchObject({ version: before.version, seats: before.seats, loadout: DUELIST });
    await match.resign("a");
    expect((await ok(...join(match.id, match.players.b))).status).toBe("finished");
  });

  test("an invitation is listed for its player, kept from strangers, and can be declined", async () => {
    const [host, guest, stranger] = [await newPlayer("Host"), await newPlayer("Guest"), await newPlayer()];
    const { id, seats } = await ok(...create(host, { opponent: { player: guest.id } }));
    expect(seats.b).toMatchObject({ player: { name: "Guest" }, joined: false, loadoutCommitment: null });
    expect(await matchesOf(guest)).toMatchObject([{ id, invited: true, you: "b", status: "open" }]);
    await refused(403, "forbidden", ...join(id, stranger));
    await refused(422, "invalid_request", ...join(id, guest, {}));
    const declined = await ok("POST", `/v1/matches/${id}/resign`, guest.token);
    expect(declined).toMatchObject({ status: "aborted", abortReason: "declined", result: null });
    await refused(409, "match_over", ...join(id, guest));
    expect([await matchesOf(host), await matchesOf(guest)]).toEqual([[], []]);
    expect((await call("GET", `/v1/matches/${id}/transcript`)).text).not.toMatch(/"loadout"|"salt"/);
  });

  test("nobody can invite themselves, or a player who does not exist", async () => {
    const player = await newPlayer();
    await refused(422, "invalid_request", ...create(player, { opponent: { player: player.id } }));
    await refused(404, "not_found", ...create(player, { opponent: { player: "nobody" } }));
  });
});

test("a resignation loses, can be repeated, and is the seat's alone to give", async () => {
  const match = await TestMatch.start();
  await refused(403, "forbidden", "POST", `${match.path}/resign`, (await newPlayer()).token);
  await refused(404, "not_found", "GET", `${match.path}/transcript`);
  const { version, result } = await match.resign("a");
  expect(result).toEqual({ winner: "b", reason: "resignation" });
  expect((await match.resign("a")).version).toBe(version);
  await refused(409, "match_over", "POST", `${match.path}/resign`, match.players.b.token);
});

describe("rematches", () => {
  const ask = (match, seat, body?) => ["POST", `${match.path}/rematch`, match.players[seat].token, body];

  test("the first to ask makes it on the same terms, the other hears of it and joins", async () => {
    const match = await TestMatch.start({ ruleset: "scaled", stepSeconds: 45 });
    await refused(409, "wrong_status", ...ask(match, "b"));
    const { version } = await match.resign("b");
    const record = await match.transcript();
    const heard = match.view("a", `?after=${version}&wait=10`);
    const offered = await ok(...ask(match, "b", { loadout: { archetype: "bulwark" } }));
    expect(offered).toMatchObject({
      status: "open",
      you: "b",
      ruleset: "scaled",
      rated: false,
      options: { stepSeconds: 45 },
    });
    expect((await heard).rematchId).toBe(offered.id);
    expect((await ok(...ask(match, "b"))).version).toBe(offered.version);
    const riders = { a: DUELIST, b: { archetype: "bulwark" } };
    expect(await ok(...ask(match, "a"))).toMatchObject({ id: offered.id, status: "active", state: { riders } });
    expect(await match.transcript()).toEqual(record);
  });

  test("two who ask at once meet in one match", async () => {
    const match = await TestMatch.start();
    await match.resign("a");
    await refused(403, "forbidden", "POST", `${match.path}/rematch`, (await newPlayer()).token);
    const [a, b] = await Promise.all([ok(...ask(match, "a")), ok(...ask(match, "b"))]);
    expect(b.id).toBe(a.id);
    expect((await ok("GET", `/v1/matches/${a.id}`)).status).toBe("active");
  });
});

describe("names", () => {
  test("a finished match keeps none, and shows its players' present ones", async () => {
    const match = await TestMatch.start();
    expect((await match.resign("a")).seats.a.player.name).toBe("First");
    await ok("PATCH", "/v1/players/me", match.players.a.token, { name: "Renamed" });
    expect((await match.view()).seats.a.player.name).toBe("Renamed");
    const stored = () =>
      runInDurableObject(match.stub, (_, { storage }) =>
        JSON.stringify(storage.sql.exec("SELECT * FROM log").toArray()),
      );
    await eventually(async () => expect(await stored()).not.toMatch(/\b(First|Second)\b/));
  });

  test("a match is played and its result read while D1 is down", async () => {
    const match = await TestMatch.start();
    await withoutTable("players", async () => {
      await match.play(1, { a: CHARGE, b: CHARGE });
      expect((await match.resign("a")).seats.b.player.name).toBe("Second");
      expect((await match.view()).result.winner).toBe("b");
    });
  });
});

test("the rulesets come by pages, each with a loadout that works", async () => {
  const first = await ok("GET", "/v1/rulesets?limit=1");
  const rest = await ok("GET", `/v1/rulesets?cursor=${first.next}`);
  expect([...first.items, ...rest.items].map(({ id }) => id).slice(0, 3)).toEqual(["classic", "scaled", "expanded"]);
  const { exampleLoadout, names, joustAttacks } = await ok("GET", "/v1/rulesets/expanded");
  expect([names["coup-en-passant"], joustAttacks["bris-de-garde"].penetration]).toEqual(["Coup en Passant", 0.15]);
  await ok(...create(await newPlayer(), { ruleset: "expanded", loadout: exampleLoadout }));
  await refused(404, "not_found", "GET", "/v1/rulesets/__proto__");
});
