// A real local server, against a real issuer on loopback. Tokens are signed without jose, which checks them.
import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { startServer } from "../support/server.ts";

const KEYS = Object.fromEntries(
  ["old", "new"].map((kid) => [kid, generateKeyPairSync("rsa", { modulusLength: 2048 })]),
);
const publish = (kid) => (response) =>
  response.end(JSON.stringify({ keys: [{ ...KEYS[kid].publicKey.export({ format: "jwk" }), kid, alg: "RS256" }] }));

const FAULTS = {
  refuses: [(response) => response.writeHead(500).end(), "status 500"],
  disconnects: [(response) => response.destroy(), "could not be reached"],
  "sends junk": [(response) => response.end("<html>"), "JSON Web Key Set"],
  hangs: [() => {}, "within 5 seconds"],
  "stops midway": [(response) => response.write('{"keys":'), "within 5 seconds"],
};

/** Each test has an issuer of its own, at a path of the one listener. */
const issuers = Object.fromEntries(
  ["rotates", "is slow", ...Object.keys(FAULTS)].map((name) => [name, { answer: publish("old"), fetches: 0 }]),
);
const listener = createServer((request, response) => {
  const issuer = issuers[decodeURIComponent(request.url.slice(1))];
  issuer.fetches++;
  issuer.answer(response);
});

let server = null;
beforeAll(async () => {
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const setting = Object.keys(issuers).map((issuer) => ({
    issuer,
    audience: "app",
    jwksUrl: `http://127.0.0.1:${listener.address().port}/${encodeURIComponent(issuer)}`,
  }));
  server = await startServer({ env: { TILTYARD_SIGN_IN_ISSUERS: JSON.stringify(setting) } });
});
afterAll(async () => {
  await server?.stop();
  listener.close().closeAllConnections();
});

async function signIn(iss, kid, signal?) {
  const text = [
    { alg: "RS256", kid },
    { iss, aud: "app", sub: "ida", exp: Math.floor(Date.now() / 1000) + 600 },
  ]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  const idToken = `${text}.${sign("sha256", Buffer.from(text), KEYS[kid].privateKey).toString("base64url")}`;
  const body = JSON.stringify({ idToken });
  const response = await fetch(`${server.url}/v1/identities`, { method: "POST", body, signal });
  return { status: response.status, ...(await response.json()) };
}

test.concurrent("a rotation is followed, with one fetch for requests that come together", async () => {
  const { status, player } = await signIn("rotates", "old");
  expect(status).toBe(201);
  issuers.rotates.answer = (response) => setTimeout(publish("new"), 200, response);
  const replies = await Promise.all([1, 2, 3, 4].map(() => signIn("rotates", "new")));
  expect(replies).toMatchObject(Array(4).fill({ status: 200, player }));
  expect(issuers.rotates.fetches).toBe(2);
  expect(await signIn("rotates", "old")).toMatchObject({ status: 401, code: "unauthenticated" });
});

test.concurrent.each(Object.keys(FAULTS))("an issuer that %s gives 503, and its cached key works", async (name) => {
  const [answer, cause] = FAULTS[name];
  await signIn(name, "old");
  issuers[name].answer = answer;
  const [first, second, cached] = await Promise.all(["new", "new", "old"].map((kid) => signIn(name, kid)));
  const problem = { status: 503, code: "unavailable", detail: expect.stringContaining(cause) };
  expect([first, second, cached, await signIn(name, "old")]).toMatchObject([
    problem,
    problem,
    { status: 200 },
    { status: 200 },
  ]);
});

test.concurrent("an issuer that hung is asked again, even if the first client has left", async () => {
  const [issuer, leaving] = [issuers["is slow"], new AbortController()];
  issuer.answer = () => leaving.abort();
  await expect(signIn("is slow", "old", leaving.signal)).rejects.toThrow("aborted");
  issuer.answer = publish("old");
  await vi.waitFor(async () => expect((await signIn("is slow", "old")).status).toBe(201), {
    timeout: 30_000,
    interval: 500,
  });
});

test("a wrong setting stops the server from starting, and names the mistake", async () => {
  const env = { TILTYARD_SIGN_IN_ISSUERS: '[{"issuer": "https://id.test", "audience": "app"}]' };
  await expect(startServer({ env })).rejects.toThrow("SIGN_IN_ISSUERS entry 1: jwksUrl must be an https URL");
});
