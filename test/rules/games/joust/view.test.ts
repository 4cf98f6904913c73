import fc from "fast-check";
import { expect, test } from "vitest";
import { joust } from "../../../../src/rules/games/joust/index.ts";
import { anyBuiltIn, anyGear, anyLoadouts, anyPicks, bare, duel, exchange, playOut, RULESETS } from "./fixtures.ts";

const EVERYTHING = ["archetype", "slots", "gear", "gearScore", "stats", "stamina"];

function afterPasses(count) {
  let state = joust.start(RULESETS.classic, { a: joust.exampleLoadout, b: bare("duelist") });
  for (let pass = 0; pass < count; pass++) state = exchange(state, "slow/port-de-lance");
  return state;
}

test.each([
  [0, ["archetype"]],
  [1, ["archetype"]],
  [2, ["archetype", "slots"]],
  [3, EVERYTHING],
])("after %i passes the opponent and spectators see a rider's %j", (count, fields) => {
  for (const viewer of ["b", null]) {
    const { riders, passes } = joust.view(afterPasses(count), viewer, false);

    expect(Object.keys(riders.a)).toEqual(fields);
    expect(passes.map(({ a }) => ["why" in a, "stamina" in a])).toEqual(Array(count).fill([count === 3, count === 3]));
  }
});

test("riders always see their own gear, and everyone sees it once the match is finished", () => {
  for (const view of [joust.view(afterPasses(1), "a", false), joust.view(afterPasses(1), null, true)]) {
    expect(Object.keys(view.riders.a)).toEqual(EVERYTHING);
    expect(view.riders.a).toMatchObject({ slots: ["lance"], gearScore: 9, stamina: 57 });
    expect(view.passes[0].a.why.staminaBefore).toBe(65);
  }
});

test("melee rounds reveal gear as passes do", () => {
  const second = exchange(exchange(duel({ control: 120, guard: 75, stamina: 40 }), "standard/coup-fort"), "guard-high");
  const [early, late] = [second, exchange(second, "guard-high")].map((state) => joust.view(state, "b", false));

  expect(Object.keys(early.riders.a)).toEqual(["archetype", "slots"]);
  expect(Object.keys(early.rounds[0].a)).toEqual(["attack", "accuracy", "impact", "counter"]);
  expect(Object.keys(late.riders.a)).toEqual(EVERYTHING);
  expect(late.rounds[0].a.stamina).toBe(12);
});

const PUBLIC_FIGURES = ["accuracy", "impact", "margin", "score", "carryover"];
const withoutFigures = (view) =>
  JSON.stringify(view, (key, value) => (PUBLIC_FIGURES.includes(key) ? undefined : value));
const course = (state) =>
  JSON.stringify([joust.next(state), state.rounds.map((round) => [round.outcome, round.winner])]);

test("hidden gear shows in nothing but accuracy, impact and what follows from them", () => {
  fc.assert(
    fc.property(anyBuiltIn, anyLoadouts, anyGear, anyPicks, (rules, loadouts, gear, picks) => {
      const { states, moves } = playOut(rules, loadouts, picks);
      let twin = joust.start(rules, { ...loadouts, a: { ...loadouts.a, gear } });
      for (const [index, state] of states.entries()) {
        const exchanges = state.passes.length + state.rounds.length;
        // Who is asked and who falls are public, so the two matches can be compared only while those agree.
        const fallen = (each) => each.passes.map(({ unseated }) => unseated).join();
        // So is the carryover, which shows in a rider's own figures once a round is fought.
        if (state.rounds.length > 0 && JSON.stringify(state.phase) !== JSON.stringify(twin.phase)) break;
        if (exchanges >= 3 || course(state) !== course(twin) || fallen(state) !== fallen(twin)) break;
        for (const viewer of ["b", null]) {
          const [real, other] = [state, twin].map((each) => joust.view(each, viewer, false));
          if (exchanges === 2) other.riders.a.slots = real.riders.a.slots;
          expect(withoutFigures(other)).toBe(withoutFigures(real));
        }
        if (moves[index]) twin = joust.play(twin, moves[index]);
      }
    }),
    { numRuns: 300 },
  );
});
