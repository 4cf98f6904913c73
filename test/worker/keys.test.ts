import { env } from "cloudflare:workers";
import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { PlayerActor } from "../../dist/worker/index.js";
import { LIMITS } from "../../src/api/limits.ts";
import { TestMatch } from "../support/match.ts";
import { newEndpoint } from "../support/receiver.ts";
import {
  call,
  DUELIST,
  newKey,
  newPlayer,
  OPERATOR,
  ok,
  refused,
  stopClock,
  whileFailing,
} from "../support/runtime.ts";

const hashOf = (text) => createHash("sha256").update(text).digest("hex");
const once = (key) => ({ headers: { "idempotency-key": key } });
const statuses = (...keys) => Promise.all(keys.map(async (key) => (await call("GET", "/v1/webhooks", key)).status));
const listed = async (id) => (await ok("GET", "/v1/keys?limit=200", OPERATOR)).items.find((each) => each.id === id);
const signIn = (key, id, name = "Rider") => ["PUT", `/v1/external-players/${encodeURIComponent(id)}`, key, { name }];
const rotate = (id, body, ...rest) => ["POST", `/v1/keys/${id}/rotate`, OPERATOR, body, ...rest];

describe("a key", () => {
  test("is stored only as a hash, and is in no list", async () => {
    const { id, key } = await newKey();
    const row = await env.DB.prepare("SELECT * FROM api_keys WHERE id = ?").bind(id).first();
    expect(row.secret_hash).toBe(hashOf(key));
    expect(JSON.stringify([row, await listed(id)])).not.toContain(key.split("_")[2]);
    expect(await statuses(key, `${key}0`, `tyk_${id}`, row.secret_hash)).toEqual([200, 401, 401, 401]);
  });

  test("is made once by a repeated request", async () => {
    const make = (name) => ["POST", "/v1/keys", OPERATOR, { name, scopes: ["matches"] }, once("league")];
    expect(await ok(...make("League"))).toEqual(await ok(...make("League")));
    await refused(422, "idempotency_key_reused", ...make("Another"));
  });

  test("is managed by the operator alone", async () => {
    const { id, key } = await newKey();
    for (const token of [key, (await newPlayer()).token]) {
      await refused(403, "forbidden", "POST", "/v1/keys", token, { name: "Mine", scopes: ["matches"] });
      await refused(403, "forbidden", "GET", "/v1/keys", token);
      await refused(403, "forbidden", "POST", `/v1/keys/${id}/rotate`, token);
      await refused(403, "forbidden", "DELETE", `/v1/keys/${id}`, token);
    }
  });

  const ROUTES = {
    matches: ["POST", "/v1/matches"],
    tournaments: ["POST", "/v1/tournaments"],
    webhooks: ["POST", "/v1/webhooks"],
    players: ["PUT", "/v1/external-players/x"],
  };

  test.each(Object.keys(ROUTES))("with the scope %s has no other", async (scope) => {
    const { key } = await newKey([scope]);
    for (const [needed, [method, path]] of Object.entries(ROUTES))
      expect((await call(method, path, key, { unknown: 1 })).body.code).toBe(
        needed === scope ? "invalid_request" : "forbidden",
      );
  });

  test("is listed with its last use, to the minute", async () => {
    const clock = stopClock();
    const { id, key, lastUsedAt } = await newKey();
    const noted = [lastUsedAt];
    for (const seconds of [0, 59, 1]) {
      clock.pass(seconds);
      await statuses(key);
      noted.push((await listed(id)).lastUsedAt);
    }
    expect(noted).toEqual([null, clock.in(-60), clock.in(-60), clock.in(0)]);
  });

  test("keeps what it owns through a rotation, and its old secret for the overlap", async () => {
    const clock = stopClock();
    const { id, key } = await newKey();
    const [{ player }, endpoint] = [await ok(...signIn(key, "7")), await newEndpoint(key)];
    const { key: next } = await ok(...rotate(id, { overlapSeconds: 60 }, once("turn")));
    clock.pass(59);
    expect((await ok(...rotate(id, { overlapSeconds: 60 }, once("turn")))).key).toBe(next);
    expect(await statuses(key, next)).toEqual([200, 200]);
    clock.pass(1);
    expect(await statuses(key, next)).toEqual([401, 200]);
    expect((await ok(...signIn(next, "7"))).player.id).toBe(player.id);
    expect((await ok("GET", "/v1/webhooks", next)).items).toMatchObject([{ id: endpoint.id }]);
  });

  test("loses every older secret to a rotation without overlap, even under a reused Idempotency-Key", async () => {
    const { id, key } = await newKey();
    const second = await ok(...rotate(id, {}, once("turn")));
    const third = await ok(...rotate(id, { overlapSeconds: 0 }, once("turn")));
    expect(await statuses(key, second.key, third.key)).toEqual([401, 401, 200]);
  });

  test("fails at once and for good when revoked, and its players keep their accounts", async () => {
    const { id, key } = await newKey();
    const { refreshToken } = await ok(...signIn(key, "7"));
    const next = await ok(...rotate(id, {}));
    await ok("DELETE", `/v1/keys/${id}`, OPERATOR);
    expect(await statuses(key, next.key)).toEqual([401, 401]);
    const { revokedAt } = await listed(id);
    await ok("DELETE", `/v1/keys/${id}`, OPERATOR);
    expect([typeof revokedAt, (await listed(id)).revokedAt]).toEqual(["string", revokedAt]);
    await refused(404, "not_found", ...rotate(id, {}));
    await ok("POST", "/v1/tokens", null, { refreshToken });
  });

  test("is rate-limited alone, and by address once the token secret has changed", async () => {
    const [busy, calm] = [await newKey(), await newKey()];
    const spent = (name) => ({ limit: async ({ key }) => ({ success: key !== name }) });
    const read = ({ key }, settings) => [
      "GET",
      "/v1/webhooks",
      key,
      undefined,
      { settings, headers: { "cf-connecting-ip": "club" } },
    ];
    const settings = { RATE_KEY: spent(hashOf(busy.key)), RATE_ADDRESS: spent("club") };
    expect(await refused(429, "rate_limited", ...read(busy, settings))).toMatchObject({ retryAfter: 10 });
    await ok(...read(calm, settings));
    const changed = { TILTYARD_TOKEN_SECRET: "another-token-secret-for-the-tests-0123" };
    await ok(...read(calm, changed));
    await refused(429, "rate_limited", ...read(calm, { ...settings, ...changed }));
  });

  test("cannot read or change another organizer's webhooks or players", async () => {
    const [mine, { key }] = [await newKey(), await newKey()];
    const endpoint = await newEndpoint(mine.key);
    const { id } = await endpoint.test();
    const routes = [
      "GET ",
      "PATCH ",
      "DELETE ",
      "POST /rotate",
      "POST /test",
      "GET /deliveries",
      `POST /deliveries/${id}/replay`,
    ];
    for (const [method, tail] of routes.map((route) => route.split(" ")))
      for (const token of [key, OPERATOR]) await refused(403, "forbidden", method, endpoint.path + tail, token);
    expect((await ok("GET", "/v1/webhooks", key)).items).toEqual([]);
    const { player } = await ok(...signIn(mine.key, "7", "Mine"));
    expect((await ok(...signIn(key, "7", "Theirs"))).player.id).not.toBe(player.id);
    for (const method of ["PUT", "DELETE"])
      await refused(403, "forbidden", method, `/v1/players/${player.id}/ban`, key);
    expect((await ok("GET", `/v1/players/${player.id}`)).name).toBe("Mine");
  });

  test("makes a match that both players must join, and has no seat in it", async () => {
    const [{ key }, a, b] = [await newKey(["matches"]), await newPlayer(), await newPlayer()];
    const make = (body) => ["POST", "/v1/matches", key, body];
    await refused(422, "invalid_request", ...make({ players: [a.id, a.id] }));
    await refused(422, "invalid_request", ...make({ players: [a.id, b.id], loadout: DUELIST }));
    await refused(404, "not_found", ...make({ players: [a.id, "nobody"] }));
    const match = new TestMatch((await ok(...make({ players: [a.id, b.id] }))).id, { a, b });
    const join = ({ token }) => ["POST", `${match.path}/join`, token, { loadout: DUELIST }];
    await refused(403, "forbidden", ...join(await newPlayer()));
    expect(await ok(...join(b))).toMatchObject({ you: "b", status: "open" });
    expect(await ok(...join(a))).toMatchObject({ you: "a", step: { number: 1 } });
    expect((await ok("GET", match.path, key)).you).toBeNull();
    await refused(403, "forbidden", "POST", `${match.path}/resign`, key);
  });
});

