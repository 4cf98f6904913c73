import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { LATEST_MIGRATION } from "../../src/store/migrations.ts";
import { TestMatch } from "../support/match.ts";
import { call, checks, ok, refused, withoutTable } from "../support/runtime.ts";

const under = (settings) => ["GET", "/v1/health", null, undefined, { settings }];

test.each(["TILTYARD_OPERATOR_KEY", "TILTYARD_TOKEN_SECRET", "TILTYARD_SIGNING_KEY"])(
  "without %s it refuses to serve, and says so",
  async (name) => {
    const { detail } = await refused(503, "unavailable", ...under({ [name]: undefined }));
    expect(detail.match(/TILTYARD_\w+ is missing/g)).toEqual([`${name} is missing`]);
    const weak = await refused(503, "unavailable", ...under({ [name]: "hunter2" }));
    expect(weak.detail).toContain(name);
    expect(weak.detail).not.toContain("hunter2");
  },
);

test("it is healthy only once the newest migration is applied", async () => {
  expect(LATEST_MIGRATION).toBe(env.MIGRATIONS.at(-1).name);
  expect(await ok("GET", "/v1/health")).toEqual({ status: "ok" });
  const { detail } = await withoutTable("d1_migrations", () => refused(503, "unavailable", "GET", "/v1/health"));
  expect(detail).toContain("migrations apply");
});

test("retired signing keys stay published", async () => {
  const settings = { RETIRED_SIGNING_KEYS: "ab".repeat(32) };
  const { items } = await ok("GET", "/v1/signing-keys", null, undefined, { settings });
  expect(items).toMatchObject([{ current: true }, { current: false, publicKey: "ab".repeat(32) }]);
});

test("a page on another origin may call it, and read its refusals", async () => {
  const headers = { origin: "https://app.test", "access-control-request-method": "PUT" };
  const preflight = await call("OPTIONS", "/v1/matches/x/steps/1/move", null, undefined, { headers });
  expect(preflight.headers.get("access-control-allow-headers")).toMatch(/authorization.*idempotency-key/);
  const refusal = await call("GET", "/v1/nowhere", null, undefined, { headers });
  expect([refusal.status, refusal.headers.get("access-control-allow-origin")]).toEqual([404, "*"]);
  expect(refusal.headers.get("access-control-expose-headers")).toContain("retry-after");
});

test("every example in the OpenAPI document fits its own schema", () => {
  const operations = Object.values(checks.document.paths).flatMap(Object.values);
  const contents = operations.flatMap(({ requestBody, responses }) => [requestBody, ...Object.values(responses)]);
  const media = contents.flatMap((each) => Object.values(each?.content ?? {}));
  const examples = media.flatMap(({ schema, example }) =>
    [example, schema.example].filter(Boolean).map((value) => [schema, value]),
  );
  expect(examples.length).toBeGreaterThan(15);
  for (const [schema, value] of examples) checks.fits(schema, value, "An example");
  for (const { requestBody, operationId } of operations) {
    if (requestBody)
      expect(
        requestBody.content["application/json"]?.schema.example ?? requestBody.content["text/csv"],
        operationId,
      ).toBeDefined();
  }
});

test("the check of replies notices a missing field, an undocumented one and a wrong type", () => {
  const { Result } = checks.document.components.schemas;
  checks.fits(Result, { winner: null, reason: "exhaustion" }, "A draw");
  for (const wrong of [{ winner: "a" }, { winner: "a", reason: "hits", salt: "" }, { winner: "e", reason: "hits" }]) {
    expect(() => checks.fits(Result, wrong, "A wrong result")).toThrow();
  }
});

test("the check of replies notices another game's state, an unknown game and an undocumented value", async () => {
  const { id } = await TestMatch.start();
  const view = await ok("GET", `/v1/matches/${id}`);
  const { MatchView } = checks.document.components.schemas;
  checks.fits(MatchView, view, "A view");
  for (const change of [{ game: "arena" }, { game: "chess" }, { game: undefined }, { status: "paused" }]) {
    expect(() => checks.fits(MatchView, JSON.parse(JSON.stringify({ ...view, ...change })), "A wrong view")).toThrow();
  }
});
