import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { DEVICE_LIMITS } from "../../src/api/devices.ts";
import { playerActor } from "../../src/durable/base/stubs.ts";
import { TestMatch } from "../support/match.ts";
import { CONTACT, fcmError, newServiceAccount, newSubscription } from "../support/push.ts";
import { eventually, newPlayer, ok, refused, stopClock } from "../support/runtime.ts";

const SETTINGS = { TILTYARD_FCM_SERVICE_ACCOUNT: newServiceAccount().json, WEB_PUSH_CONTACT: CONTACT };
const DEVICES = "/v1/players/me/devices";
const EVENTS = "/v1/players/me/events";
const PHONE = { kind: "fcm", token: "phone-token" };
const BROWSER = newSubscription("https://web.push.apple.com/abc").request;
const DAY = 86_400;

let service = null;
let clock = null;

// Never restored, so that no request can leave the machine.
vi.stubGlobal("fetch", async (url, { headers, body, redirect }) => {
  if (url.endsWith("/token")) {
    const { status } = service.grant;
    return Response.json({ access_token: `bearer-${++service.grants}`, expires_in: 3600 }, { status });
  }
  service.requests.push({ headers, redirect, message: typeof body === "string" ? JSON.parse(body).message : null });
  while (service.isHeld) await scheduler.wait(5);
  const { body: reply = {}, ...init } = service.answer;
  return Response.json(reply, init);
});

beforeEach(() => {
  service = { requests: [], answer: { status: 200 }, grant: { status: 200 }, grants: 0, isHeld: false };
  clock = stopClock();
  vi.spyOn(console, "warn").mockImplementation(() => {});
});

const turn = (fields = {}) => ({
  type: "your-turn",
  at: clock.in(0),
  matchId: "m1",
  deadline: clock.in(DAY),
  ...fields,
});

/** A player whose object has push turned on, with these devices by id. */
async function playerWith(devices = {}) {
  const player = await newPlayer();
  const inside = (act) => runInDurableObject(playerActor(env, player.id), act);
  const configure = (settings) =>
    inside((actor) => void Object.assign(actor.push, { env: { ...actor.env, ...settings } }));
  const put = (id, device) => ["PUT", `${DEVICES}/${id}`, player.token, device];
  await configure(SETTINGS);
  for (const [id, device] of Object.entries(devices)) await ok(...put(id, device));
  return Object.assign(player, {
    inside,
    configure,
    put,
    ids: async () => (await ok("GET", DEVICES, player.token)).items.map(({ id }) => id),
    send: (...events) => inside((actor) => actor.push.send(events)),
    stored: () => inside((_, { storage }) => storage.sql.exec("SELECT body FROM ledger").one().body),
    retries: () => inside((actor) => actor.storage.data.push.retries),
    /** Advances the clock, runs any alarm, and returns how many pushes there have been. */
    async pass(seconds) {
      clock.pass(seconds);
      await runDurableObjectAlarm(playerActor(env, player.id));
      return service.requests.length;
    },
  });
}