describe("a studio's player", () => {
  test("is made once, even by two calls at once, and renamed after that", async () => {
    const { key } = await newKey();
    const both = await Promise.all([call(...signIn(key, "7")), call(...signIn(key, "7"))]);
    expect(both.map(({ status }) => status).sort()).toEqual([200, 201]);
    const { player, token } = await ok(...signIn(key, "7", "Renamed"));
    expect(both.map(({ body }) => body.player.id)).toEqual([player.id, player.id]);
    expect((await ok("GET", "/v1/players/me", token)).name).toBe("Renamed");
  });

  test("has an external id that is taken exactly as written", async () => {
    const { key } = await newKey();
    const ids = ["a/b", "a%2Fb", "A/B", "auth|é ?#", "100%", "x".repeat(200)];
    for (const id of ids) expect((await call(...signIn(key, id))).status, id).toBe(201);
    for (const id of ["x".repeat(201), "a\tb"]) await refused(422, "invalid_request", ...signIn(key, id));
  });

  test("keeps the latest sign-ins", async () => {
    const clock = stopClock();
    const { key } = await newKey();
    const tokens = [];
    for (let i = 0; i <= LIMITS.signInsPerPlayer; i++) {
      tokens.push((await ok(...signIn(key, "7"))).refreshToken);
      clock.pass(1);
    }
    await refused(401, "unauthenticated", "POST", "/v1/tokens", null, { refreshToken: tokens[0] });
    await ok("POST", "/v1/tokens", null, { refreshToken: tokens[1] });
  });

  test("starts afresh after deleting the account, unless banned", async () => {
    const { key } = await newKey();
    const first = await ok(...signIn(key, "7"));
    await ok("DELETE", "/v1/players/me", first.token);
    const { player, token } = await ok(...signIn(key, "7"));
    expect(player.id).not.toBe(first.player.id);
    await ok("PUT", `/v1/players/${player.id}/ban`, key);
    await refused(403, "banned", ...signIn(key, "7"));
    await ok("DELETE", "/v1/players/me", token);
    await refused(403, "banned", ...signIn(key, "7"));
  });
});

