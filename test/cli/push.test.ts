// A real local server pushes to a stand-in for FCM, for Google's token service and for a Web Push service.
import { createPublicKey, randomUUID, verify } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { Tiltyard } from "../../src/client/index.ts";
import { CONTACT, fcmError, newServiceAccount, newSubscription } from "../support/push.ts";
import { startServer, temporaryFolder } from "../support/server.ts";

const DAY = 86_400;
const soon = (probe) => vi.waitFor(probe, { timeout: 40_000, interval: 20 });

/** By FCM token or Web Push path. `answers` are used first, and then each push is accepted. */
const inboxes = new Map();
const google = { bearer: "first", assertions: [] };
let origin = null;
let account = null;
let server = null;

function answer({ url, headers }, body) {
  if (url === "/token") {
    google.assertions.push(new URLSearchParams(String(body)).get("assertion"));
    return { status: 200, body: { access_token: google.bearer, expires_in: 3600 } };
  }
  const message = url === "/v1/projects/studio/messages:send" && JSON.parse(body).message;
  if (message && headers.authorization !== `Bearer ${google.bearer}`) return { status: 401 };
  const inbox = inboxes.get(message ? message.token : url.slice(1));
  inbox.pushes.push({ headers, body, message });
  return inbox.answers.shift() ?? { status: message ? 200 : 201 };
}

const standIn = createServer(async (request, response) => {
  const reply = answer(request, await buffer(request));
  if (reply !== "hang") response.writeHead(reply.status, reply.headers).end(JSON.stringify(reply.body ?? {}));
});

