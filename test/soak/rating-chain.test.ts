import glicko2 from "glicko2-lite";
import { expect, test } from "vitest";
import { UNRATED } from "./checker/rating-steps.js";
import { checkChain } from "./checker/ratings.js";

function win(number, { rating, deviation, volatility }) {
  const after = glicko2(rating, deviation, volatility, [[1500, 350, 1]], { tau: 0.5 });
  const end = { rating: after.rating, deviation: after.rd, volatility: after.vol };
  return { matchId: `m${number}`, number, before: rating, ...end };
}

// The second win is voided, and the third repeats its numbers. The first is voided last, from the same rating.
const first = win(1, UNRATED);
const [second, third] = [win(2, first), win(3, first)];
const ofSecond = { matchId: "m2", before: second.rating, rating: first.rating, deviation: first.deviation };
const ofFirst = {
  matchId: "m1",
  before: third.rating,
  rating: third.rating - (first.rating - 1500),
  deviation: (third.deviation ** -2 - first.deviation ** -2 + 350 ** -2) ** -0.5,
};

function rulesBrokenBy(refunds) {
  const steps = { changes: [first, second, third], refunds };
  return [...checkChain("p", "joust", UNRATED, steps, () => ({ opponents: [UNRATED], score: 1 }))].map(
    ([rule]) => rule,
  );
}

test("the checker finds the order of two refunds that start from the same rating", () => {
  expect(rulesBrokenBy([ofFirst, ofSecond])).toEqual([]);
  expect(rulesBrokenBy([ofSecond, ofFirst])).toEqual([]);
});

test("the checker names a refund that is missing or wrong in any order", () => {
  expect(rulesBrokenBy([ofFirst])).toContain("broken rating chain");
  expect(rulesBrokenBy([{ ...ofFirst, rating: 1600 }, ofSecond])).toEqual(["wrong void"]);
});
