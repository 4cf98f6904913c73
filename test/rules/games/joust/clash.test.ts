import { expect, test } from "vitest";
import { JOUST_ATTACKS, MELEE_ATTACKS } from "../../../../src/rules/games/joust/names.ts";
import { duel, exchange, onFoot, RULESETS, uncovered } from "./fixtures.ts";

const pass = (state, a, b) => uncovered(exchange(state, a, b)).passes[0];
const round = (state, a, b) => uncovered(exchange(onFoot(state), a, b)).rounds[0];
const SIGNS = { 10: "+", 0: ".", "-10": "-" };
const grid = (attacks, meet) => attacks.map((a) => `${attacks.map((b) => SIGNS[meet(a, b).a.counter]).join("")} ${a}`);

test("a lance attack gains 10 accuracy on those it beats and loses 10 to those that beat it", () => {
  expect(grid(JOUST_ATTACKS, (a, b) => pass(duel(), `fast/${a}`, `fast/${b}`))).toEqual([
    "..-.+- coup-fort",
    "..-++. bris-de-garde",
    "++..-. course-de-lance",
    ".-..+- coup-de-pointe",
    "--+-.. port-de-lance",
    "+..+.. coup-en-passant",
  ]);
});

test("a melee attack gains 10 accuracy on those it beats and loses 10 to those that beat it", () => {
  expect(grid(MELEE_ATTACKS, (a, b) => round(duel(), a, b))).toEqual([
    "..--++ overhand-cleave",
    "...+.- feint-break",
    "+...-+ measured-cut",
    "+-...- precision-thrust",
    "-.+... guard-high",
    "-+-+.. riposte-step",
  ]);
});

test.each([
  ["classic", 40, 1, 60],
  ["classic", 39, 0.975, 60],
  ["classic", 0, 0, 60],
  ["scaled", 48, 1, 60],
  ["scaled", 24, 0.5, 45],
  ["scaled", 0, 0, 30],
])("in %s, a duelist with %i stamina has fatigue %d and guard %d", (id, stamina, fatigue, guard) => {
  const tired = { ...duel({}, {}, RULESETS[id]), stamina: { a: stamina, b: 60 } };

  expect(pass(tired, "standard/coup-de-pointe").a.why).toMatchObject({
    fatigue,
    effective: { momentum: 60 * fatigue, control: 80 * fatigue, guard, initiative: 70 },
  });
});

test("in expanded, Bris de Garde and Feint Break ignore 15% of guard, but the unseat threshold does not", () => {
  const [classic, expanded] = [RULESETS.classic, RULESETS.expanded].map((rules) => duel({}, { guard: 100 }, rules));
  const [plain, pierced] = [classic, expanded].map((state) => pass(state, "fast/bris-de-garde", "fast/coup-de-pointe"));
  const [cut, feint] = [classic, expanded].map((state) => round(state, "feint-break", "guard-high"));

  expect(pierced.a.impact - plain.a.impact).toBeCloseTo(100 * 0.15 * 0.3);
  expect(pierced.b).toEqual(plain.b);
  expect(feint.a.impact - cut.a.impact).toBeCloseTo(120 * 0.15 * 0.3);
});
