import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { joust } from "../../../../src/rules/games/joust/index.ts";
import { bare, exchange, RULESETS, uncovered } from "./fixtures.ts";

const vectors = readFileSync(new URL("../../../fixtures/joust.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

/** The vectors have six decimals and views have four, so they may differ by half of the fourth. */
function near(expected) {
  if (typeof expected === "number") {
    return expect.toSatisfy((found) => Math.abs(found - expected) <= 0.0000506, `about ${expected}`);
  }
  if (Array.isArray(expected)) return expected.map(near);
  if (expected === null || typeof expected !== "object") return expected;
  return Object.fromEntries(Object.entries(expected).map(([key, value]) => [key, near(value)]));
}

test.each(vectors)("the recorded match $name plays out the same", (vector) => {
  let state = joust.start(RULESETS[vector.ruleset], vector.loadouts);
  for (const { name, sealed, moves } of vector.steps) {
    const seats = Object.keys(moves).sort();
    expect(joust.next(state)).toMatchObject({ name, kind: sealed ? "sealed" : "open", seats });
    for (const seat of seats) expect(joust.objection(state, seat, moves[seat])).toBeNull();
    state = joust.play(state, moves);
  }
  const view = uncovered(state);
  const { passes, rounds, score } = vector;

  expect({ a: view.riders.a.stats, b: view.riders.b.stats }).toEqual(vector.stats);
  expect(view).toMatchObject(near({ passes, rounds, score }));
  expect(joust.next(state)).toEqual(vector.result);
  expect(joust.viewSchema.parse(view)).toEqual(view);
});

test("the view explains every figure of three passes between a charger and a technician", () => {
  let state = joust.start(RULESETS.classic, { a: bare("charger"), b: bare("technician") });
  state = joust.play(state, { a: "fast/coup-fort", b: "standard/course-de-lance" });
  state = joust.play(state, { b: "coup-en-passant" });
  state = exchange(state, "slow/bris-de-garde", "standard/port-de-lance");
  state = exchange(state, "slow/course-de-lance", "standard/coup-en-passant");
  const { passes, score } = uncovered(state);
  const row = ({ why, counter, accuracy, impact, stamina }) => {
    const { momentum, control, guard, initiative } = why.effective;
    const before = [why.staminaBefore, why.fatigue, momentum, control, guard, initiative];
    return [...before, counter, accuracy, impact, why.unseatThreshold, stamina];
  };

  // biome-ignore format: a table
  expect(passes.flatMap(({ a, b }) => [row(a), row(b)])).toEqual([
    // stamina, fatigue, momentum, control, guard, initiative, counter, accuracy, impact, threshold, stamina left
    [45, 1,     110,    20,     50, 80, -10, 36.25,   50,      27.25, 25],
    [43, 1,     55,     85,     65, 60,  10, 97.5,    51.5,    28.65, 29],
    [30, 0.75,  48.75,  56.25,  50, 60,  10, 88.0938, 37.1125, 26.5,  15],
    [29, 0.725, 32.625, 58,     75, 70, -10, 70.8125, 29.6375, 28.95, 21],
    [20, 0.5,   30,     35,     60, 60,   0, 57.7813, 18.6125, 27,    10],
    [21, 0.525, 28.875, 44.625, 65, 70,   0, 72.125,  25.2875, 27.55,  7],
  ]);
  expect(passes.map(({ margin }) => margin)).toEqual([1.5, 7.475, 6.675]);
  expect(score).toEqual({ a: 105.725, b: 106.425 });
});
