import { env } from "cloudflare:workers";
import { describe, expect, test, vi } from "vitest";
import { MatchActor } from "../../dist/worker/index.js";
import { LIMITS } from "../../src/api/limits.ts";
import { networkOf } from "../../src/worker/http/rate-limits.ts";
import { CHARGE, TestMatch } from "../support/match.ts";
import { call, DUELIST, newPlayer, ok, refused, renew, stopClock } from "../support/runtime.ts";

const from = (address) => ({ headers: { "cf-connecting-ip": address } });
const create = (player, body = {}, ...rest) => [
  "POST",
  "/v1/matches",
  player.token,
  { loadout: DUELIST, ...body },
  ...rest,
];

/** Uses up a limiter's allowance, which the platform counts in fixed windows. */
async function exhaust(limiter, key) {
  for (let sent = 0; sent < 5000; sent++) if (!(await limiter.limit({ key })).success) return;
  throw new Error("The limiter never refused");
}

/** Tries again if the window happened to end in between. */
const inOneWindow = { retry: 2 };

describe("rates", () => {
  test("a flooded address is refused, but a seat there still moves and refreshes", inOneWindow, async () => {
    const match = await TestMatch.start();
    await exhaust(env.RATE_ADDRESS, "crowded");
    const reply = await call("GET", match.path, null, undefined, from("crowded"));
    expect([reply.status, reply.body.code, reply.headers.get("retry-after")]).toEqual([429, "rate_limited", "10"]);
    await refused(429, "rate_limited", "GET", match.path, "guess", undefined, from("crowded"));
    await ok(...match.put(1, "a", "commitment", match.seal(1, "a", CHARGE)), from("crowded"));
    await ok("POST", "/v1/tokens", null, { refreshToken: match.players.a.refreshToken }, from("crowded"));
    await ok("GET", match.path, null, undefined, { ...from("crowded"), settings: { RATE_LIMITS: "off" } });
  });

  test("a player is limited alone, from any address", inOneWindow, async () => {
    const match = await TestMatch.start();
    await exhaust(env.RATE_PLAYER, `${match.players.a.id}:0`);
    await refused(429, "rate_limited", "GET", match.path, match.players.a.token);
    await match.escrow(1, "b", CHARGE);
  });

  test("sign-ups have a tighter limit", inOneWindow, async () => {
    await exhaust(env.RATE_SIGN_UP, "busy");
    await refused(429, "rate_limited", "POST", "/v1/players", null, { name: "Rider" }, from("busy"));
    await ok("GET", "/v1/health", null, undefined, from("busy"));
  });

  test("a local server does not believe a client's own address header", inOneWindow, async () => {
    await exhaust(env.RATE_ADDRESS, "local");
    await refused(429, "rate_limited", "GET", "/v1/health", null, undefined, {
      ...from("invented"),
      settings: { LOCAL: "on" },
    });
  });

  test.each([
    ["192.0.2.1", "192.0.2.1"],
    ["2001:db8:1:2:3:4:5:6", "2001:db8:1:2"],
    ["2001:db8::1", "2001:db8:0:0"],
    ["2001::2:3:4:5:6", "2001:0:0:2"],
  ])("%s is counted as %s", (address, network) => {
    expect(networkOf(address)).toBe(network);
  });

  test("a match sheds spectators' reads, and never a seat's", async () => {
    stopClock();
    const match = await TestMatch.start();
    await Promise.all(Array.from({ length: LIMITS.spectatorReadsPerSecond }, () => match.stub.view(null)));
    await refused(429, "rate_limited", "GET", match.path);
    expect((await match.view("a")).you).toBe("a");
  });
});

