import fc from "fast-check";
import { expect, test } from "vitest";
import { diceFrom } from "../../../../src/rules/game/dice.ts";
import { runAllSlices } from "../../../../src/rules/game/slices.ts";
import { estimateMatch, leadIn } from "../../../../src/rules/games/joust/bots/estimate-opponent.ts";
import { bracketOf } from "../../../../src/rules/games/joust/brackets.ts";
import { joust } from "../../../../src/rules/games/joust/index.ts";
import { ARCHETYPES, RARITIES } from "../../../../src/rules/games/joust/names.ts";
import { rulesetSchema } from "../../../../src/rules/games/joust/ruleset-schema.ts";
import { MAX_HEAD_START, strengthOf } from "../../../../src/rules/games/joust/strength.ts";
import { anyLoadouts, anyPicks, bare, exchange, fullGear, playOut, RULESETS, uncovered } from "./fixtures.ts";

const { classic, tourney, "tourney-geared": geared } = RULESETS;
const NOTHING = { momentum: 0, control: 0, guard: 0, initiative: 0, stamina: 0 };
const wearing = (gear) => ({ archetype: "duelist", gear });
const LANCE = wearing({ lance: { rarity: "rare", secondary: "control" } });

/** Classic, where a point of momentum is a point of strength. */
const byMomentum = (headStart, rest = {}) => ({
  ...classic,
  strength: {
    weights: { ...NOTHING, momentum: 1000 },
    rested: 0,
    tiring: { momentum: 0, control: 0 },
    headStart,
    ...rest,
  },
});

function afterPasses(rules, count) {
  let state = joust.start(rules, { a: LANCE, b: bare("duelist") });
  for (let pass = 0; pass < count; pass++) state = exchange(state, "slow/port-de-lance");
  return state;
}

test("strength is what gear adds, less what a shortage of stamina takes, and never under 0", () => {
  const tiring = byMomentum(1, { rested: 70, tiring: { momentum: 1000, control: 0 } });
  const horseshoes = wearing({ horseshoes: { rarity: "rare", secondary: "stamina" } });

  expect(strengthOf(byMomentum(1), LANCE)).toBe(6);
  // 66 × (1 − 7² / 1000) − 60 × (1 − 10² / 1000) = 8.766
  expect(strengthOf(tiring, horseshoes)).toBe(8);
  expect(strengthOf(tiring, wearing({ saddle: { rarity: "rare", secondary: "guard" } }))).toBe(0);
  expect(strengthOf(tourney, LANCE)).toBeNull();
});

test.each([
  [1, 6],
  [0.25, 2],
  [0.2, 1],
])("at %f a point, a rider who lacks 6 strength starts with %i", (rate, points) => {
  const { score, headStart } = uncovered(afterPasses(byMomentum(rate), 0));
  expect([score, headStart]).toEqual(Array(2).fill({ a: 0, b: points }));
});

test("a head start has a limit", () => {
  const rules = rulesetSchema.parse(byMomentum(10, { weights: { ...NOTHING, momentum: 50_000 } }));
  expect(uncovered(afterPasses(rules, 0)).headStart).toEqual({ a: 0, b: MAX_HEAD_START });
});

test("a head start can decide a match", () => {
  expect(joust.next(afterPasses(byMomentum(0), 5))).toEqual({ winner: "a", reason: "points" });
  expect(joust.next(afterPasses(byMomentum(5), 5))).toEqual({ winner: "b", reason: "points" });
});

test("the head start joins the score, for every viewer, when the gear is uncovered", () => {
  for (const viewer of ["a", "b", null]) {
    const [early, late] = [2, 3].map((count) => joust.view(afterPasses(byMomentum(2), count), viewer, false));
    const struck = ({ passes }) => passes.reduce((sum, { b }) => sum + b.impact, 0);

    expect(early).not.toHaveProperty("headStart");
    expect(early.riders.a.strength).toBe(viewer === "a" ? 6 : undefined);
    expect(early.score.b).toBeCloseTo(struck(early), 3);
    expect(late).toMatchObject({ headStart: { a: 0, b: 12 }, riders: { a: { strength: 6 }, b: { strength: 0 } } });
    expect(late.score.b).toBeCloseTo(struck(late) + 12, 3);
  }
});

test("until then, every view, step and legal move is that of a match with no head start", () => {
  fc.assert(
    fc.property(anyLoadouts, anyPicks, (loadouts, picks) => {
      const [real, plain] = [geared, tourney].map((rules) => playOut(rules, loadouts, picks).states);
      for (const [index, state] of real.entries()) {
        if (state.passes.length + state.rounds.length >= geared.visibility.all || state.phase.name === "over") break;
        for (const viewer of ["a", "b", null]) {
          const shown = (each) => [joust.view(each, viewer, false), joust.next(each), joust.legal(each, viewer ?? "a")];
          const seen = shown(state);
          if (viewer) delete seen[0].riders[viewer].strength;
          expect(seen).toEqual(shown(plain[index]));
        }
      }
    }),
  );
});

test("a bot counts a head start that it cannot see yet, and only once when it can", () => {
  for (const count of [1, 3]) {
    const rules = byMomentum(5);
    const state = afterPasses(rules, count);
    const view = joust.view(state, "b", false);
    const estimate = runAllSlices(estimateMatch({ rules, seat: "b", loadout: bare("duelist"), view }));
    expect(leadIn(view, estimate)).toBeCloseTo((state.score.a - state.score.b) / state.setup.one, 3);
  }
});

test("in tourney-geared a full set of a higher rarity is always stronger, and is placed near its own bracket", () => {
  const dice = diceFrom("secondaries");
  for (const archetype of ARCHETYPES) {
    expect(joust.gear.score(geared, bare(archetype))).toBe(0);
    for (let set = 0; set < 20; set++) {
      const gear = fullGear("common", (choices) => choices[Math.floor(dice() * 2)]);
      const raised = (rarity) => Object.entries(gear).map(([slot, piece]) => [slot, { ...piece, rarity }]);
      const strengths = RARITIES.map((id) =>
        joust.gear.score(geared, { archetype, gear: Object.fromEntries(raised(id)) }),
      );
      for (const [level, strength] of strengths.entries()) {
        expect(strength).toBeGreaterThan(strengths[level - 1] ?? 0);
        expect(Math.abs(RARITIES.indexOf(bracketOf(strength)) - level)).toBeLessThanOrEqual(1);
      }
    }
  }
});
