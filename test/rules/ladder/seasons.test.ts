import fc from "fast-check";
import { expect, test } from "vitest";
import { GameCatalog } from "../../../src/rules/game/catalog.ts";
import { GAMES } from "../../../src/rules/games/index.ts";
import { isOpen, LADDER_DEFAULTS, laddersAt } from "../../../src/rules/ladder/ladders.ts";
import { latestByBracket, nextStart, ratingIn, ratingKey, scopeOfKey } from "../../../src/rules/ladder/seasons.ts";

const DAY = 86_400_000;
const veteran = { rating: 1900, deviation: 70, volatility: 0.05, played: 40, playedAt: 9 };
const [joust, arena] = GAMES;
const stored = (id, rest = {}) => ({
  ...LADDER_DEFAULTS,
  id,
  name: id,
  game: "joust",
  gear: "normalized",
  seasons: [{ number: 1, startsAt: 0, ruleset: "classic" }],
  ...rest,
});
const ladders = (games, records) => laddersAt(new GameCatalog(games), "classic", records, 5);

test("each new season moves a rating towards a new player's", () => {
  const ratings = { winter: veteran, "summer@2": { ...veteran, rating: 1000 } };
  const at = (season, carryOver = 0.5) => ratingIn(ratings, { bracket: "winter", season, carryOver });
  expect(at(1)).toBe(veteran);
  expect(at(2)).toEqual({ rating: 1700, deviation: 210, volatility: 0.05, played: 0, playedAt: 9 });
  expect(at(3)).toMatchObject({ rating: 1600, deviation: 280 });
  expect(at(2, 0)).toMatchObject({ rating: 1500, deviation: 350 });
  expect(at(2, 1)).toMatchObject({ rating: 1900, deviation: 70, played: 0 });
  expect(ratingIn(ratings, { bracket: "summer", season: 1 })).toBeUndefined();
  expect(ratingIn(ratings, { bracket: "constructor" })).toBeUndefined();
});

test("a rating's key gives back its bracket and season, and a profile takes the latest season", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.integer({ min: 1, max: 500 }), { minLength: 1 }), (seasons) => {
      const keys = seasons.map((season) => ratingKey({ bracket: "cup-2", season }));
      expect(keys.map((key) => scopeOfKey(key).season ?? 1)).toEqual(seasons);
      const latest = latestByBracket(Object.fromEntries(keys.map((key, i) => [key, { of: seasons[i] }])));
      expect(Object.keys(latest)).toEqual(["cup-2"]);
      expect(latest["cup-2"].of).toBe(Math.max(...seasons));
    }),
  );
});

test("a scheduled season starts a whole number of lengths after the last, and never in the past", () => {
  fc.assert(
    fc.property(fc.nat(100 * DAY), fc.integer({ min: 1, max: 30 }), (elapsed, days) => {
      const start = nextStart({ number: 1, startsAt: 1000, ruleset: null }, days, 1000 + elapsed);
      expect((start - 1000) % (days * DAY)).toBe(0);
      expect(start - 1000 - elapsed).toBeGreaterThan(0);
      expect(start - 1000 - elapsed).toBeLessThanOrEqual(days * DAY);
    }),
  );
});

test("a game that is added later does not take over a stored ladder's id", () => {
  const found = ladders([joust, arena], [stored("arena")]).filter(({ id }) => id === "arena");
  expect(found.map(({ game }) => game.id)).toEqual(["joust"]);
});

test("a ladder is left out without its game, and takes no tickets without its ruleset", () => {
  const gone = stored("old", { seasons: [{ number: 1, startsAt: 0, ruleset: "withdrawn" }] });
  const found = ladders([joust], [stored("pit", { game: "arena" }), gone]);
  expect(found.map((ladder) => [ladder.id, isOpen(ladder)])).toEqual([
    ["normalized", true],
    ["geared", true],
    ["joust", true],
    ["joust-geared", true],
    ["old", false],
  ]);
});
