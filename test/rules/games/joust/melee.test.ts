import { expect, test } from "vitest";
import { joust } from "../../../../src/rules/games/joust/index.ts";
import { duel, exchange, onFoot, uncovered } from "./fixtures.ts";

const fight = (state) => exchange(state, "guard-high");

test.each([
  [4.8, "draw", null, 24],
  [5, "hit", "a", 25],
  [24.8, "hit", "a", 124],
  [25, "critical", "a", 125],
])("a margin of %d is a %s", (margin, outcome, winner, lead) => {
  const { rounds, hits } = uncovered(fight(onFoot(duel({ initiative: 60 + lead }))));

  expect(rounds[0]).toMatchObject({ margin, outcome, winner });
  expect(hits).toEqual({ a: winner ? 1 : 0, b: 0 });
});

test("the third hit wins", () => {
  const twice = fight(fight(onFoot(duel({}, { initiative: 85 }))));

  expect(joust.next(twice).name).toBe("melee");
  expect(joust.next(fight(twice))).toEqual({ winner: "b", reason: "hits" });
});

test("the melee goes on while one rider has stamina", () => {
  expect(joust.next(fight({ ...onFoot(duel()), stamina: { a: 0, b: 9 } })).name).toBe("melee");
});

test.each([
  ["a critical wins before a third hit", 125, { a: 2, b: 0 }, { a: 0, b: 0 }, "a", "critical"],
  ["a third hit wins before exhaustion", 25, { a: 2, b: 2 }, { a: 0, b: 1 }, "a", "hits"],
  ["more hits win before the score", 0, { a: 0, b: 1 }, { a: 1, b: 0 }, "b", "exhaustion"],
  ["the joust score settles equal hits", 0, { a: 1, b: 1 }, { a: 1, b: 0 }, "a", "exhaustion"],
  ["equal hits and scores are a draw", 0, { a: 1, b: 1 }, { a: 0, b: 0 }, null, "exhaustion"],
])("spent riders fight one round, and then %s", (_, lead, hits, score, winner, reason) => {
  const spent = { ...onFoot(duel({ initiative: 60 + lead })), stamina: { a: 0, b: 0 }, hits, score };

  expect(joust.next(fight(spent))).toEqual({ winner, reason });
});
