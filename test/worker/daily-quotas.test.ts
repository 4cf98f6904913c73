import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { DAILY_QUOTAS } from "../../src/api/limits.ts";
import { USES_PER_WRITE } from "../../src/durable/player/daily-quotas.ts";
import { DAY_MS } from "../../src/platform/time.ts";
import { TestMatch } from "../support/match.ts";
import { call, DUELIST, newKey, newPlayer, ok, refused, renew, stopClock } from "../support/runtime.ts";

const SIMULATION = { loadouts: { a: DUELIST, b: DUELIST } };
const HOOK = { url: "https://receiver.example/hook" };
const UNKNOWN = "0".repeat(64);

const inPlayer = ({ id }, act) => runInDurableObject(env.PLAYERS.getByName(id), act);
const countOf = (player, quota) => inPlayer(player, ({ data }) => data.dailyUse.counts[quota] ?? 0);

async function playerWith(left, quota) {
  const player = await newPlayer();
  await ok("GET", "/v1/players/me", player.token);
  const dailyUse = { day: Math.floor(Date.now() / DAY_MS), counts: { [quota]: DAILY_QUOTAS[quota].limit - left } };
  await inPlayer(player, ({ storage }) => storage.write({ dailyUse }));
  return player;
}

async function expectUsedUp(quota, ...request) {
  const { detail, retryAfter } = await refused(429, "quota_exceeded", ...request);
  expect(detail).toContain(`${DAILY_QUOTAS[quota].name}. The count starts again at midnight UTC.`);
  expect(retryAfter).toBe(Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / 1000));
  return retryAfter;
}

/** By operation: the quota, and a valid request. */
const COUNTED = {
  createMatch: ["challenges", "POST", "/v1/matches", { loadout: DUELIST }],
  createTicket: ["tickets", "POST", "/v1/tickets", { ladder: "normalized", loadout: DUELIST }],
  simulate: ["simulations", "POST", "/v1/simulations", SIMULATION],
  changeProfile: ["accountChanges", "PATCH", "/v1/players/me", { name: "Ida" }],
  blockPlayer: ["accountChanges", "PUT", `/v1/players/me/blocks/${"0".repeat(32)}`],
  signInWithIdentity: ["accountChanges", "POST", "/v1/identities", { idToken: "a.b.c" }],
  exportAccount: ["accountReports", "GET", "/v1/players/me/export"],
  getPredictability: ["accountReports", "GET", "/v1/players/me/predictability"],
  enterTournament: ["tournamentEntries", "POST", `/v1/tournaments/${UNKNOWN}/entrants`, {}],
  createWebhook: ["webhookChanges", "POST", "/v1/webhooks", HOOK],
  changeWebhook: ["webhookChanges", "PATCH", `/v1/webhooks/${UNKNOWN}`, HOOK],
  rotateWebhookSecret: ["webhookChanges", "POST", `/v1/webhooks/${UNKNOWN}/rotate`, {}],
  testWebhook: ["webhookChanges", "POST", `/v1/webhooks/${UNKNOWN}/test`],
  replayDelivery: ["webhookChanges", "POST", `/v1/webhooks/${UNKNOWN}/deliveries/msg_0/replay`],
};

test.each(Object.entries(COUNTED))("%s is refused once its quota is used up, until midnight", async (_, row) => {
  const [quota, method, path, body] = row;
  const clock = stopClock();
  const player = await playerWith(1, quota);
  const first = await call(method, path, player.token, body);
  expect(first.status).not.toBe(429);
  if (quota === "tickets") await ok("DELETE", `/v1/tickets/${first.body.id}`, player.token);
  clock.pass(await expectUsedUp(quota, method, path, player.token, body));
  await renew(player);
  expect((await call(method, path, player.token, body)).status).toBe(first.status);
});

test("a rematch counts for the player who offers it, and anyone can still join or accept", async () => {
  stopClock();
  const [a, b] = [await playerWith(1, "challenges"), await playerWith(1, "challenges")];
  const match = await TestMatch.start({ players: { a, b } });
  await match.resign("a");
  await expectUsedUp("challenges", "POST", `${match.path}/rematch`, a.token);
  await ok("POST", `${match.path}/rematch`, b.token);
  expect((await ok("POST", `${match.path}/rematch`, a.token)).status).toBe("active");
  await expectUsedUp("challenges", "POST", "/v1/matches", b.token, { loadout: DUELIST });
  await ok("POST", "/v1/matches", b.token, { loadout: DUELIST, opponent: { bot: "novice" } });
  await ok("POST", "/v1/matches", (await newKey()).key, { players: [a.id, b.id] });
});

test("a repeated or refused challenge is not counted", async () => {
  stopClock();
  const player = await newPlayer();
  const headers = { "idempotency-key": "once" };
  for (const _ of [1, 2]) await ok("POST", "/v1/matches", player.token, { loadout: DUELIST }, { headers });
  const toNobody = { loadout: DUELIST, opponent: { player: "0".repeat(32) } };
  await refused(404, "not_found", "POST", "/v1/matches", player.token, toNobody);
  expect(await countOf(player, "challenges")).toBe(1);
});

test("simulations are counted exactly, with one write for every ten, which survives a restart", async () => {
  stopClock();
  const player = await playerWith(3 * USES_PER_WRITE, "simulations");
  const request = ["POST", "/v1/simulations", player.token, SIMULATION];
  const writes = await inPlayer(player, ({ storage }) => [vi.spyOn(storage, "write")]);
  for (let i = 0; i < 3 * USES_PER_WRITE; i++) await ok(...request);
  await expectUsedUp("simulations", ...request);
  expect(writes[0]).toHaveBeenCalledTimes(3);
  await abortAllDurableObjects();
  await expectUsedUp("simulations", ...request);
  await ok(...request, { settings: { RATE_LIMITS: "off" } });
});

test("the first release's count of bot matches is kept", async () => {
  stopClock();
  const player = await playerWith(1, "botMatches");
  const practice = { day: Math.floor(Date.now() / DAY_MS), matches: 7 };
  await inPlayer(player, ({ storage }) => storage.write({ dailyUse: undefined, practice }));
  await abortAllDurableObjects();
  expect(await countOf(player, "botMatches")).toBe(7);
});
