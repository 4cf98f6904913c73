import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { checks, newKey, newPlayer, OPERATOR, ok, refused } from "../support/runtime.ts";
import { TestTournament } from "../support/tournament.ts";

const signOut = ({ token, refreshToken }, key) => [
  "POST",
  "/v1/players/me/sign-out",
  token,
  { refreshToken },
  { headers: { "idempotency-key": key } },
];

test.each([
  "1",
  "sign-out",
  "sign-out-everywhere-on-my-phone",
  "0".repeat(32),
  "00000000-0000-4000-8000-000000000000",
  "1798213456789",
])("signing out refuses the guessable key %s, and revokes nothing", async (key) => {
  const player = await newPlayer();
  expect((await refused(422, "invalid_request", ...signOut(player, key))).errors[0].path).toBe("Idempotency-Key");
  await ok("POST", "/v1/tokens", null, { refreshToken: player.refreshToken });
});

test.each([
  ["a UUID", crypto.randomUUID().toUpperCase()],
  ["hex", randomBytes(16).toString("hex")],
  ["base64", "q3Zp/0vXk8Lr+Yw2Tn5bJA=="],
])("signing out takes a random key in %s", async (_, key) => {
  const player = await newPlayer();
  expect((await ok(...signOut(player, key))).refreshToken).not.toBe(player.refreshToken);
});

test("a dry run that the route does not have is refused, and starts nothing", async () => {
  const cup = await TestTournament.open(2);
  const { errors } = await refused(422, "invalid_request", "POST", `${cup.path}/start`, cup.key, { dryRun: true });
  expect(errors).toEqual([{ path: "dryRun", message: "This route takes no fields" }]);
  await refused(400, "malformed_json", "POST", `${cup.path}/start`, cup.key, "dryRun=true");
  expect((await cup.view()).status).toBe("registering");
});

test.each(["", " \n", "{}", "null", '""'])("a route without fields still takes the empty body %j", async (body) => {
  const { id } = await newPlayer();
  await ok("PUT", `/v1/players/${id}/ban?unknown=accepted`, OPERATOR, body);
});

const withoutBody = Object.entries(checks.document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).flatMap(([method, { requestBody, description }]) =>
    method === "get" || requestBody ? [] : [{ method: method.toUpperCase(), path, description }],
  ),
);

test.each(withoutBody)("$method $path refuses a field", async ({ method, path, description }) => {
  const [, who] = /Who may call: (\w+)/.exec(description);
  const token = who === "operator" ? OPERATOR : who === "key" ? (await newKey()).key : (await newPlayer()).token;
  const { errors } = await refused(422, "invalid_request", method, path.replaceAll(/{\w+}/g, "x"), token, { until: 1 });
  expect(errors[0].path).toBe("until");
});
