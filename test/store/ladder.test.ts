import { env } from "cloudflare:workers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { deleteAccount, setBan } from "../../src/store/accounts.ts";
import { rateMatch } from "../../src/store/ratings.ts";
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

test("after results, bans and deletions, pages and ranks agree with a count of the rows", async () => {
  const start = fc.record({
    rating: fc.constantFrom(-3.2, 1279.6, 1280.4, 1500, 1500, 1500.3, 1900),
    deviation: fc.constantFrom(60, 111, 300),
  });
  await env.DB.batch(
    fc
      .sample(start, FIELD)
      .flatMap(({ rating, deviation }, i) => [
        env.DB.prepare("INSERT INTO players (id, name, cosmetics, created_at) VALUES (?, 'Rider', '{}', 0)").bind(
          `p${i}`,
        ),
        env.DB.prepare("INSERT INTO ratings VALUES (?, 'rare', ?, ?, 0.06, 9, 0, ?, ?, 1)").bind(
          `p${i}`,
          rating,
          deviation,
          Math.round(rating),
          Number(deviation <= 110),
        ),
      ]),
  );
  const player = fc.nat(FIELD - 1).map((i) => `p${i}`);
  const happening = fc.tuple(fc.constantFrom("a", "b", null, "a", "ban", "pardon", "delete"), player, player);
  for (const [i, [what, a, b]] of fc.sample(happening, 40).entries()) {
    if (what === "delete") await deleteAccount(env.DB, a);
    else if (what === "ban" || what === "pardon") await setBan(env.DB, a, what === "ban" ? "operator" : null);
    else if (a !== b) {
      const terms = { game: "joust", ruleset: "classic", origin: "ladder", rated: true };
      await rateMatch(
        env.DB,
        { id: `m${i}`, ...terms, endedAt: i, players: { a, b }, result: { winner: what, reason: "points" } },
        "rare",
      );
    }
  }
  const { results } = await env.DB.prepare(
    "SELECT id, rating, deviation FROM ratings JOIN players ON id = player_id WHERE name IS NOT NULL AND banned_by IS NULL ORDER BY rating DESC, id DESC",
  ).all();
  const ranked = (rows) =>
    rows.map(({ id, rating }) => [1 + rows.filter((row) => Math.round(row.rating) > Math.round(rating)).length, id]);
  const brief = (rungs) => rungs.map(({ rank, player }) => [rank, player.id]);
  const expected = ranked(results);
  expect(expected.length).toBeLessThan(FIELD);
  expect(new Set(expected.map(([rank]) => rank)).size).toBeLessThan(expected.length);
  expect(brief(await wholeLadder(""))).toEqual(expected);
  expect(brief(await wholeLadder("provisional=false"))).toEqual(
    ranked(results.filter(({ deviation }) => deviation <= 110)),
  );
  for (const [i, [, id]] of expected.entries()) {
    const { above, below, ...own } = await ok("GET", `/v1/ladders/rare/players/${id}?neighbours=2`);
    expect(brief([...above, own, ...below])).toEqual(expected.slice(Math.max(0, i - 2), i + 3));
    expect(own.players).toBe(expected.length);
  }
});
