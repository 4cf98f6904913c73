import { expect, test } from "vitest";
import { afterIdling, isProvisional, rate, UNRATED } from "../../../src/rules/ladder/rating.ts";

const WEEK = 7 * 86_400_000;

test("the example in Glickman's paper gives the published result", () => {
  const { rating, deviation, volatility } = rate({ rating: 1500, deviation: 200, volatility: 0.06 }, [
    { opponent: { rating: 1400, deviation: 30 }, score: 1 },
    { opponent: { rating: 1550, deviation: 100 }, score: 0 },
    { opponent: { rating: 1700, deviation: 300 }, score: 0 },
  ]);
  // The paper rounds along the way, which moves its last digit.
  expect(Math.abs(rating - 1464.06)).toBeLessThan(0.02);
  expect(deviation).toBeCloseTo(151.52, 2);
  expect(Math.abs(volatility - 0.05999)).toBeLessThan(0.00001);
});

test("each whole idle week raises the deviation, up to a new player's", () => {
  const settled = { rating: 1700, deviation: 50, volatility: 0.06 };
  expect(afterIdling(settled, WEEK - 1)).toEqual(settled);
  expect(afterIdling(settled, -WEEK)).toEqual(settled);
  expect(afterIdling(settled, 10.9 * WEEK).deviation).toBeCloseTo(59.89, 2);
  expect(afterIdling(settled, 5000 * WEEK)).toEqual({ ...settled, deviation: UNRATED.deviation });
});

test("a deviation of exactly 110 is not provisional", () => {
  expect([110, 110.01].map((deviation) => isProvisional({ deviation }))).toEqual([false, true]);
});
