import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { CHARGE, TestMatch } from "../support/match.ts";
import { call, checks, newKey, OPERATOR, ok, stopClock } from "../support/runtime.ts";

const nasty = fc.oneof(
  fc.jsonValue({ maxDepth: 2, stringUnit: "binary" }),
  fc.constantFrom(
    "",
    "__proto__",
    "constructor",
    "\ud800",
    "\0",
    "x".repeat(5000),
    -1,
    0,
    1.5,
    1e308,
    2 ** 53,
    [],
    {},
    null,
  ),
);
const inUrl = fc.oneof(
  fc.string({ minLength: 1, unit: "grapheme" }).map((text) => `x${encodeURIComponent(text)}`),
  fc.constantFrom("%", "%ff", "%00", "__proto__", "-1", "0", "1e99", "9".repeat(400), "f".repeat(64)),
);

/** A good body with one value, at any depth, replaced by something nasty. */
function spoiled(good) {
  if (typeof good !== "object" || good === null || Object.keys(good).length === 0) return nasty;
  const one = fc
    .constantFrom(...Object.keys(good))
    .chain((key) =>
      spoiled(good[key]).map((value) => Object.assign(Array.isArray(good) ? [...good] : { ...good }, { [key]: value })),
    );
  return fc.oneof({ arbitrary: nasty, weight: 1 }, { arbitrary: one, weight: 4 });
}

const routes = Object.entries(checks.document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ method, path, ...operation })),
);

test.each(routes)(
  "garbage sent to $method $path never gets a 5xx",
  async ({ method, path, description, requestBody }) => {
    const match = await TestMatch.start();
    const { id: keyId } = await newKey();
    const { key: apiKey } = await newKey();
    const { id: tournaments } = await ok("POST", "/v1/tournaments", apiKey, { name: "Cup", format: "swiss" });
    for (const { id } of Object.values(match.players))
      await ok("POST", `/v1/tournaments/${tournaments}/entrants`, apiKey, { player: id });
    const hook =
      path.startsWith("/v1/webhooks/") &&
      (await ok("POST", "/v1/webhooks", apiKey, { url: "https://receiver.example/" }));
    // No delivery leaves the test.
    vi.spyOn(globalThis, "fetch").mockImplementation(async () => new Response(null, { status: 204 }));
    const real = {
      keys: keyId,
      tournaments,
      entrants: match.players.b.id,
      pairings: "m1-1",
      webhooks: hook.id,
      ladders: "normalized",
      ratings: "normalized",
      matches: match.id,
      players: match.players.b.id,
      steps: 1,
      inputs: 1,
      rulesets: "classic",
    };
    const [, who] = /Who may call: (.*)\./.exec(description);
    const tokens = (hook ? "key" : who)
      .split(", ")
      .map((kind) => ({ key: apiKey, operator: OPERATOR })[kind] ?? match.players.a.token);
    const example = requestBody?.content["application/json"]?.schema.example;
    const segments = path.split("/").map((segment, i, all) => {
      if (!segment.startsWith("{")) return fc.constant(segment);
      return fc.oneof({ arbitrary: fc.constant(real[all[i - 1]] ?? "x"), weight: 3 }, { arbitrary: inUrl, weight: 1 });
    });
    const request = fc.record({
      token: fc.constantFrom(...tokens),
      path: fc.tuple(...segments).map((parts) => parts.join("/")),
      query: fc.option(fc.tuple(fc.constantFrom("wait", "after", "limit", "cursor"), inUrl), { freq: 2 }),
      key: fc.option(fc.string({ maxLength: 300 }), { freq: 2 }),
      body:
        method === "get"
          ? fc.constant(undefined)
          : fc.oneof({ arbitrary: spoiled(example).map(JSON.stringify), weight: 5 }, fc.uint8Array()),
    });
    await fc.assert(
      fc.asyncProperty(request, async ({ token, path, query, key, body }) => {
        const headers = key === null ? {} : { "idempotency-key": key };
        const reply = await call(method.toUpperCase(), query ? `${path}?${query.join("=")}` : path, token, body, {
          headers,
        });
        expect(reply.status, reply.text).toBeLessThan(500);
        // Spoiling a value can leave a good request, but random bytes cannot.
        if (requestBody && body instanceof Uint8Array && body.length > 2)
          expect(reply.status).toBeGreaterThanOrEqual(400);
      }),
      { numRuns: 20 },
    );
  },
);

test("garbage on the socket gets an error frame, and the match goes on", async () => {
  const clock = stopClock();
  const match = await TestMatch.start();
  const socket = await match.socket("a");
  const { version } = await match.view();
  const wrong = { id: 1, step: 1, seq: 1, token: "x", ...match.seal(1, "b", CHARGE) };
  const frames = fc
    .constantFrom("auth", "commitment", "move", "input")
    .chain((type) => spoiled({ type, ...wrong }).map(JSON.stringify));
  await fc.assert(
    fc.asyncProperty(fc.oneof({ arbitrary: frames, weight: 5 }, fc.string(), fc.uint8Array()), async (frame) => {
      clock.pass(0.1);
      socket.send(frame);
      expect((await socket.next()).problem.status).toBeLessThan(500);
    }),
    { numRuns: 200 },
  );
  expect((await match.view()).version).toBe(version);
  socket.send({ type: "commitment", id: "good", step: 1, ...match.seal(1, "a", CHARGE) });
  expect(await socket.next("ack")).toEqual({ type: "ack", id: "good" });
});
