import { expect, test } from "vitest";
import { fcmUrls, whyEndpointIsRefused } from "../../src/platform/push/addresses.ts";
import { CONTACT, newServiceAccount } from "../support/push.ts";
import { newPlayer, ok, refused } from "../support/runtime.ts";

const { file, json } = newServiceAccount();
const configWith = (settings) => ["GET", "/v1/push", null, undefined, { settings }];

test.each([
  "https://fcm.googleapis.com/fcm/send/abc",
  "https://FCM.googleapis.com:443/wp/abc",
  "https://updates.push.services.mozilla.com/wpush/v2/abc",
  "https://web.push.apple.com/abc",
  "https://wns2-par02p.notify.windows.com/w/?token=abc",
])("%s is a push service", (endpoint) => {
  expect(whyEndpointIsRefused(endpoint, false)).toBeNull();
});

test.each([
  ["fcm.googleapis.com/abc", "Not a URL"],
  ["http://fcm.googleapis.com/abc", "https"],
  ["https://fcm.googleapis.com:8443/abc", "port"],
  ["https://me:word@fcm.googleapis.com/abc", "name or password"],
  ["https://fcm.googleapis.com@other.test/", "name or password"],
  ["https://fcm.googleapis.com.other.test/", "known push service"],
  ["https://otherpush.apple.com/", "known push service"],
  ["https://storage.googleapis.com/", "known push service"],
  ["https://other.test/fcm.googleapis.com", "known push service"],
  ["https://other.test\\.push.apple.com/", "known push service"],
  ["https://192.0.2.1/", "known push service"],
  ["https://localhost.other.test/", "known push service"],
  ["ftp://127.0.0.1/", "https"],
])("%s is refused, even by a local server", (endpoint, cause) => {
  for (const isLocal of [false, true]) expect(whyEndpointIsRefused(endpoint, isLocal)).toContain(cause);
});

test("only a local server uses loopback addresses", () => {
  for (const endpoint of ["http://127.0.0.1:3000/push", "https://localhost/push"]) {
    expect(whyEndpointIsRefused(endpoint, true)).toBeNull();
    expect(whyEndpointIsRefused(endpoint, false)).not.toBeNull();
  }
  const account = { project_id: "studio", token_uri: "http://127.0.0.1:3000/token" };
  expect(fcmUrls(account, true).send).toBe("http://127.0.0.1:3000/v1/projects/studio/messages:send");
  expect(fcmUrls(account, false)).toEqual({
    token: "https://oauth2.googleapis.com/token",
    send: "https://fcm.googleapis.com/v1/projects/studio/messages:send",
  });
});

test("push is off by default, and a registration is told which setting is missing", async () => {
  expect(await ok("GET", "/v1/push")).toEqual({ kinds: [], vapidPublicKey: null });
  const put = ["PUT", "/v1/players/me/devices/phone", (await newPlayer()).token, { kind: "fcm", token: "abc" }];
  expect((await refused(422, "invalid_request", ...put)).detail).toContain("TILTYARD_FCM_SERVICE_ACCOUNT");
});

test("each setting turns on its own kind", async () => {
  const savedOnWindows = `\ufeff${json.replaceAll("\n", "\r\n")}\r\n`;
  const fcm = await ok(...configWith({ TILTYARD_FCM_SERVICE_ACCOUNT: savedOnWindows }));
  expect(fcm).toEqual({ kinds: ["fcm"], vapidPublicKey: null });
  const webPush = await ok(...configWith({ WEB_PUSH_CONTACT: CONTACT }));
  expect(webPush).toEqual({ kinds: ["webpush"], vapidPublicKey: expect.stringMatching(/^B[\w-]{86}$/) });
});

test.each([
  ["is not JSON", json.slice(0, -40)],
  ["must be the whole JSON key file", "[]"],
  ["has no project_id", JSON.stringify({ project_info: {} })],
  ["has no client_email", JSON.stringify({ ...file, client_email: "" })],
  ["has a private_key that is not", JSON.stringify({ ...file, private_key: file.private_key.slice(0, 900) })],
  ["has a token_uri that is not", JSON.stringify({ ...file, token_uri: "https://other.test/token" })],
])("a service account that %s is named, and not quoted", async (cause, text) => {
  const { detail } = await refused(503, "unavailable", ...configWith({ TILTYARD_FCM_SERVICE_ACCOUNT: text }));
  expect(detail).toContain(`TILTYARD_FCM_SERVICE_ACCOUNT ${cause}`);
  expect(detail).not.toMatch(/[\w+/]{40}|studio/);
});

test("a contact without mailto: is named", async () => {
  const { detail } = await refused(503, "unavailable", ...configWith({ WEB_PUSH_CONTACT: "operator@example.com" }));
  expect(detail).toContain("WEB_PUSH_CONTACT must be empty, mailto:");
});
