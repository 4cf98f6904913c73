import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { TestMatch } from "../support/match.ts";
import { call, DUELIST, eventually, newPlayer, OPERATOR, ok, refused, renew, stopClock } from "../support/runtime.ts";

const keyed = (key) => ({ headers: { "idempotency-key": key } });
const signUp = (key, name = "Rider") => ["POST", "/v1/players", null, { name }, keyed(key)];

describe("guests", () => {
  test("a profile shows a name and cosmetics, which its player can change", async () => {
    const cosmetics = { pennon: { field: "gules", charge: "lion", chargeTincture: "or" } };
    const { id, token } = await newPlayer("Ælfgifu", cosmetics);
    expect(await ok("GET", `/v1/players/${id}`)).toMatchObject({ id, name: "Ælfgifu", cosmetics });
    expect(await ok("PATCH", "/v1/players/me", token, { name: "騎士" })).toMatchObject({ name: "騎士", cosmetics });
    await ok("PATCH", "/v1/players/me", token, { cosmetics: {} });
    const { name, cosmetics: worn } = await ok("GET", `/v1/players/${id}`);
    expect([name, worn]).toEqual(["騎士", {}]);
  });

  test.each(["x", "🐎".repeat(40), "'); DROP TABLE players;--", "<script>alert(1)</script>", "فارس"])(
    "%s is a name",
    async (name) => {
      expect((await ok("GET", `/v1/players/${(await newPlayer(name)).id}`)).name).toBe(name);
    },
  );

  test.each(["", "   ", "\u200b", "x".repeat(41), "a\nb", "a\u0000b", "\ud800", "a\u202eb", 7])(
    "%j is not",
    async (name) => {
      const { errors } = await refused(422, "invalid_request", "POST", "/v1/players", null, { name });
      expect(errors[0].path).toBe("name");
    },
  );

  test("cosmetics come from the catalogue", async () => {
    const { tinctures } = await ok("GET", "/v1/heraldry");
    await newPlayer("Rider", { tabard: { field: Object.keys(tinctures).at(-1) } });
    const body = { name: "Rider", cosmetics: { tabard: { field: "url(x)" } } };
    expect((await refused(422, "invalid_request", "POST", "/v1/players", null, body)).errors[0].path).toBe(
      "cosmetics.tabard.field",
    );
  });
});

describe("a lost sign-in reply", () => {
  test("a repeated sign-up gives the same player, and credentials that work", async () => {
    const key = crypto.randomUUID();
    const [first, second] = await Promise.all([ok(...signUp(key)), ok(...signUp(`"${key}"`))]);
    expect(second.player).toEqual(first.player);
    expect(second.refreshToken).toBe(first.refreshToken);
    await renew(second);
    expect((await ok("GET", "/v1/players/me", second.token)).id).toBe(first.player.id);
    await refused(422, "idempotency_key_reused", ...signUp(key, "Another"));
  });

  test("a sign-up's key counts for ten minutes and no longer", async () => {
    const clock = stopClock();
    const key = crypto.randomUUID();
    const first = await ok(...signUp(key));
    clock.pass(599);
    const repeat = await ok(...signUp(key));
    expect([repeat.player.id, repeat.refreshToken]).toEqual([first.player.id, first.refreshToken]);
    clock.pass(1);
    expect((await ok(...signUp(key))).player.id).not.toBe(first.player.id);
  });

  test("a key that could be guessed is refused", async () => {
    for (const key of ["sign-up", "00000000-0000-0000-0000-000000000000"])
      await refused(422, "invalid_request", ...signUp(key));
  });

  test("a refresh can be repeated", async () => {
    const player = await newPlayer();
    await renew(player);
    await renew(player);
    expect((await ok("GET", "/v1/players/me", player.token)).id).toBe(player.id);
  });
});

describe("tokens", () => {
  test("a token lasts fifteen minutes, and then gets no spectator's view either", async () => {
    const clock = stopClock();
    const match = await TestMatch.start({ joinSeconds: 3600 });
    clock.pass(898);
    expect((await match.view("a")).you).toBe("a");
    clock.pass(2);
    await refused(401, "token_expired", "GET", match.path, match.players.a.token);
    await renew(match.players.a);
    expect((await match.view("a")).you).toBe("a");
  });

  test("a forged or malformed credential is refused on every route", async () => {
    const [victim, forger] = [await newPlayer(), await newPlayer()];
    const [head, claims] = victim.token.split(".");
    const unsigned = `${btoa('{"alg":"none"}').replaceAll("=", "")}.${claims}.`;
    for (const token of [
      `${head}.${claims}.${forger.token.split(".")[2]}`,
      unsigned,
      victim.refreshToken,
      "two words",
    ]) {
      for (const path of ["/v1/players/me", "/v1/rulesets", "/v1/nowhere"])
        await refused(401, "unauthenticated", "GET", path, token);
    }
    await refused(401, "unauthenticated", "GET", "/v1/players/me");
    await refused(403, "forbidden", "GET", "/v1/players/me", OPERATOR);
  });

  test("a refresh token is stored only as a hash, and is good for its own player alone", async () => {
    const [victim, forger] = [await newPlayer(), await newPlayer()];
    const stored = JSON.stringify((await env.DB.prepare("SELECT * FROM sign_ins").all()).results);
    expect(stored).toContain(victim.id);
    expect(stored).not.toContain(victim.refreshToken.split("_")[2]);
    const refreshToken = forger.refreshToken.replace(forger.id, victim.id);
    await refused(401, "unauthenticated", "POST", "/v1/tokens", null, { refreshToken });
  });

  test("changing the token secret ends every token but locks no guest out", async () => {
    const { token, refreshToken } = await newPlayer();
    const changed = { settings: { TILTYARD_TOKEN_SECRET: "another-secret-".repeat(3) } };
    await refused(401, "unauthenticated", "GET", "/v1/players/me", token, undefined, changed);
    const fresh = await ok("POST", "/v1/tokens", null, { refreshToken }, changed);
    expect((await call("GET", "/v1/players/me", fresh.token, undefined, changed)).status).toBe(200);
  });
});

test("history lists finished matches newest first, by pages, and leaves out aborted ones", async () => {
  const clock = stopClock();
  const players = { a: await newPlayer("Winner"), b: await newPlayer("Loser") };
  const unjoined = await ok("POST", "/v1/matches", players.a.token, { loadout: DUELIST });
  await ok("POST", `/v1/matches/${unjoined.id}/resign`, players.a.token);
  const ids = [];
  for (let i = 0; i < 3; i++) {
    const match = await TestMatch.start({ players });
    await match.resign("b");
    ids.unshift(match.id);
    clock.pass(1);
  }
  const path = `/v1/players/${players.a.id}/matches`;
  await eventually(async () => expect((await ok("GET", path)).items).toHaveLength(3));
  const first = await ok("GET", `${path}?limit=2`);
  const second = await ok("GET", `${path}?limit=2&cursor=${first.next}`);
  expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(ids);
  expect(second).toMatchObject({
    next: null,
    items: [{ seat: "a", opponent: { name: "Loser" }, result: { winner: "a" } }],
  });
  for (const query of ["cursor=nonsense", "limit=0", "limit=201"])
    await refused(422, "invalid_request", "GET", `${path}?${query}`);
  await refused(404, "not_found", "GET", "/v1/players/nobody/matches");
});