describe("devices", () => {
  test("are listed without their tokens and keys, and can be removed twice", async () => {
    const player = await playerWith({ phone: PHONE, browser: BROWSER });
    expect((await ok("GET", DEVICES, player.token)).items).toEqual([
      { id: "browser", kind: "webpush", registeredAt: clock.in(0) },
      { id: "phone", kind: "fcm", display: "notification", registeredAt: clock.in(0) },
    ]);
    for (const _ of [1, 2]) await ok("DELETE", `${DEVICES}/phone`, player.token);
    expect(await player.ids()).toEqual(["browser"]);
  });

  test("one address keeps one device, and the oldest goes at the limit", async () => {
    const player = await playerWith({ old: PHONE, renamed: PHONE });
    expect(await player.ids()).toEqual(["renamed"]);
    const ids = Array.from({ length: DEVICE_LIMITS.perPlayer }, (_, i) => `d${i}`);
    for (const id of ids) await ok(...player.put(id, { kind: "fcm", token: id }));
    expect(await player.ids()).toEqual(ids.toReversed());
  });

  test("a bad registration names its field, and changes nothing", async () => {
    const player = await playerWith({ mine: PHONE });
    for (const [path, id, device] of [
      ["id", "x".repeat(65), PHONE],
      ["kind", "mine", { kind: "apns", token: "abc" }],
      ["token", "mine", { kind: "fcm", token: "two words" }],
      ["endpoint", "mine", { ...BROWSER, endpoint: "https://other.test/" }],
      ["keys.auth", "mine", { ...BROWSER, keys: { ...BROWSER.keys, auth: "short" } }],
      ["keys.p256dh", "mine", { ...BROWSER, keys: { ...BROWSER.keys, p256dh: `B${"A".repeat(86)}` } }],
    ]) {
      expect((await refused(422, "invalid_request", ...player.put(id, device))).errors).toMatchObject([{ path }]);
    }
    expect((await ok("GET", DEVICES, player.token)).items).toMatchObject([{ id: "mine", kind: "fcm" }]);
  });

  test("from before a sign-out everywhere get nothing, not even a retry", async () => {
    const player = await playerWith({ phone: PHONE });
    service.answer = { status: 503 };
    await player.send(turn());
    const [body, headers] = [{ refreshToken: player.refreshToken }, { "idempotency-key": crypto.randomUUID() }];
    player.token = (await ok("POST", "/v1/players/me/sign-out", player.token, body, { headers })).token;
    expect(await player.ids()).toEqual([]);
    expect(await player.stored()).not.toContain(PHONE.token);
    await player.pass(20);
    await player.send(turn());
    expect(service.requests).toHaveLength(1);
  });

  test("are erased with the account, and so are their retries", async () => {
    const player = await playerWith({ phone: PHONE });
    service.answer = { status: 503 };
    await player.send(turn());
    expect(await player.stored()).toContain(PHONE.token);
    await ok("DELETE", "/v1/players/me", player.token);
    expect(await player.stored()).not.toContain(PHONE.token);
    expect(await player.pass(20)).toBe(1);
  });

  test("may give their keys in either form of base64", async () => {
    const { request } = Array.from({ length: 20 }, () => newSubscription(BROWSER.endpoint)).find(({ request }) =>
      /[-_]/.test(request.keys.p256dh),
    );
    const keys = {
      p256dh: `${request.keys.p256dh.replaceAll("-", "+").replaceAll("_", "/")}=`,
      auth: `${"+/".repeat(10)}AA==`,
    };
    const player = await playerWith({ browser: { ...request, keys } });
    await player.send(turn());
    expect(service.requests).toHaveLength(1);
  });

  test("come back when their kind is turned on again, but a subscription does not outlive the token secret", async () => {
    const player = await playerWith({ phone: PHONE, browser: BROWSER });
    await player.configure({});
    expect(await player.ids()).toEqual([]);
    await player.configure({ ...SETTINGS, TILTYARD_TOKEN_SECRET: "rotated".repeat(5) });
    expect(await player.ids()).toEqual(["phone"]);
  });
});

describe("a push", () => {
  test("tells of a real match's turn and its end, and holds no names or result", async () => {
    const a = await playerWith({ phone: PHONE });
    const match = await TestMatch.start({ players: { a, b: await newPlayer() }, stepSeconds: DAY });
    await eventually(() => expect(service.requests).toHaveLength(1));
    await match.resign("b");
    await eventually(() => expect(service.requests).toHaveLength(2));
    const [first, last] = service.requests.map(({ message }) => message);
    expect(first.data).toEqual({ ...turn({ matchId: match.id }), text: "It is your turn." });
    expect(first).toMatchObject({ notification: { body: "It is your turn." }, android: { ttl: `${DAY}s` } });
    expect(last.data).toEqual({ type: "match.finished", at: clock.in(0), matchId: match.id, text: expect.any(String) });
    expect(last.android.collapse_key).toBe(first.android.collapse_key);
  });

  test("is not sent for an event that a long poll acknowledges", async () => {
    const a = await playerWith({ phone: PHONE });
    const read = (query = "") => ok("GET", `${EVENTS}${query}`, a.token);
    const { next } = await read();
    const pushUnlessSeen = await a.inside((actor) => vi.spyOn(actor.feed, "pushUnlessSeen"));
    const polling = read(`?after=${next}&wait=20`).then((page) => read(`?after=${page.next}`));
    await TestMatch.start({ players: { a, b: await newPlayer() }, stepSeconds: DAY });
    await polling;
    await eventually(() => expect(pushUnlessSeen).toHaveResolved());
    expect(service.requests).toEqual([]);
  });

  test("is the most useful event that has not expired, and can be data only", async () => {
    const player = await playerWith({ phone: { ...PHONE, display: "data" } });
    await player.send(turn(), turn({ type: "deadline-near" }), turn({ type: "match.started" }));
    await player.send(turn({ deadline: clock.in(-1) }));
    expect(service.requests).toMatchObject([{ message: { data: { type: "deadline-near" } }, redirect: "manual" }]);
    expect(JSON.stringify(service.requests[0].message)).not.toContain("notification");
  });

  test("that succeeds writes nothing, and nor does a repeated registration", async () => {
    const player = await playerWith({ phone: PHONE, browser: BROWSER });
    const write = await player.inside((actor) => vi.spyOn(actor.storage, "write"));
    clock.pass(1);
    await ok(...player.put("phone", PHONE));
    await player.send(turn());
    expect(service.requests).toHaveLength(2);
    expect(write.mock.calls.filter(([change]) => change.push)).toEqual([]);
  });

  test.each([
    ["dropped", "FCM's UNREGISTERED", PHONE, fcmError(404, "UNREGISTERED")],
    ["dropped", "a 400 for its field", PHONE, fcmError(400, "INVALID_ARGUMENT", { field: "message.token" })],
    ["dropped", "a 400 for its token", PHONE, fcmError(400, "", { message: "Not a valid FCM registration token" })],
    ["kept", "a 400 for another field", PHONE, fcmError(400, "INVALID_ARGUMENT", { field: "message.android.ttl" })],
    ["kept", "FCM's plain 404", PHONE, { status: 404 }],
    ["kept", "FCM's 403", PHONE, fcmError(403, "SENDER_ID_MISMATCH")],
    ["kept", "a 401 for a new bearer token", PHONE, fcmError(401, "THIRD_PARTY_AUTH_ERROR")],
    ["dropped", "Web Push's 404", BROWSER, { status: 404 }],
    ["dropped", "Web Push's 410", BROWSER, { status: 410 }],
    ["kept", "Web Push's 403", BROWSER, { status: 403 }],
  ])("has its device %s after %s, with no retry", async (fate, _, device, answer) => {
    const player = await playerWith({ device });
    service.answer = answer;
    await player.send(turn());
    expect(service.requests).not.toEqual([]);
    expect([await player.ids(), await player.retries()]).toEqual([fate === "kept" ? ["device"] : [], []]);
  });

  test("to a dead token spares the token that replaced it meanwhile", async () => {
    const player = await playerWith({ phone: PHONE });
    Object.assign(service, { answer: fcmError(404, "UNREGISTERED"), isHeld: true });
    const sending = player.send(turn());
    await eventually(() => expect(service.requests).toHaveLength(1));
    await ok(...player.put("phone", { kind: "fcm", token: "newer" }));
    service.isHeld = false;
    await sending;
    expect(await player.ids()).toEqual(["phone"]);
  });

  test("shares one bearer token among devices and players, until it expires", async () => {
    const [first, second] = [await playerWith({ x: PHONE, y: { ...PHONE, token: "y" } }), await playerWith({ PHONE })];
    clock.pass(10 * DAY);
    await first.send(turn());
    await second.send(turn());
    expect([service.requests.length, service.grants]).toEqual([3, 1]);
    clock.pass(3600);
    await second.send(turn());
    expect(service.requests[3].headers.authorization).toBe("Bearer bearer-2");
  });
});

