import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { findActivity } from "../../src/store/ladder-activity.ts";
import { writeIndex } from "../../src/store/player-index.ts";
import { queue } from "../support/ladder.ts";
import { CHARGE, TestMatch } from "../support/match.ts";
import { eventually, newKey, newPlayer, OPERATOR, ok, refused, stopClock } from "../support/runtime.ts";

const figures = (query = "") => ok("GET", `/v1/ladders/joust/figures${query}`, OPERATOR);
const FEINT = "fast/bris-de-garde";

/** A charger waits 4 s for a duelist. They ride one pass, and the duelist resigns. */
async function chargerWins(clock) {
  const [charger, duelist] = [await newPlayer(), await newPlayer()];
  await ok(...queue(charger, { ladder: "joust", loadout: { archetype: "charger" } }));
  clock.pass(4);
  const { matchId } = await ok(...queue(duelist, { ladder: "joust" }));
  const { you } = await ok("GET", `/v1/matches/${matchId}`, charger.token);
  const rival = you === "a" ? "b" : "a";
  const match = new TestMatch(matchId, { [you]: charger, [rival]: duelist });
  await match.play(1, { [you]: CHARGE, [rival]: FEINT });
  await match.resign(rival);
  return { match, seat: you };
}

test("a season's figures count its matches, waits, archetypes, moves and seats, but not a void", async () => {
  const clock = stopClock();
  expect(await figures()).toMatchObject({ matches: 0, players: 0, days: [], waits: { meanSeconds: null } });
  const [kept, voided] = [await chargerWins(clock), await chargerWins(clock)];
  await eventually(async () => expect((await figures()).matches).toBe(2));
  await ok("POST", `${voided.match.path}/void`, OPERATOR);
  const first = await figures();
  expect(first).toMatchObject({
    matches: 1,
    players: 4,
    activePlayers: { day: 4, week: 4 },
    sample: { players: 4, sides: 2 },
    days: [{ matches: 1, players: 2 }],
    waits: { meanSeconds: 2, steps: [{ count: 1 }, { count: 0 }, { fromSeconds: 3, count: 1 }, {}, {}, {}] },
    archetypes: [
      { id: "charger", uses: 1, useRate: 0.5, winRate: 1 },
      { id: "duelist", uses: 1, useRate: 0.5, winRate: 0 },
    ],
  });
  expect(first.seats.find(({ winRate }) => winRate === 1).id).toBe(kept.seat);
  expect(first.moves.find(({ kind }) => kind === "declare").items).toEqual([
    { id: FEINT, uses: 1, useRate: 0.5, winRate: 0 },
    { id: CHARGE, uses: 1, useRate: 0.5, winRate: 1 },
  ]);

  await ok("POST", "/v1/ladders/joust/seasons", OPERATOR, {});
  clock.pass(2 * 86_400);
  expect(await figures()).toMatchObject({ season: 2, matches: 0, archetypes: [] });
  expect(await figures("?season=1")).toEqual({ ...first, activePlayers: { day: 0, week: 4 } });
  await refused(404, "not_found", "GET", "/v1/ladders/joust/figures?season=3", OPERATOR);
  await refused(403, "forbidden", "GET", "/v1/ladders/joust/figures", (await newKey()).key);
});

test("a large ladder has exact totals, and a sample of the size that was asked for", async () => {
  const rating = { rating: 1500, deviation: 90, volatility: 0.06, played: 3, playedAt: Date.now() };
  const entries = Array.from({ length: 600 }, (_, i) => ({
    playerId: `p${i}`,
    version: 1,
    listed: true,
    ratings: { arena: rating },
  }));
  await writeIndex(env.DB, entries);
  const { sample, ...totals } = await findActivity(env.DB, ["arena"], 500, Date.now());
  expect([new Set(sample).size, totals]).toEqual([500, { sides: 1800, players: 600, day: 600, week: 600 }]);
});