describe("a studio", () => {
  const adopt = (key, id, { refreshToken }) => ["PUT", `/v1/external-players/${id}`, key, { refreshToken }];
  const lookUp = (key, id) => ["GET", `/v1/external-players/${id}`, key];

  test("looks up its own players, and needs a name only for a new one", async () => {
    const [{ key }, other] = [await newKey(), await newKey()];
    const { errors } = await refused(422, "invalid_request", "PUT", "/v1/external-players/7", key, {});
    expect(errors).toMatchObject([{ path: "name" }]);
    await refused(404, "not_found", ...lookUp(key, "7"));
    const { player, token } = await ok(...signIn(key, "7", "Ida"));
    expect((await ok("PUT", "/v1/external-players/7", key, {})).player).toEqual(player);
    expect(await ok(...lookUp(key, "7"))).toEqual(player);
    await refused(404, "not_found", ...lookUp(other.key, "7"));
    await refused(403, "forbidden", ...lookUp((await newKey(["matches"])).key, "7"));
    await ok("DELETE", "/v1/players/me", token);
    await refused(404, "not_found", ...lookUp(key, "7"));
  });

  test("adopts a guest, who keeps their name and sign-in, however often it asks", async () => {
    const [{ key }, guest] = [await newKey(), await newPlayer("Ida")];
    const both = await Promise.all([call(...adopt(key, "7", guest)), call(...adopt(key, "7", guest))]);
    for (const reply of [...both, await call(...adopt(key, "7", guest))])
      expect(reply).toMatchObject({ status: 200, body: { player: { id: guest.id, name: "Ida" } } });
    await ok("POST", "/v1/tokens", null, { refreshToken: guest.refreshToken });
    await ok("PUT", `/v1/players/${guest.id}/ban`, key);
  });

  test("is told why it cannot adopt, and nothing changes", async () => {
    const [{ key }, other, guest, banned] = [await newKey(), await newKey(), await newPlayer(), await newPlayer()];
    const [mine, theirs] = [await ok(...signIn(key, "mine")), await ok(...signIn(other.key, "theirs"))];
    await ok("PUT", `/v1/players/${banned.id}/ban`, OPERATOR);
    for (const [status, code, id, player, cause] of [
      [409, "identity_taken", "mine", guest, "belongs to another player"],
      [409, "identity_taken", "7", theirs, "another key"],
      [409, "identity_taken", "7", mine, "another external id"],
      [401, "unauthenticated", "7", { refreshToken: "junk" }, "refreshToken"],
      [401, "unauthenticated", "7", { refreshToken: `tyr_${guest.id}_guess_0` }, "refreshToken"],
      [403, "banned", "7", banned, "banned"],
    ])
      expect((await refused(status, code, ...adopt(key, id, player))).detail).toContain(cause);
    await refused(404, "not_found", ...lookUp(key, "7"));
    expect((await ok(...lookUp(key, "mine"))).id).toBe(mine.player.id);
    await ok(...adopt(other.key, "7", guest));
  });

  test("alone gets a guest that another adopts at the same time", async () => {
    const [keys, guest] = [[await newKey(), await newKey()], await newPlayer()];
    const replies = await Promise.all(keys.map(({ key }) => call(...adopt(key, "7", guest))));
    const bans = await Promise.all(keys.map(({ key }) => call("DELETE", `/v1/players/${guest.id}/ban`, key)));
    expect(replies.map(({ status }, i) => `${status} ${bans[i].status}`).sort()).toEqual(["200 204", "409 403"]);
  });

  test("completes a failed adoption by a retry, even after the guest's token is revoked", async () => {
    const [{ key }, guest] = [await newKey(), await newPlayer()];
    await whileFailing(PlayerActor.prototype, ["adopt"], () => refused(503, "unavailable", ...adopt(key, "7", guest)));
    const { refreshToken } = guest;
    await ok("POST", "/v1/players/me/sign-out", guest.token, { refreshToken }, once(crypto.randomUUID()));
    await refused(403, "forbidden", "PUT", `/v1/players/${guest.id}/ban`, key);
    expect((await ok(...adopt(key, "7", guest))).player.id).toBe(guest.id);
    await ok("PUT", `/v1/players/${guest.id}/ban`, key);
  });

  test("cannot give a guest the external id of a banned player who deleted their account", async () => {
    const [{ key }, guest] = [await newKey(), await newPlayer()];
    const { player, token } = await ok(...signIn(key, "7"));
    await ok("PUT", `/v1/players/${player.id}/ban`, OPERATOR);
    await ok("DELETE", "/v1/players/me", token);
    await refused(409, "identity_taken", ...adopt(key, "7", guest));
  });
});
