import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { DEFERRAL_MS } from "../../src/durable/indexer/pacing.ts";
import { DEFAULT_REGION } from "../../src/rules/regions.ts";
import { ladderMatch, ratingAfter } from "../support/ladder.ts";
import { eventually, newPlayer, OPERATOR, ok, stopClock, withoutD1 } from "../support/runtime.ts";

const entry = (playerId, played) => ({
  playerId,
  version: played,
  listed: true,
  ratings: { geared: { rating: 1500 + played, deviation: 60, volatility: 0.06, played, playedAt: 0 } },
});
const playedBy = (playerId) =>
  env.DB.prepare("SELECT played FROM ratings WHERE player_id = ?").bind(playerId).first("played");
const alarmOf = (stub) => runInDurableObject(stub, (_, { storage }) => storage.getAlarm());
const backlogOf = (stub) => runInDurableObject(stub, ({ backlog }) => backlog.oldest().entries);

test("deferred ratings wait, and then only each player's newest is written", async () => {
  const clock = stopClock();
  const indexer = env.INDEXERS.getByName("deferring");
  await Promise.all([indexer.writeLater([entry("x", 3)]), indexer.writeLater([entry("x", 2), entry("y", 1)])]);
  await runDurableObjectAlarm(indexer);
  expect(await playedBy("x")).toBe(null);
  expect((await alarmOf(indexer)) - Date.now()).toBeGreaterThanOrEqual(DEFERRAL_MS.least);
  expect(await backlogOf(indexer)).toEqual([entry("x", 3), entry("y", 1)]);

  clock.pass(DEFERRAL_MS.most / 1000);
  const batches = vi.spyOn(Object.getPrototypeOf(env.DB), "batch");
  await runDurableObjectAlarm(indexer);
  expect([await playedBy("x"), await playedBy("y"), batches.mock.calls.length]).toEqual([3, 1, 1]);
  expect(await backlogOf(indexer)).toEqual([]);

  // The alarm that guarded that write does not hurry the next entry.
  await indexer.writeLater([entry("x", 4)]);
  clock.pass(10);
  await runDurableObjectAlarm(indexer);
  expect(await playedBy("x")).toBe(3);
});

test("deferred ratings survive a restart and a failure of D1", async () => {
  const clock = stopClock();
  const indexer = () => env.INDEXERS.getByName("restarting");
  await indexer().writeLater(Array.from({ length: 1000 }, (_, i) => entry(`z${i}`, 1)));
  await abortAllDurableObjects();
  await withoutD1(() => runDurableObjectAlarm(indexer()));
  expect(await playedBy("z999")).toBe(null);
  clock.pass(2);
  await runDurableObjectAlarm(indexer());
  expect([await playedBy("z0"), await playedBy("z999")]).toEqual([1, 1]);
});

test("once the indexers have split, a match's ratings are deferred but a ban is not", async () => {
  const clock = stopClock();
  const shards = [0, 1].map((shard) => env.INDEXERS.getByName(`${DEFAULT_REGION}/${shard}`));
  const [winner, loser] = [await newPlayer(), await newPlayer()];
  // The first call is told to split, and every later one to stay.
  const advice = [1];
  for (const shard of shards)
    await runInDurableObject(
      shard,
      ({ load }) => void vi.spyOn(load, "count").mockImplementation(() => advice.pop() ?? 0),
    );
  const match = await ladderMatch(winner, loser);
  await runInDurableObject(match.stub, ({ runner }) => runner.outbox.idle());
  await match.lose(loser);
  await eventually(async () => expect((await Promise.all(shards.map(backlogOf))).flat()).toHaveLength(2));
  expect((await ok("GET", "/v1/players/me", winner.token)).ratings.normalized.played).toBe(1);
  expect(await playedBy(winner.id)).toBe(null);

  await ok("PUT", `/v1/players/${loser.id}/ban`, OPERATOR);
  await eventually(async () => expect(await playedBy(loser.id)).toBe(1));
  clock.pass(DEFERRAL_MS.most / 1000);
  for (const shard of shards) await runDurableObjectAlarm(shard);
  await ratingAfter(1, winner);
  expect((await ok("GET", "/v1/ladders/normalized")).items.map(({ player }) => player.id)).toEqual([winner.id]);
});
