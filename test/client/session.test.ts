import { expect, test, vi } from "vitest";
import { memoryStore } from "../../src/client/index.ts";
import { clientHarness, DUELIST, dropReply, once, silence, WALK } from "./harness.ts";

const { device, rider, duel } = clientHarness();

const paths = ({ sent }) => sent.map(({ path }) => path);

/** Moves the device's clock, and not the server's. A token lasts fifteen minutes. */
function minutesPass(minutes) {
  const { now } = Date;
  vi.spyOn(Date, "now").mockImplementation(() => now() + minutes * 60_000);
}

test("a sign-up whose reply is lost gives the player that was made", async () => {
  const phone = device();
  let lost = null;
  phone.tap = once("/players", async (_, send) => {
    lost = await (await send()).json();
    throw new TypeError("fetch failed");
  });
  const player = await phone.client.signUp({ name: "Bradamante" });
  expect(paths(phone)).toEqual(["/v1/players", "/v1/players"]);
  expect([player.id, (await phone.client.me()).id]).toEqual([lost.player.id, lost.player.id]);
});

test("a refresh whose reply is lost keeps the same player", async () => {
  const phone = await rider();
  minutesPass(16);
  phone.tap = once("/tokens", dropReply);
  expect((await phone.client.me()).id).toBe(phone.profile.id);
  expect(paths(phone).slice(1)).toEqual(["/v1/tokens", "/v1/tokens", "/v1/players/me"]);
});

test("a challenge whose reply is lost makes one match", async () => {
  const phone = await rider();
  phone.tap = once("/matches", dropReply);
  const { id } = await phone.client.createMatch({ loadout: DUELIST });
  expect((await phone.client.me()).matches).toMatchObject([{ id }]);
});

test("a second tab uses the first one's sign-in, and a renewal in an old tab never undoes a newer one", async () => {
  const store = memoryStore();
  const tab = () => device({ store }).client;
  const [old, early] = [tab(), tab()];
  expect(await early.isSignedIn()).toBe(false);
  const guest = await old.signUp({ name: "Guest" });
  expect((await early.me()).id).toBe(guest.id);

  const entrant = await tab().signUp({ name: "Entrant" });
  minutesPass(16);
  expect((await old.me()).id).toBe(guest.id);
  expect((await tab().me()).id).toBe(entrant.id);
});

test("a young token is used as it is", async () => {
  const phone = await rider();
  minutesPass(9);
  await phone.client.me();
  expect(paths(phone)).not.toContain("/v1/tokens");
});

test("an ageing token is renewed early and once, and no request waits for that", async () => {
  const phone = await rider();
  const saving = vi.spyOn(phone.store, "setItem");
  let release = null;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  phone.tap = once("/tokens", (_, send) => held.then(send));
  minutesPass(11);
  await Promise.all([phone.client.me(), phone.client.me()]);
  expect(saving).not.toHaveBeenCalled();
  release();
  await vi.waitFor(() => expect(saving).toHaveBeenCalled(), { timeout: 20_000 });
  await phone.client.me();
  expect(paths(phone).filter((path) => path === "/v1/tokens")).toHaveLength(1);
});

test("a token that the server refuses is renewed, and the request repeated", async () => {
  const phone = await rider();
  phone.tap = once("/me", ({ headers }, send) => {
    headers.authorization = "Bearer stale";
    return send();
  });
  expect((await phone.client.me()).id).toBe(phone.profile.id);
  expect(paths(phone).slice(1)).toEqual(["/v1/players/me", "/v1/tokens", "/v1/players/me"]);
});

test("a signal ends a move that is waiting for a new token", async () => {
  const { a } = await duel({ clients: { a: { timeoutMs: 1000, retryForMs: 0 } } });
  minutesPass(16);
  const closing = new AbortController();
  a.tap = (request) => {
    queueMicrotask(() => closing.abort(new Error("closed")));
    return silence(request);
  };
  await expect(a.match.play(WALK, { signal: closing.signal })).rejects.toThrow("closed");
  expect(paths(a)).toEqual(["/v1/tokens"]);
});

test("players with their own prefixes share a store", async () => {
  const store = memoryStore();
  const [first] = [await rider({ store, storePrefix: "one" }), await rider({ store, storePrefix: "two" })];
  expect((await device({ store, storePrefix: "one" }).client.me()).id).toBe(first.profile.id);
  expect(await device({ store }).client.isSignedIn()).toBe(false);
});

test("signing out forgets the sign-in on this device, and leaves it valid elsewhere", async () => {
  const phone = await rider();
  const refreshToken = await phone.client.refreshToken();
  const { id } = await phone.client.me();
  await phone.client.signOut();
  expect([await phone.client.isSignedIn(), await device({ store: phone.store }).client.isSignedIn()]).toEqual([
    false,
    false,
  ]);
  expect((await device().client.signIn(refreshToken)).id).toBe(id);
});

test("a refusal carries the server's problem, and is not retried", async () => {
  const phone = device();
  await expect(phone.client.signUp({ name: "" })).rejects.toMatchObject({
    name: "TiltyardError",
    code: "invalid_request",
    problem: { status: 422, errors: [{ path: "name" }] },
  });
  expect(phone.sent).toHaveLength(1);
});

test.each([
  ["a gateway's error", () => new Response("Bad gateway", { status: 502 })],
  ["a captive portal's page", () => new Response("<html>Sign in to the Wi-Fi</html>")],
])("%s is retried", async (_, page) => {
  const phone = device();
  phone.tap = once("/classic", page);
  expect((await phone.client.ruleset("classic")).id).toBe("classic");
  expect(phone.sent).toHaveLength(2);
});

test("a server that never answers is reported as unreachable", async () => {
  const phone = device({ timeoutMs: 20, retryForMs: 300 });
  phone.tap = silence;
  await expect(phone.client.rulesets()).rejects.toMatchObject({ code: "unreachable" });
});

test.each([
  [401, "<p>Sign in first</p>", "gateway_refused"],
  [403, '{"code":"forbidden","message":"Blocked"}', "gateway_refused"],
  [413, "Too large", "gateway_refused"],
  [404, "<p>No such page</p>", "not_found"],
])("a gateway's own %i is reported with its status", async (status, page, code) => {
  const phone = await rider();
  phone.tap = once("/me", () => new Response(page, { status }));
  await expect(phone.client.me()).rejects.toMatchObject({
    code,
    message: expect.stringContaining(`answered ${status}`),
  });
});
