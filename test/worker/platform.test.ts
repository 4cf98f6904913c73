import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test, vi } from "vitest";
import { ladderMatch, ratingAfter } from "../support/ladder.ts";
import { TestMatch } from "../support/match.ts";
import { call, DUELIST, newPlayer, ok, refused, withoutTable } from "../support/runtime.ts";

describe("a failure of D1", () => {
  const failing = (message) =>
    vi.spyOn(Object.getPrototypeOf(env.DB), "withSession").mockImplementation(() => {
      throw new Error(message);
    });
  const read = ["GET", "/v1/ladders/normalized"];

  test.each([
    "D1_ERROR: Network connection lost.",
    "D1_ERROR: D1 DB reset because its code was updated.",
    "D1_ERROR: Internal error in D1 DB storage caused object to be reset.",
    "D1_ERROR: Cannot resolve D1 DB due to transient issue on remote node.",
    "D1_ERROR: D1 DB is overloaded. Too many requests queued.",
  ])("that is transient asks for a retry: %s", async (message) => {
    failing(message);
    expect((await refused(503, "unavailable", ...read)).retryAfter).toBe(1);
  });

  test.each([
    ["D1_ERROR: Exceeded maximum DB size", "The database is full"],
    ["D1_TYPE_ERROR: Type 'undefined' not supported", "a fault of the server"],
    ["D1_ERROR: UNIQUE constraint failed: players.id: SQLITE_CONSTRAINT", "a fault of the server"],
  ])("that is permanent does not: %s", async (message, detail) => {
    failing(message);
    expect((await refused(500, "internal", ...read)).detail).toContain(detail);
  });

  test("for a missing table says so", async () => {
    expect((await withoutTable("ratings", () => refused(500, "internal", ...read))).detail).toContain(
      "lacks a migration",
    );
  });
});

describe("public reads", () => {
  const cached = { settings: { EDGE_CACHE: "on" } };
  const cacheControl = async (...request) => (await call("GET", ...request)).headers.get("cache-control");

  test("may be cached, unless they are a player's own, a running match or a refusal", async () => {
    const [match, over] = [await TestMatch.start(), await TestMatch.start()];
    await over.resign("a");
    const { a, b } = match.players;
    expect(await cacheControl(`${over.path}/transcript`)).toBe("public, max-age=300");
    expect(await cacheControl("/openapi.json")).toBe("public, max-age=300");
    for (const path of ["/v1/ladders/normalized", `/v1/players/${a.id}`, `/v1/players/${a.id}/matches`]) {
      expect(await cacheControl(path, b.token), path).toBe("public, max-age=5");
    }
    for (const path of [`/v1/players/${a.id}`, "/v1/players/me", match.path, `${match.path}/transcript`]) {
      expect(await cacheControl(path, a.token), path).toBe("no-store");
    }
  });

  test("come from the cache without D1, whatever unknown parameter is added, and never for a bad credential", async () => {
    const [winner, loser] = [await newPlayer(), await newPlayer()];
    await (await ladderMatch(winner, loser)).lose(loser);
    await ratingAfter(1, winner);
    const read = (path, token?) => ok("GET", `/v1/ladders/normalized${path}`, token, undefined, cached);
    const first = await read("");
    const reads = vi.spyOn(Object.getPrototypeOf(env.DB), "withSession");
    expect([await read("?fresh=1"), reads.mock.calls.length]).toEqual([first, 0]);
    expect((await read("?limit=1")).items).toHaveLength(1);
    await refused(401, "unauthenticated", "GET", "/v1/ladders/normalized", "forged", undefined, cached);
    expect([(await read("/players/me", winner.token)).rank, (await read("/players/me", loser.token)).rank]).toEqual([
      1, 2,
    ]);
  });
});

describe("placement", () => {
  /** Records the options of each call, on the way to the real namespace. */
  function hintsGivenTo(namespace, method) {
    const hints = [];
    const spy = new Proxy(namespace, {
      get:
        (target, name) =>
        (...args) => {
          if (name === method) hints.push([args[0], args[1]?.locationHint]);
          return target[name](...args);
        },
    });
    return { hints, spy };
  }

  test("a new player's object and their lobby are asked for near them", async () => {
    const [players, lobbies] = [hintsGivenTo(env.PLAYERS, "getByName"), hintsGivenTo(env.LOBBIES, "getByName")];
    const options = { settings: { PLAYERS: players.spy, LOBBIES: lobbies.spy } };
    const { player, token } = await ok("POST", "/v1/players", null, { name: "Ida", region: "oc" }, options);
    await ok("POST", "/v1/tickets", token, { ladder: "geared", loadout: DUELIST }, options);
    expect([players.hints[0], lobbies.hints]).toEqual([[player.id, "oc"], [["common/oc", "oc"]]]);
  });

  test("with an Idempotency-Key a player's match still gets a random id, and a repeat finds it", async () => {
    const { token } = await newPlayer();
    const unique = vi.spyOn(Object.getPrototypeOf(env.MATCHES), "newUniqueId");
    const create = () =>
      ok("POST", "/v1/matches", token, { loadout: DUELIST }, { headers: { "idempotency-key": "one" } });
    const { id } = await create();
    expect(id).toBe(unique.mock.results[0].value.toString());
    expect((await create()).id).toBe(id);
    expect(await runInDurableObject(env.MATCHES.get(unique.mock.results[1].value), ({ runner }) => runner)).toBeNull();
  });

  test("JURISDICTION confines every namespace, and a wrong one is named", async () => {
    const confine = vi.spyOn(Object.getPrototypeOf(env.MATCHES), "jurisdiction").mockImplementation(function () {
      return this;
    });
    const signUp = (JURISDICTION) => ["POST", "/v1/players", null, { name: "Ida" }, { settings: { JURISDICTION } }];
    await ok(...signUp("eu"));
    expect(confine.mock.calls).toEqual(Array(7).fill(["eu"]));
    expect(new Set(confine.mock.contexts).size).toBe(7);
    expect((await refused(503, "unavailable", ...signUp("mars"))).detail).toContain("JURISDICTION must be");
  });
});
