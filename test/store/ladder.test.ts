import { env } from "cloudflare:workers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { writeIndex } from "../../src/store/player-index.ts";
import { ok } from "../support/runtime.ts";

const FIELD = 40;

async function wholeLadder(query) {
  const rungs = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await ok("GET", `/v1/ladders/rare?limit=7&${query}${cursor && `&cursor=${cursor}`}`);
    rungs.push(...page.items);
    cursor = page.next;
  }
  return rungs;
}

function entryOf({ player, rating, deviation, status }, version, bracket = "rare") {
  const playerId = `p${player}`;
  const account = { id: playerId, name: "Rider", cosmetics: {}, epoch: 0, createdAt: 0, signIns: [`hash ${version}`] };
  return {
    playerId,
    version,
    listed: status === "in",
    ratings: { [bracket]: { rating, deviation, volatility: 0.06, played: 9, playedAt: 0 } },
    account: {
      ...account,
      bannedBy: status === "banned" ? "operator" : null,
      deleted: status === "deleted" || undefined,
    },
  };
}

test("whatever order entries come in, and however often, pages and ranks agree with each player's latest", async () => {
  const change = fc.record({
    player: fc.nat(FIELD - 1),
    rating: fc.constantFrom(-3.2, 0, 1279.6, 1280.4, 1500, 1500, 1500.3, 1900),
    deviation: fc.constantFrom(60, 111, 300),
    status: fc.constantFrom("in", "in", "in", "in", "banned", "deleted"),
  });
  const entries = fc.sample(change, 200).map((each, i) => entryOf(each, i + 1));
  const twice = [...entries, ...entries];
  const [shuffled] = fc.sample(fc.shuffledSubarray(twice, { minLength: twice.length }), 1);
  for (let size = 1; shuffled.length > 0; size++) await writeIndex(env.DB, shuffled.splice(0, size));

  const latest = [...new Map(entries.map((entry) => [entry.playerId, entry])).values()];
  const listed = latest
    .filter((entry) => entry.listed)
    .map(({ playerId: id, ratings }) => ({ id, ...ratings.rare }))
    .sort((x, y) => y.rating - x.rating || (x.id < y.id ? 1 : -1));
  const ranked = (rows) =>
    rows.map(({ id, rating }) => [1 + rows.filter((row) => Math.round(row.rating) > Math.round(rating)).length, id]);
  const brief = (rungs) => rungs.map(({ rank, player }) => [rank, player.id]);
  const expected = ranked(listed);
  expect(expected.length).toBeLessThan(latest.length);
  expect(new Set(expected.map(([rank]) => rank)).size).toBeLessThan(expected.length);
  expect(brief(await wholeLadder(""))).toEqual(expected);
  expect(brief(await wholeLadder("provisional=false"))).toEqual(
    ranked(listed.filter(({ deviation }) => deviation <= 110)),
  );
  for (const [i, [, id]] of expected.entries()) {
    const { above, below, ...own } = await ok("GET", `/v1/ladders/rare/players/${id}?neighbours=2`);
    expect(brief([...above, own, ...below])).toEqual(expected.slice(Math.max(0, i - 2), i + 3));
    expect(own.players).toBe(expected.length);
  }
  const signIns = await env.DB.prepare("SELECT player_id, token_hash FROM sign_ins").raw();
  expect(signIns.sort()).toEqual(latest.map(({ playerId, version }) => [playerId, `hash ${version}`]).sort());
});

test("a rating reaches D1 as the very same number", async () => {
  const ratings = fc.sample(fc.noBias(fc.integer()), 800).map((n) => 1500 + (n / 2 ** 31) * Math.PI * 400);
  const entries = ratings.map((rating, i) =>
    entryOf({ player: `x${i}`, rating, deviation: rating / 7, status: "in" }, i + 1, "epic"),
  );
  await writeIndex(env.DB, entries);
  const stored = await env.DB.prepare(
    "SELECT rating, deviation, volatility FROM ratings WHERE bracket = 'epic' ORDER BY version",
  ).raw();
  expect(stored).toEqual(ratings.map((rating) => [rating, rating / 7, 0.06]));
});

test("a rating that the previous release changes during an upgrade does not corrupt the counts", async () => {
  const entry = (rating, version) => entryOf({ player: "old", rating, deviation: 60, status: "in" }, version, "giga");
  await writeIndex(env.DB, [entry(1500, 1)]);
  await env.DB.prepare("UPDATE ratings SET rating = 1700, rounded = 1700 WHERE bracket = 'giga'").run();
  await writeIndex(env.DB, [entry(1400, 2)]);
  expect(await ok("GET", "/v1/ladders/giga/players/pold")).toMatchObject({ rank: 1, players: 1 });
});
