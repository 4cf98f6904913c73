import glicko2 from "glicko2-lite";
import { expect, test } from "vitest";
import { UNRATED } from "./checker/rating-steps.js";
import { checkChain } from "./checker/ratings.js";

function played(number, { rating, deviation, volatility }, score = 1) {
  const after = glicko2(rating, deviation, volatility, [[1500, 350, score]], { tau: 0.5 });
  const end = { rating: after.rating, deviation: after.rd, volatility: after.vol };
  return { matchId: `m${number}`, number, before: rating, ...end };
}

// The second win is voided, and the third repeats its numbers. The first is voided last, from the same rating.
const first = played(1, UNRATED);
const [second, third] = [played(2, first), played(3, first)];
const ofSecond = { matchId: "m2", before: second.rating, rating: first.rating, deviation: first.deviation };
const ofFirst = {
  matchId: "m1",
  before: third.rating,
  rating: third.rating - (first.rating - 1500),
  deviation: (third.deviation ** -2 - first.deviation ** -2 + 350 ** -2) ** -0.5,
};

function rulesBrokenBy(refunds, changes = [first, second, third], score = 1) {
  const steps = { changes, refunds };
  return [...checkChain("p", "joust", UNRATED, steps, () => ({ opponents: [UNRATED], score }))].map(([rule]) => rule);
}

test("the checker finds the order of two refunds that start from the same rating", () => {
  expect(rulesBrokenBy([ofFirst, ofSecond])).toEqual([]);
  expect(rulesBrokenBy([ofSecond, ofFirst])).toEqual([]);
});

test("the checker names a refund that is missing or wrong in any order", () => {
  expect(rulesBrokenBy([ofFirst])).toContain("broken rating chain");
  expect(rulesBrokenBy([{ ...ofFirst, rating: 1600 }, ofSecond])).toEqual(["wrong void"]);
});

test("the checker orders refunds by their deviations when draws left the rating where it was", () => {
  const earlier = played(1, UNRATED, 0.5);
  const draws = [earlier, played(2, earlier, 0.5)];
  const ofEarlier = { matchId: "m1", before: 1500, rating: 1500, deviation: 350 };
  const ofLater = { matchId: "m2", before: 1500, rating: 1500, deviation: earlier.deviation };
  expect(rulesBrokenBy([ofEarlier, ofLater], draws, 0.5)).toEqual([]);
  expect(rulesBrokenBy([ofLater, ofEarlier], draws, 0.5)).toEqual([]);
  expect(rulesBrokenBy([{ ...ofEarlier, deviation: 340 }, ofLater], draws, 0.5)).toContain("wrong void");
});