beforeAll(async () => {
  await once(standIn.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${standIn.address().port}`;
  account = newServiceAccount({ token_uri: `${origin}/token` });
  server = await startServer({
    env: { TILTYARD_WEB_PUSH_CONTACT: CONTACT, TILTYARD_FCM_SERVICE_ACCOUNT: account.json },
  });
});

afterAll(async () => {
  await server?.stop();
  standIn.close().closeAllConnections();
});

async function api(method, path, token?, body?, { url } = server) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
  const text = await response.text();
  expect(response.ok, text).toBe(true);
  return JSON.parse(text);
}

async function newPlayer(at = server) {
  const { player, token, refreshToken } = await api("POST", "/v1/players", null, { name: "Rider" }, at);
  return { id: player.id, token, refreshToken };
}

async function addDevice({ token }, kind, answers = [], at = server) {
  const id = randomUUID();
  const { privateKey, request } = newSubscription(`${origin}/${id}`);
  await api("PUT", `/v1/players/me/devices/${id}`, token, kind === "fcm" ? { kind, token: id } : request, at);
  const inbox = { id, answers, pushes: [] };
  inboxes.set(id, inbox);
  const decrypt = (body) => ece.decrypt(body, { version: "aes128gcm", privateKey, authSecret: request.keys.auth });
  return Object.assign(inbox, {
    payloads: () => inbox.pushes.map(({ message, body }) => message.data ?? JSON.parse(decrypt(body))),
    received: (count) => soon(() => expect(inbox.pushes).toHaveLength(count)),
  });
}

async function invite({ id }, at = server) {
  const body = { loadout: { archetype: "duelist" }, opponent: { player: id }, stepSeconds: DAY };
  return (await api("POST", "/v1/matches", (await newPlayer(at)).token, body, at)).id;
}

/** Checks the signature with Node's own crypto. */
function claimsOf(jwt, alg, key) {
  const [header, claims, signature] = jwt.split(".").map((part) => Buffer.from(part, "base64url"));
  const signed = Buffer.from(jwt.slice(0, jwt.lastIndexOf(".")));
  expect(JSON.parse(header).alg).toBe(alg);
  expect(verify("sha256", signed, { key, dsaEncoding: "ieee-p1363" }, signature)).toBe(true);
  return JSON.parse(claims);
}

function vapidClaimsOf({ headers }, publicKey) {
  const [, jwt, offered] = /^vapid t=(\S+), k=(\S+)$/.exec(headers.authorization);
  expect(offered).toBe(publicKey);
  const [x, y] = [1, 33].map((from) => Buffer.from(publicKey, "base64url").toString("base64url", from, from + 32));
  return claimsOf(jwt, "ES256", createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } }));
}

test("a Web Push is decrypted by another library, and is signed with the published key", async () => {
  const player = await newPlayer();
  const browser = await addDevice(player, "webpush");
  const matchId = await invite(player);
  await browser.received(1);

  const [[payload], [push]] = [browser.payloads(), browser.pushes];
  const [at, deadline, text] = [expect.any(String), expect.any(String), "You have been invited to a match."];
  expect(payload).toEqual({ type: "invited", matchId, at, deadline, text });
  expect(push.headers).toMatchObject({ "content-encoding": "aes128gcm", topic: expect.stringMatching(/^[\w-]{32}$/) });
  expect(Number(push.headers.ttl)).toBeCloseTo(DAY, -3);
  const claims = vapidClaimsOf(push, (await api("GET", "/v1/push")).vapidPublicKey);
  expect(claims).toMatchObject({ aud: origin, sub: CONTACT });
  expect((claims.exp - Date.now() / 1000) / 3600).toBeCloseTo(12, 0);
});

test("the client registers, lists and removes a device", async () => {
  const client = new Tiltyard({ url: server.url });
  expect(await client.devices.config()).toEqual({ kinds: ["fcm", "webpush"], vapidPublicKey: expect.any(String) });
  await client.signUp({ name: "Rider" });
  const device = await client.devices.register("phone", { kind: "fcm", token: "unused", display: "data" });
  expect(device).toMatchObject({ id: "phone", kind: "fcm", display: "data" });
  expect((await client.devices.list()).items).toEqual([device]);
  await client.devices.remove("phone");
  expect((await client.devices.list()).items).toEqual([]);
});

test("FCM's bearer token is reused until it is refused", async () => {
  const player = await newPlayer();
  const phone = await addDevice(player, "fcm");
  const grants = [];
  for (const bearer of ["first", "first", "rotated"]) {
    google.bearer = bearer;
    const matchId = await invite(player);
    await soon(() => expect(phone.payloads().at(-1)).toMatchObject({ type: "invited", matchId }));
    grants.push(google.assertions.length);
  }
  expect(grants).toEqual([1, 1, 2]);
  expect(claimsOf(google.assertions[0], "RS256", account.publicKey)).toMatchObject({
    iss: account.file.client_email,
    aud: `${origin}/token`,
    scope: "https://www.googleapis.com/auth/firebase.messaging",
  });
});

test("services that hang or fail are tried again, dead devices are dropped, and no redirect is followed", async () => {
  const [player, other] = [await newPlayer(), await newPlayer()];
  const elsewhere = await addDevice(other, "webpush");
  const dead = [
    await addDevice(player, "fcm", [fcmError(404, "UNREGISTERED")]),
    await addDevice(player, "webpush", [{ status: 410 }]),
  ];
  const moved = await addDevice(player, "webpush", [{ status: 307, headers: { location: `/${elsewhere.id}` } }]);
  const retried = [
    await addDevice(player, "fcm", ["hang"]),
    await addDevice(player, "webpush", ["hang"]),
    await addDevice(player, "webpush", [{ status: 429, headers: { "retry-after": "1" } }]),
  ];
  const matchId = await invite(player);

  for (const device of retried) {
    await device.received(2);
    expect(device.payloads()).toMatchObject([{ matchId }, { matchId }]);
  }
  expect([...dead, moved, elsewhere].map(({ pushes }) => pushes.length)).toEqual([1, 1, 1, 0]);
  const { items } = await api("GET", "/v1/players/me/devices", player.token);
  expect(items.map(({ id }) => id).reverse()).toEqual([moved, ...retried].map(({ id }) => id));
});

test("an app that acknowledges gets no push, and a silent open socket does", async () => {
  const player = await newPlayer();
  const browser = await addDevice(player, "webpush");
  const url = `${server.url.replace("http", "ws")}/v1/players/me/events/socket`;
  const socket = new WebSocket(url, ["tiltyard.events", `bearer.${player.token}`]);
  onTestFinished(() => socket.terminate());
  const heard = [];
  socket.on("message", (data) => {
    const { items, next } = JSON.parse(data);
    heard.push(...items.map(({ matchId }) => matchId));
    if (heard.length === 1) socket.send(JSON.stringify({ type: "ack", next }));
  });
  await once(socket, "open");

  const acknowledged = await invite(player);
  await soon(() => expect(heard).toEqual([acknowledged]));
  const ignored = await invite(player);
  // A push for the first would have come before this one.
  await soon(() => expect(browser.payloads()).toMatchObject([{ matchId: ignored }]));
  expect(heard).toEqual([acknowledged, ignored]);
});

test("a new token secret makes a new VAPID key, and browsers must subscribe again", async () => {
  const data = temporaryFolder();
  async function start(secret) {
    const env = { TILTYARD_WEB_PUSH_CONTACT: CONTACT, TILTYARD_TOKEN_SECRET: secret.repeat(32) };
    const started = await startServer({ data, env });
    onTestFinished(() => started.stop());
    return { ...started, ...(await api("GET", "/v1/push", null, undefined, started)) };
  }
  const before = await start("a");
  const { id, refreshToken, token } = await newPlayer(before);
  const old = await addDevice({ token }, "webpush", [], before);
  await before.stop();

  const after = await start("b");
  const renewed = await addDevice(await api("POST", "/v1/tokens", null, { refreshToken }, after), "webpush", [], after);
  await invite({ id }, after);
  await renewed.received(1);
  expect(after.vapidPublicKey).not.toBe(before.vapidPublicKey);
  expect(vapidClaimsOf(renewed.pushes[0], after.vapidPublicKey).aud).toBe(origin);
  expect(old.pushes).toEqual([]);
});

test("a server with a damaged service account says so, and does not print it", async () => {
  const failure = await startServer({ env: { TILTYARD_FCM_SERVICE_ACCOUNT: account.json.slice(0, -9) } }).catch(String);
  expect(failure).toContain("TILTYARD_FCM_SERVICE_ACCOUNT is not JSON");
  expect(failure).not.toContain("PRIVATE KEY");
});