describe("a retry", () => {
  async function failedOnce(event = turn(), headers = {}) {
    const player = await playerWith({ browser: BROWSER });
    service.answer = { status: 503, headers };
    await player.send(event);
    return player;
  }

  test("backs off, and gives up after the sixth attempt", async () => {
    const player = await failedOnce();
    const counts = [];
    for (const gap of [10, 60, 300, 1800, 7200])
      counts.push(await player.pass(gap - 1), await player.pass(gap / 5 + 1));
    expect(counts).toEqual([1, 2, 2, 3, 3, 4, 4, 5, 5, 6]);
    expect(await player.retries()).toEqual([]);
    expect(await player.stored()).toContain(BROWSER.endpoint);
  });

  test("waits for Retry-After, has a shorter TTL, and ends with success", async () => {
    const player = await failedOnce(turn(), { "retry-after": "100" });
    service.answer = { status: 201 };
    expect([await player.pass(99), await player.pass(1), await player.pass(3600)]).toEqual([1, 2, 2]);
    expect(service.requests.map(({ headers }) => DAY - headers.ttl)).toEqual([0, 100]);
  });

  test("is not made after the deadline", async () => {
    const player = await failedOnce(turn({ deadline: clock.in(30) }));
    expect(await player.retries()).toHaveLength(1);
    expect([await player.pass(30), await player.retries()]).toEqual([1, []]);
  });

  test("is replaced by a newer push for its match only", async () => {
    const player = await failedOnce();
    await player.send(turn({ matchId: "m2" }));
    service.answer = { status: 201 };
    await player.send(turn({ type: "match.aborted" }));
    expect(await player.retries()).toMatchObject([{ payload: { matchId: "m2" } }]);
  });

  test("is not made once the feed has a later event of its match", async () => {
    const player = await failedOnce();
    await player.inside((actor) => actor.announce(turn({ at: clock.in(1) })));
    expect([await player.pass(20), await player.retries()]).toEqual([1, []]);
  });

  test("is not made once an app has acknowledged its event", async () => {
    const player = await playerWith({ browser: BROWSER });
    const { next } = await ok("GET", EVENTS, player.token);
    service.answer = { status: 503 };
    await player.inside((actor) => actor.announce(turn()));
    await player.send(turn());
    const page = await ok("GET", `${EVENTS}?after=${next}`, player.token);
    expect(await player.retries()).toHaveLength(1);
    await ok("GET", `${EVENTS}?after=${page.next}`, player.token);
    expect(await player.pass(20)).toBe(1);
  });

  test("follows a failure to get a bearer token", async () => {
    const player = await playerWith({ phone: PHONE });
    clock.pass(20 * DAY);
    service.grant = { status: 500 };
    await player.send(turn());
    service.grant = { status: 200 };
    expect([service.requests.length, await player.pass(12)]).toEqual([0, 1]);
  });
});