describe("quotas", () => {
  test("unfinished matches are bounded, a repeat is not refused, and finishing one frees a place", async () => {
    const player = await newPlayer();
    const key = { headers: { "idempotency-key": "over" } };
    const over = await ok(...create(player, {}, key));
    await ok("POST", `/v1/matches/${over.id}/resign`, player.token);
    const made = await Promise.all(Array.from({ length: LIMITS.unfinishedMatches + 2 }, () => call(...create(player))));
    expect(made.filter(({ status }) => status === 201)).toHaveLength(LIMITS.unfinishedMatches);
    await refused(429, "quota_exceeded", ...create(player));
    const challenge = await ok(...create(await newPlayer()));
    const join = ["POST", `/v1/matches/${challenge.id}/join`, player.token, { loadout: DUELIST }];
    await refused(429, "quota_exceeded", ...join);
    expect((await ok(...create(player, {}, key))).id).toBe(over.id);
    await ok("POST", `/v1/matches/${made.find(({ status }) => status === 201).body.id}/resign`, player.token);
    expect((await ok(...join)).status).toBe("active");
  });

  test("an opponent who does not exist is reported before the caller's full quota", async () => {
    const player = await newPlayer();
    for (let i = 0; i < LIMITS.unfinishedMatches; i++) await ok(...create(player));
    await refused(404, "not_found", ...create(player, { opponent: { player: "ab".repeat(16) } }));
  });

  test("a flood of requests over the quota does not wake every match each time", async () => {
    stopClock();
    const player = await newPlayer();
    for (let i = 0; i < LIMITS.unfinishedMatches; i++) await ok(...create(player));
    const views = vi.spyOn(MatchActor.prototype, "view");
    for (let i = 0; i < 10; i++) await refused(429, "quota_exceeded", ...create(player));
    expect(views).toHaveBeenCalledTimes(2 * LIMITS.unfinishedMatches);
  });

  test("invitations use none of the invited player's own quota, and places never taken are given back", async () => {
    const clock = stopClock();
    const [host, guest] = [await newPlayer(), await newPlayer()];
    const actor = env.PLAYERS.getByName(guest.id);
    for (let i = 0; i < LIMITS.invitations; i++)
      await actor.enter({ matchId: env.MATCHES.newUniqueId().toString(), region: "weur", role: "invited" });
    await refused(429, "quota_exceeded", ...create(host, { opponent: { player: guest.id } }));
    expect(await env.PLAYERS.getByName(host.id).matches()).toEqual([]);
    await ok(...create(guest));
    clock.pass(61);
    await renew(host);
    await ok(...create(host, { opponent: { player: guest.id } }));
  });
});

describe("bodies", () => {
  const padded = (bytes) => `{"name":"Rider"}`.padEnd(bytes);

  test("64 KiB is taken and one byte more is not, with or without a length", async () => {
    await ok("POST", "/v1/players", null, padded(LIMITS.bodyBytes));
    await refused(413, "too_large", "POST", "/v1/players", null, padded(LIMITS.bodyBytes + 1));
    await refused(413, "too_large", "POST", "/v1/players", null, new Blob([padded(200_000)]).stream());
  });

  test("a loadout nested too deep to hand to the match is refused", async () => {
    const { id } = await ok(...create(await newPlayer()));
    const body = `{"loadout":${"[".repeat(30_000)}${"]".repeat(30_000)}}`;
    const { detail } = await refused(
      422,
      "invalid_request",
      "POST",
      `/v1/matches/${id}/join`,
      (await newPlayer()).token,
      body,
    );
    expect(detail).toContain("deep");
  });

  test("what is not JSON is named", async () => {
    for (const body of ['{"name":', "name=Rider", new Uint8Array([0x22, 0xff, 0x22])]) {
      await refused(400, "malformed_json", "POST", "/v1/players", null, body);
    }
    for (const body of [undefined, "null", "[".repeat(20_000) + "]".repeat(20_000)]) {
      await refused(422, "invalid_request", "POST", "/v1/players", null, body);
    }
  });
});

test("a failure has one line in the log, under the reply's request id, with no credential", async () => {
  const { token, id } = await newPlayer();
  const lines = vi.spyOn(console, "warn").mockImplementation(() => {});
  await ok("GET", "/v1/players/me", token);
  const { body, headers } = await call("GET", "/v1/matches/none", token);
  expect(headers.get("x-request-id")).toBe(body.requestId);
  expect(lines.mock.calls.map(([line]) => JSON.parse(line))).toEqual([
    {
      level: "warn",
      event: "request",
      requestId: body.requestId,
      method: "GET",
      path: "/v1/matches/none",
      status: 404,
      code: "not_found",
      player: id,
    },
  ]);
});
