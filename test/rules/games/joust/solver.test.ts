import fc from "fast-check";
import { expect, test } from "vitest";
import { isResult } from "../../../../src/rules/game/contract.ts";
import { MatrixGame } from "../../../../src/rules/game/matrix-game.ts";
import { bySeat } from "../../../../src/rules/game/seats.ts";
import { joust } from "../../../../src/rules/games/joust/index.ts";
import { DECLARATIONS, declare, resolvePass, shift, shiftMoves } from "../../../../src/rules/games/joust/pass.ts";
import { fallenOf, marginOf, passOptionsOf } from "../../../../src/rules/games/joust/solver/attack-profiles.ts";
import { ExactSolver } from "../../../../src/rules/games/joust/solver/exact-solver.ts";
import { QuickSolver } from "../../../../src/rules/games/joust/solver/quick-solver.ts";
import { survey } from "../../../../src/rules/games/joust/solver/survey.ts";
import { anyBuiltIn, anyLoadouts, bare, RULESETS } from "./fixtures.ts";

const { classic } = RULESETS;
const NO_SHIFTS = { ...classic.shift, minStamina: 120 };

/** Plays out every move through the game itself. `worth` values an ended match for seat a. */
function bruteForce(state, payoff, melees = new Map()) {
  const next = joust.next(state);
  if (isResult(next)) return payoff(next, state);
  const key =
    next.name === "melee" &&
    JSON.stringify([state.phase, state.stamina, state.hits, Math.sign(state.score.a - state.score.b)]);
  if (melees.has(key)) return melees.get(key);
  const after = (moves) => bruteForce(joust.play(state, moves), payoff, melees);
  if (next.seats.length === 1) {
    const [seat] = next.seats;
    return Math[seat === "a" ? "max" : "min"](...joust.legal(state, seat).map((move) => after({ [seat]: move })));
  }
  const game = new MatrixGame(joust.legal(state, "a").length);
  game.payoffs.set(joust.legal(state, "a").flatMap((a) => joust.legal(state, "b").map((b) => after({ a, b }))));
  const value = game.solve();
  if (key) melees.set(key, value);
  return value;
}

const chanceOfA = ({ winner }) => ({ a: 1, b: 0, null: 0.5 })[winner];
const opening = ({ stamina }) => ({ passesRidden: 0, stamina, lead: 0 });

test("the attack profiles give the margin, the fall and the stamina that the rules do", () => {
  const anyRider = fc.record({ stamina: fc.nat(110), declaration: fc.nat(17), choice: fc.nat(5) });
  fc.assert(
    fc.property(anyBuiltIn, anyLoadouts, fc.record({ a: anyRider, b: anyRider }), (rules, loadouts, riders) => {
      const { setup } = joust.start(rules, loadouts);
      const { a, b } = bySeat((seat) => {
        const { stamina, declaration, choice } = riders[seat];
        const { profiles, shifts } = passOptionsOf(setup, seat, stamina);
        const at = choice % shifts[declaration].length;
        const declared = declare(setup, stamina, DECLARATIONS[declaration]);
        return { profile: profiles[shifts[declaration][at]], charge: shift(setup, declared, shiftMoves(declared)[at]) };
      });
      const { blows, unseated } = resolvePass(setup, { a: a.charge, b: b.charge });
      const margin = marginOf(a.profile, b.profile);
      expect([margin, fallenOf(a.profile, b.profile, margin), a.profile.staminaLeft, b.profile.staminaLeft]).toEqual([
        blows.a.impact - blows.b.impact,
        unseated,
        blows.a.stamina,
        blows.b.stamina,
      ]);
    }),
    { numRuns: 300 },
  );
});

const ROUGH = { accuracy: { ...classic.accuracy, counter: 25 }, unseat: { ...classic.unseat, base: 10 } };
const SHORT_MELEE = { melee: { ...classic.melee, hitsToWin: 2 }, carryover: { momentum: 20, control: 20, guard: 20 } };

test.each([
  ["one pass with shifts in every order", { ...classic, passes: 1, ...ROUGH, ...SHORT_MELEE }, "technician", "duelist"],
  ["two passes", { ...RULESETS.scaled, passes: 2, ...ROUGH, ...SHORT_MELEE, shift: NO_SHIFTS }, "charger", "breaker"],
])("the exact solver agrees with playing out %s, melee included", (_, rules, a, b) => {
  const state = joust.start(rules, { a: bare(a), b: bare(b) });
  const { guaranteed } = new ExactSolver(state.setup).analyse(opening(state));
  expect(Math.min(guaranteed.a, guaranteed.b), "an undecided matchup").toBeGreaterThan(0.05);
  expect(guaranteed.a).toBeCloseTo(bruteForce(state, chanceOfA), 5);
});

test("the quick solver agrees with playing out a pass for score difference", () => {
  const rules = {
    ...classic,
    passes: 1,
    unseat: { ...classic.unseat, base: 100 },
    melee: { ...classic.melee, criticalMargin: 5 },
  };
  const state = joust.start(rules, { a: bare("technician"), b: bare("duelist") });
  const difference = bruteForce(state, (_, { score, setup }) => (score.a - score.b) / setup.one);
  expect(new QuickSolver(state.setup).value(0, state.stamina.a, state.stamina.b)).toBeCloseTo(difference, 6);
});

test("the quick solver keeps to its budget, and loses little by it", () => {
  const { setup, stamina } = joust.start(classic, { a: bare("charger"), b: bare("duelist") });
  const [fine, rough] = [new QuickSolver(setup), new QuickSolver(setup, 1000)];
  expect(rough.values.length).toBeLessThanOrEqual(1000);
  expect(Math.abs(rough.value(0, stamina.a, stamina.b) - fine.value(0, stamina.a, stamina.b))).toBeLessThan(4);
});

test("the exact solver gives up past its budget", () => {
  const state = joust.start(classic, { a: bare("charger"), b: bare("duelist") });
  expect(() => new ExactSolver(state.setup, 100).analyse(opening(state))).toThrow("more than 100 positions");
});

test("on classic a charger beats a breaker 19.8% of the time, and never beats a duelist", () => {
  expect(survey(classic, ["charger", "breaker"]).chance).toBeCloseTo(0.198, 3);
  expect(survey(classic, ["charger", "duelist"])).toMatchObject({ chance: 0, declared: Array(18).fill(0), unseats: 0 });
});
