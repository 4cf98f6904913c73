import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { decisionIn } from "../../../../src/rules/bots/take-turn.ts";
import { diceFrom } from "../../../../src/rules/game/dice.ts";
import { MatrixGame } from "../../../../src/rules/game/matrix-game.ts";
import { SLICE } from "../../../../src/rules/games/joust/bots/strategy.ts";
import { joust } from "../../../../src/rules/games/joust/index.ts";
import { MELEE_ATTACKS } from "../../../../src/rules/games/joust/names.ts";
import { DECLARATIONS } from "../../../../src/rules/games/joust/pass.ts";
import { rulesetSchema } from "../../../../src/rules/games/joust/ruleset-schema.ts";
import { anyBuiltIn, anyLoadouts, fullGear, onFoot, RULESETS } from "./fixtures.ts";

const mapRows = (table, change) =>
  Object.fromEntries(Object.entries(table).map(([id, row]) => [id, { ...row, ...change }]));

let copies = 0;

/** The bot's decision in a position. The ruleset gets a new id each time, so that nothing is cached. */
function decisionAt(rules, loadouts, state) {
  const ruleset = { ...rules, id: `copy-${copies++}` };
  const step = { ...joust.next(state), number: 1, inputs: [], hands: {} };
  const seats = { b: { joined: { loadout: loadouts.b } } };
  const match = { game: joust, setup: { ruleset }, seats, step, state, closed: [] };
  return decisionIn(match, { seat: "b", level: "nash", seed: String(state.passes.length), memory: [] });
}

/** The positions in which seat b chooses, in a match of random moves. */
function* positions(rules, loadouts, seed) {
  const dice = diceFrom(String(seed));
  const pick = (legal) => legal[Math.floor(dice() * legal.length)];
  for (let state = joust.start(rules, loadouts), step = joust.next(state); step.seats; step = joust.next(state)) {
    if (step.seats.includes("b")) yield state;
    state = joust.play(state, Object.fromEntries(step.seats.map((seat) => [seat, pick(joust.legal(state, seat))])));
  }
}

test("bots that think in turn choose as each would alone and at once", () => {
  fc.assert(
    fc.property(anyBuiltIn, anyLoadouts, fc.nat(), (builtIn, loadouts, seed) => {
      const rules = { ...builtIn, passes: 3 };
      const states = [...positions(rules, loadouts, seed)];
      const thinking = new Map(
        states.map((state, i) => [i, joust.bots.chooseInSlices(...decisionAt(rules, loadouts, state))]),
      );
      const chosen = [];
      while (thinking.size > 0) {
        for (const [i, work] of thinking) {
          const { done, value } = work.next();
          if (done && thinking.delete(i)) chosen[i] = value;
        }
      }
      expect(chosen).toEqual(states.map((state) => joust.bots.choose(...decisionAt(rules, loadouts, state))));
    }),
    { numRuns: 5 },
  );
});

const { classic } = RULESETS;
const LONGEST = rulesetSchema.parse({
  ...classic,
  passes: 9,
  speeds: mapRows(classic.speeds, { shiftAt: 0 }),
  meleeAttacks: Object.fromEntries(
    MELEE_ATTACKS.map((id, i) => [id, { ...classic.meleeAttacks[id], stamina: -1 - 2 * i }]),
  ),
  melee: { hitMargin: 1, criticalMargin: 100, hitsToWin: 9 },
});
const GEARED = {
  a: { archetype: "charger", gear: fullGear("giga") },
  b: { archetype: "duelist", gear: fullGear("giga") },
};

test.each([
  ["a pass on classic", classic, (state) => state, DECLARATIONS.length, SLICE.passPositions],
  ["the longest joust", LONGEST, (state) => state, DECLARATIONS.length, SLICE.passPositions],
  ["the longest melee", LONGEST, onFoot, MELEE_ATTACKS.length, SLICE.meleePositions],
])("no slice of %s solves more than its count of positions", (_, rules, change, size, limit) => {
  const { solve } = MatrixGame.prototype;
  const solved = [0];
  // Not a spy, which would record millions of calls.
  MatrixGame.prototype.solve = function () {
    if (this.size === size) solved[solved.length - 1]++;
    return solve.call(this);
  };
  onTestFinished(() => {
    MatrixGame.prototype.solve = solve;
  });
  const decision = decisionAt(rules, GEARED, change(joust.start(rules, GEARED)));
  for (const _ of joust.bots.chooseInSlices(...decision)) solved.push(0);
  expect(solved.length).toBeGreaterThan(2);
  expect(Math.max(...solved)).toBe(limit);
});
