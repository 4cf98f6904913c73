import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { LIMITS } from "../../src/api/limits.ts";
import { ATTEMPT_TIMEOUT_MS, askedToWaitUntil, retryAt } from "../../src/durable/webhook/retry-schedule.ts";
import { registerWebhook } from "../../src/store/webhooks.ts";
import { whyAddressIsRefused } from "../../src/worker/webhooks/address-guard.ts";
import { CHARGE, TestMatch } from "../support/match.ts";
import { messages, newEndpoint, newReceiver, soon, verified } from "../support/receiver.ts";
import { call, checks, DUELIST, newKey, newPlayer, OPERATOR, ok, refused, stopClock } from "../support/runtime.ts";

const HOUR = 3600;
const answering = (status, headers?) => ({ answer: () => ({ status, headers }) });
const once = (key) => ({ headers: { "idempotency-key": key } });

const documented = (event) =>
  checks.fits(
    checks.document.webhooks[event.type].post.requestBody.content["application/json"].schema,
    event,
    event.type,
  );

let clock = null;
let key = null;
let keyId = null;

beforeEach(async () => {
  clock = stopClock();
  ({ key, id: keyId } = await newKey());
});

async function ringAfter(seconds, endpoint) {
  clock.pass(seconds);
  expect(await endpoint.runAlarm()).toBe(true);
}

const studioPlayer = async (externalId) => {
  const { player, token } = await ok("PUT", `/v1/external-players/${externalId}`, key, { name: "Rider" });
  return { id: player.id, token };
};

describe("events", () => {
  test("a match's events are numbered, verify, and fit the OpenAPI document", async () => {
    const endpoint = await newEndpoint(OPERATOR);
    const match = await TestMatch.start({ loadouts: { a: { archetype: "charger" }, b: DUELIST } });
    while (!(await match.view()).result) {
      const views = { a: await match.view("a"), b: await match.view("b") };
      const { number, name } = views.a.step;
      const wish = { a: CHARGE, b: number === 1 ? "slow/coup-de-pointe" : "standard/course-de-lance" };
      const moves = Object.entries(views)
        .filter(([, { step }]) => step.legal?.length)
        .map(([seat, { step }]) => [
          seat,
          name === "declare" && step.legal.includes(wish[seat]) ? wish[seat] : step.legal[0],
        ]);
      await match.play(number, Object.fromEntries(moves));
    }
    const { id } = await ok("POST", "/v1/matches", match.players.a.token, { loadout: DUELIST });
    await ok("POST", `/v1/matches/${id}/resign`, match.players.a.token);
    await endpoint.test();
    for (const type of ["match.finished", "match.aborted", "webhook.test"]) await endpoint.waitForEvent(type);
    const events = endpoint.requests.map((request) => verified(endpoint.secret, request));
    events.forEach(documented);
    const played = events.filter(({ data }) => data.matchId === match.id);
    expect(played.map(({ data }) => data.sequence).sort((x, y) => x - y)).toEqual(played.map((_, i) => i + 1));
    expect(new Set(played.map(({ type }) => type))).toEqual(
      new Set(["match.created", "match.started", "step.opened", "pass.resolved", "round.resolved", "match.finished"]),
    );
    expect(new Set(endpoint.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(events.length);
  });

  test("a match's events go to its players, their studio, its creator and the operator, and to nobody else", async () => {
    const [a, b, maker] = [await studioPlayer("a"), await newPlayer(), await newKey()];
    const events = ["match.aborted"];
    const hearers = [];
    for (const token of [a.token, b.token, key, maker.key, OPERATOR])
      hearers.push(await newEndpoint(token, { events }));
    const deaf = [await newEndpoint((await newKey()).key), await newEndpoint((await newPlayer()).token)];
    const { id } = await ok("POST", "/v1/matches", maker.key, { players: [a.id, b.id] });
    deaf.push(await newEndpoint(maker.key));
    await ok("POST", `/v1/matches/${id}/resign`, a.token);
    for (const each of hearers)
      expect(await each.waitForEvent("match.aborted")).toMatchObject([
        { data: { matchId: id, players: { a: a.id, b: b.id } } },
      ]);
    for (const each of deaf) expect(await each.deliveries()).toEqual([]);
  });

  test("a cancelled tournament says so", async () => {
    const endpoint = await newEndpoint(key);
    const { id } = await ok("POST", "/v1/tournaments", key, { name: "Tilt", format: "swiss" });
    await ok("POST", `/v1/tournaments/${id}/cancel`, key);
    const events = await endpoint.waitForEvent("tournament.cancelled");
    events.forEach(documented);
    expect(events).toMatchObject([{ data: { tournamentId: id } }]);
  });

  test("a tournament's events fit the document, and only its organizer's carry refs", async () => {
    const [a, b] = [await newPlayer(), await newPlayer()];
    const [own, operators, players] = [await newEndpoint(key), await newEndpoint(OPERATOR), await newEndpoint(a.token)];
    const { id } = await ok("POST", "/v1/tournaments", key, { name: "Tilt", format: "round-robin" });
    const path = `/v1/tournaments/${id}`;
    for (const player of [a, b]) await ok("POST", `${path}/entrants`, key, { player: player.id, ref: "member-17" });
    await ok("POST", `${path}/start`, key);
    const [{ data }] = await players.waitForEvent("match.created");
    await ok("POST", `${path}/entrants/${b.id}/disqualify`, key);
    for (const endpoint of [own, operators]) {
      const events = await endpoint.waitForEvent("tournament.finished");
      events.forEach(documented);
      const types = events.filter(({ data }) => !data.matchId).map(({ type }) => type);
      expect(types).toEqual(["tournament.started", "pairing.ready", "pairing.finished", "tournament.finished"]);
    }
    const told = [own, operators, players].map(({ requests }) => JSON.stringify(requests).includes("member-17"));
    expect([data.tournamentId, ...told]).toEqual([id, true, false, false]);
  });

  test("a player who joins an open challenge gets its events from its start", async () => {
    const players = { a: await newPlayer(), b: await newPlayer() };
    const endpoint = await newEndpoint(players.b.token);
    await TestMatch.start({ players });
    const types = (await endpoint.waitForEvent("step.opened")).map(({ type }) => type);
    expect(types).toEqual(["match.created", "match.started", "step.opened"]);
  });

  test("no webhook holds hidden gear, an unopened move or a salt", async () => {
    const players = { a: await studioPlayer("a"), b: await newPlayer() };
    const endpoints = [];
    for (const token of [players.a.token, players.b.token, key, OPERATOR]) endpoints.push(await newEndpoint(token));
    const a = { archetype: "duelist", gear: { barding: { rarity: "relic", secondary: "stamina" } } };
    const match = await TestMatch.atStepTwo({ players, loadouts: { a, b: DUELIST } });
    const secret = await match.commit(2, "a", "standard/bris-de-garde");
    await match.commit(2, "b", CHARGE);
    await ok(...match.put(2, "a", "move", secret));
    await match.resign("b");
    for (const endpoint of endpoints) {
      const heard = JSON.stringify(await endpoint.waitForEvent("match.finished"));
      expect(heard).toContain("pass.resolved");
      for (const hidden of ["barding", "relic", "salt", secret.salt, "bris-de-garde"])
        expect(heard).not.toContain(hidden);
    }
  });
});

describe("failures", () => {
  test("a retry ten minutes and a crash later has the same id and body, a fresh timestamp and a valid signature", async () => {
    const endpoint = await newEndpoint(key, answering(500));
    await endpoint.test();
    await endpoint.attempted(1);
    await abortAllDurableObjects();
    endpoint.answer = () => ({});
    await ringAfter(600, endpoint);
    expect(await endpoint.attempted(2)).toMatchObject({
      status: "delivered",
      attempts: [{ status: 500 }, { status: 204 }],
    });
    const [first, second] = endpoint.requests;
    expect([second.headers["webhook-id"], second.body]).toEqual([first.headers["webhook-id"], first.body]);
    expect(second.headers["webhook-timestamp"] - first.headers["webhook-timestamp"]).toBe(600);
    expect(verified(endpoint.secret, second).type).toBe("webhook.test");
    expect(() => verified(endpoint.secret, first)).toThrow(/too old/);
  });

  test.each([0, 1])(
    "with jitter %d, retries come within 10 s for a minute, then slow down for three days",
    (jitter) => {
      const times = [0];
      for (let at = retryAt(0, 0, jitter); at !== null; at = retryAt(0, at, jitter)) times.push(at);
      const gaps = times.slice(1).map((at, i) => at - times[i]);
      expect(Math.max(...gaps.filter((_, i) => times[i] < 60_000))).toBeLessThanOrEqual(10_000);
      expect(gaps).toEqual(gaps.toSorted((x, y) => x - y));
      expect(times.at(-1)).toBeGreaterThanOrEqual(72 * HOUR * 1000);
      expect(times.length).toBe([40, 49][jitter]);
    },
  );

  test("Retry-After holds back the whole endpoint, and each delivery says until when", async () => {
    const endpoint = await newEndpoint(key, answering(429, { "retry-after": "120" }));
    await endpoint.test();
    const nextAttemptAt = clock.in(120);
    expect(await endpoint.attempted(1)).toMatchObject({ nextAttemptAt });
    endpoint.answer = () => ({});
    expect(await endpoint.test()).toMatchObject({ nextAttemptAt });
    await ringAfter(119, endpoint);
    expect(endpoint.requests).toHaveLength(1);
    await ringAfter(1, endpoint);
    await soon(async () => expect(await endpoint.deliveries("?status=delivered")).toHaveLength(2));
  });

  test.each([
    [502, {}, 5],
    [504, {}, 5],
    [520, {}, 5],
    [522, {}, 5],
    [530, {}, 5],
    [500, { "cf-error-type": "1101" }, 5],
    [503, { "cf-error-type": "1200" }, 5],
    [429, { "cf-error-type": "1015" }, 120],
    [500, {}, 120],
    [503, {}, 120],
  ])("a %d with %o and a Retry-After of 120 is retried after %d s", async (status, headers, seconds) => {
    vi.spyOn(Math, "random").mockReturnValue(0);
    const endpoint = await newEndpoint(key, answering(status, { ...headers, "retry-after": "120" }));
    await endpoint.test();
    expect(await endpoint.attempted(1)).toMatchObject({ nextAttemptAt: clock.in(seconds) });
    expect(await endpoint.test()).toMatchObject({ nextAttemptAt: clock.in(seconds === 120 ? 120 : 0) });
  });

  test("Retry-After is seconds or a date, and at most a day", () => {
    const now = Date.UTC(2030, 0, 1);
    const asked = ["30", "Tue, 01 Jan 2030 00:01:00 GMT", "9".repeat(400), "0", "-5", "1.5", "soon", "", null];
    const waits = asked.map((header) => (askedToWaitUntil(header, now) ?? now) - now);
    expect(waits).toEqual([30_000, 60_000, 86_400_000, 0, 0, 0, 0, 0, 0]);
  });

  test("410 disables an endpoint, which takes nothing more until it is enabled again", async () => {
    const endpoint = await newEndpoint(key, answering(410));
    const { id } = await endpoint.test();
    await endpoint.attempted(1);
    await endpoint.stub().receive(messages(1));
    expect(await endpoint.read()).toMatchObject({ status: "disabled", disabledReason: "gone", backlog: 1 });
    await refused(409, "wrong_status", "POST", `${endpoint.path}/test`, key);
    await refused(409, "wrong_status", "POST", `${endpoint.path}/deliveries/${id}/replay`, key);
    endpoint.answer = () => ({});
    expect(await endpoint.change({ status: "active" })).toMatchObject({ status: "active", disabledReason: null });
    expect(await endpoint.attempted(2)).toMatchObject({ id, status: "delivered" });
  });

  test.each([[410], [503, { "retry-after": "3600" }]])(
    "a late %d from the old address is not held against the new",
    async (...reply) => {
      const [endpoint, moved] = [await newEndpoint(key, answering(...reply)), newReceiver()];
      endpoint.hangs = true;
      await endpoint.test();
      await endpoint.change({ url: moved.url });
      endpoint.hangs = false;
      expect(await endpoint.attempted(2)).toMatchObject({ status: "delivered" });
      expect([moved.requests.length, (await endpoint.read()).status]).toEqual([1, "active"]);
    },
  );

  test("a redirect, a broken connection and silence are each a failure", async () => {
    const endpoint = await newEndpoint(key, answering(307, { location: newReceiver().url }));
    await endpoint.test();
    await endpoint.attempted(1);
    endpoint.answer = () => {
      throw new TypeError("Network connection lost");
    };
    await ringAfter(5, endpoint);
    await endpoint.attempted(2);
    const later = setTimeout;
    vi.spyOn(globalThis, "setTimeout").mockImplementation((work, ms) =>
      later(work, ms === ATTEMPT_TIMEOUT_MS ? 1 : ms),
    );
    endpoint.hangs = true;
    await ringAfter(5, endpoint);
    expect(await endpoint.attempted(3)).toMatchObject({
      status: "pending",
      attempts: [{ status: 307 }, { status: null, error: "unreachable" }, { status: null, error: "timeout" }],
    });
    expect(endpoint.requests.map(({ redirect }) => redirect)).toEqual(["manual", "manual", "manual"]);
  });

  test("an endpoint that only fails for three days is disabled", async () => {
    const endpoint = await newEndpoint(key, answering(500));
    await endpoint.test();
    await endpoint.attempted(1);
    await ringAfter(66 * HOUR, endpoint);
    await endpoint.attempted(2);
    expect((await endpoint.read()).status).toBe("active");
    await ringAfter(6 * HOUR, endpoint);
    expect(await endpoint.attempted(3)).toMatchObject({ status: "failed", nextAttemptAt: null });
    expect(await endpoint.read()).toMatchObject({ status: "disabled", disabledReason: "dead", backlog: 0 });
  });

  test("one delivery given up, and one failure after quiet days, do not disable an endpoint", async () => {
    const endpoint = await newEndpoint(key, {
      answer: ({ event }) => ({ status: event.type === "webhook.test" ? 500 : 204 }),
    });
    await endpoint.test();
    await endpoint.attempted(1);
    await endpoint.stub().receive(messages(1));
    await soon(async () => expect(await endpoint.deliveries("?status=delivered")).toHaveLength(1));
    await ringAfter(72 * HOUR, endpoint);
    await soon(async () => expect(await endpoint.deliveries("?status=failed")).toHaveLength(1));
    clock.pass(96 * HOUR);
    await endpoint.test();
    await endpoint.attempted(1);
    expect((await endpoint.read()).status).toBe("active");
  });

  test("a receiver that hangs holds six connections, and holds up no match and no other endpoint", async () => {
    const [dead, live] = [await newEndpoint(OPERATOR), await newEndpoint(OPERATOR)];
    dead.hangs = true;
    const match = await TestMatch.atStepTwo();
    await match.play(2, { a: CHARGE, b: CHARGE });
    await match.resign("a");
    const { length } = await live.waitForEvent("match.finished");
    await soon(async () => expect((await dead.read()).backlog).toBe(length));
    expect((await dead.deliveries()).flatMap(({ attempts }) => attempts)).toEqual([]);
    expect(dead.requests).toHaveLength(6);
    dead.hangs = false;
    expect(await dead.waitForEvent("match.finished")).toHaveLength(length);
  });
});

describe("managing", () => {
  test("a paused endpoint queues, keeps a repeat once, and sends when resumed", async () => {
    const endpoint = await newEndpoint(key);
    await endpoint.change({ status: "paused" });
    await endpoint.stub().receive([...messages(1), ...messages(1)]);
    expect(await endpoint.deliveries()).toMatchObject([{ status: "pending", nextAttemptAt: null }]);
    expect(endpoint.requests).toEqual([]);
    await endpoint.change({ status: "active" });
    expect(await endpoint.attempted(1)).toMatchObject({ status: "delivered" });
  });

  test("both secrets sign during an overlap, and then only the new one", async () => {
    const endpoint = await newEndpoint(key);
    const rotate = (overlapSeconds) => ok("POST", `${endpoint.path}/rotate`, key, { overlapSeconds }, once("turn"));
    const signatures = async (...secrets) => {
      await endpoint.test();
      await endpoint.attempted(1);
      const request = endpoint.requests.at(-1);
      for (const secret of secrets) verified(secret, request);
      return request.headers["webhook-signature"].split(" ").length;
    };
    const { secret } = await rotate(60);
    expect((await rotate(60)).secret).toBe(secret);
    expect(await signatures(secret, endpoint.secret)).toBe(2);
    clock.pass(60);
    expect(await signatures(secret)).toBe(1);
    const third = (await rotate(0)).secret;
    expect([third === secret, await signatures(third)]).toEqual([false, 1]);
    expect(JSON.stringify([await endpoint.read(), await ok("GET", "/v1/webhooks", key)])).not.toContain("whsec_");
  });

  test("a delivery can be replayed for seven days, and then the endpoint sleeps", async () => {
    const endpoint = await newEndpoint(key);
    const replay = ["POST", `${endpoint.path}/deliveries/${(await endpoint.test()).id}/replay`, key];
    await endpoint.attempted(1);
    await ringAfter(167 * HOUR, endpoint);
    await ok(...replay);
    await endpoint.attempted(2);
    const [first, second] = endpoint.requests;
    expect([second.headers["webhook-id"], second.body]).toEqual([first.headers["webhook-id"], first.body]);
    await ringAfter(2 * HOUR, endpoint);
    await refused(404, "not_found", ...replay);
    expect(await endpoint.runAlarm()).toBe(false);
  });

  test("deleting an endpoint in mid-attempt leaves nothing", async () => {
    const endpoint = await newEndpoint(key, answering(500));
    endpoint.hangs = true;
    await endpoint.test();
    await ok("DELETE", endpoint.path, key);
    endpoint.hangs = false;
    await endpoint.stub().receive(messages(1));
    await soon(() =>
      runInDurableObject(endpoint.stub(), (actor) => expect(actor.deliveries.hasRequestsInFlight).toBe(false)),
    );
    await refused(404, "not_found", "GET", endpoint.path, key);
    const tables = (_, { storage }) =>
      storage.sql.exec("SELECT name FROM sqlite_master WHERE name NOT GLOB '_*'").toArray();
    expect([await endpoint.runAlarm(), await runInDurableObject(endpoint.stub(), tables)]).toEqual([false, []]);
  });

  test("a repeated registration is the same endpoint, and a reused key is refused", async () => {
    const register = (url) => ["POST", "/v1/webhooks", key, { url }, once("hook")];
    const { url } = newReceiver();
    expect(await ok(...register(url))).toEqual(await ok(...register(url)));
    await refused(422, "idempotency_key_reused", ...register(newReceiver().url));
    expect((await ok("GET", "/v1/webhooks", key)).items).toHaveLength(1);
  });

  test("a list carries on after an endpoint that has been deleted", async () => {
    for (let i = 0; i < 3; i++) await newEndpoint(key);
    const { items } = await ok("GET", "/v1/webhooks", key);
    const { next } = await ok("GET", "/v1/webhooks?limit=2", key);
    await ok("DELETE", `/v1/webhooks/${items[1].id}`, key);
    expect(await ok("GET", `/v1/webhooks?cursor=${next}`, key)).toEqual({ items: [items[2]], next: null });
  });

  test("a registration that fails takes none of the quota", async () => {
    const ENDPOINTS = {
      newUniqueId: () => env.ENDPOINTS.newUniqueId(),
      idFromString: (id) => id,
      get: () => ({ register: () => Promise.reject(new Error("Network connection lost")) }),
    };
    const { status } = await call("POST", "/v1/webhooks", key, { url: newReceiver().url }, { settings: { ENDPOINTS } });
    expect(status).toBe(503);
    expect(await env.DB.prepare("SELECT 1 FROM webhooks WHERE owner = ?").bind(`key:${keyId}`).first()).toBeNull();
  });

  test("endpoints go with their key or account, and a registration under way cannot outlive it", async () => {
    const player = await newPlayer();
    const endpoints = {
      [`key:${keyId}`]: await newEndpoint(key),
      [`player:${player.id}`]: await newEndpoint(player.token),
    };
    await ok("DELETE", `/v1/keys/${keyId}`, OPERATOR);
    await ok("DELETE", "/v1/players/me", player.token);
    for (const [owner, endpoint] of Object.entries(endpoints)) {
      expect(await endpoint.stub().describe(owner)).toMatchObject({ refusal: { code: "not_found" } });
      expect(await registerWebhook(env.DB, { id: "late", owner, events: null }, 3)).toBe("ownerless");
      expect(await env.DB.prepare("SELECT 1 FROM webhooks WHERE owner = ?").bind(owner).first()).toBeNull();
    }
  });

  test("with players' webhooks off, none is registered and those that exist are silent", async () => {
    const { token } = await newPlayer();
    const settings = { PLAYER_WEBHOOKS: "off" };
    await refused(403, "forbidden", "POST", "/v1/webhooks", token, { url: newReceiver().url }, { settings });
    const endpoint = await newEndpoint(token);
    await endpoint.change({ status: "paused" });
    await endpoint.test();
    await runInDurableObject(endpoint.stub(), (actor) => {
      actor.env = { ...actor.env, ...settings };
    });
    await endpoint.stub().receive(messages(1));
    await refused(403, "forbidden", "POST", `${endpoint.path}/test`, token);
    expect(await endpoint.change({ status: "active" })).toMatchObject({ backlog: 1 });
    expect(endpoint.requests).toEqual([]);
  });
});

describe("bounds", () => {
  test("an owner's endpoints are bounded, even when registered at once, and deleting one makes room", async () => {
    const { token } = await newPlayer();
    const register = ["POST", "/v1/webhooks", token, { url: newReceiver().url }];
    const replies = await Promise.all(Array.from({ length: LIMITS.webhooks.player + 1 }, () => call(...register)));
    expect(replies.flatMap(({ body }) => body.code ?? [])).toEqual(["quota_exceeded"]);
    await ok("DELETE", `/v1/webhooks/${replies.find(({ status }) => status === 201).body.id}`, token);
    await ok(...register);
  });

  test("a full backlog drops its oldest, and takes no test event or replay", async () => {
    const endpoint = await newEndpoint(key);
    await endpoint.change({ status: "paused" });
    await endpoint.stub().receive(messages(LIMITS.webhookBacklog + 2));
    await refused(429, "quota_exceeded", "POST", `${endpoint.path}/test`, key);
    await refused(429, "quota_exceeded", "POST", `${endpoint.path}/deliveries/msg_0/replay`, key);
    await abortAllDurableObjects();
    expect(await endpoint.read()).toMatchObject({ backlog: LIMITS.webhookBacklog, dropped: 2 });
    expect((await endpoint.deliveries("?status=dropped")).map(({ id }) => id)).toEqual(["msg_1", "msg_0"]);
  });

  test("the latest 20,000 deliveries are kept, and at most a row's worth more", async () => {
    const endpoint = await newEndpoint(key);
    await endpoint.change({ status: "paused" });
    await endpoint.stub().receive(messages(LIMITS.deliveriesKept + 100));
    const replay = (id) => ["POST", `${endpoint.path}/deliveries/${id}/replay`, key];
    await refused(429, "quota_exceeded", ...replay("msg_100"));
    await refused(404, "not_found", ...replay("msg_63"));
    expect(await endpoint.read()).toMatchObject({ backlog: 10_000, dropped: 10_100 });
  });
});

describe("the address guard, which only reads text", () => {
  const allowed = (urls, server) => urls.filter((url) => whyAddressIsRefused(url, server) === null);
  const PUBLIC = ["https://example.com/hook?x=1", "https://hooks.example.com:8443", "https://bücher.example"];
  const LOOPBACK = ["http://127.0.0.1:8788/", "http://localhost/", "https://localhost", "http://2130706433"];
  const NEVER = [
    ...["", "example.com", "\u00a0https://example.com", "https://example.com\u00a0", "ftp://example.com"],
    ...["http://example.com", "https://name:word@example.com", "http://localhost@example.com"],
    ...["https://10.0.0.1", "https://0xa.1", "https://012.0.0.1", "https://167772161", "https://10.0.0.1."],
    ...["https://[::1]", "https://[::ffff:10.0.0.1]", "https://printer", "https://a.localhost", "https://DB.Internal."],
    ...["https://tiltyard.test/v1", "https://TILTYARD.test./"],
  ];

  test.each([
    [{ local: false, hostname: "tiltyard.test" }, PUBLIC],
    [{ local: false, hostname: "tiltyard.test." }, PUBLIC],
    [{ local: true, hostname: "tiltyard.test" }, [...PUBLIC, ...LOOPBACK]],
  ])("on %o", (server, expected) => {
    expect(allowed([...PUBLIC, ...LOOPBACK, ...NEVER], server)).toEqual(expected);
  });
});
