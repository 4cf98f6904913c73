import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyseJoust } from "../../../../src/rules/games/joust/analysis/analyse.ts";
import { judge } from "../../../../src/rules/games/joust/analysis/decision.ts";
import { joust } from "../../../../src/rules/games/joust/index.ts";
import { ExactSolver } from "../../../../src/rules/games/joust/solver/exact-solver.ts";
import { anyBuiltIn, anyLoadouts, anyPicks, bare, duel, onFoot, playOut, RULESETS } from "./fixtures.ts";

const short = (passes, rules = RULESETS.balanced) => ({ ...rules, passes });
const duelists = (rules) => joust.start(rules, { a: bare("duelist"), b: bare("duelist") });
const stepsOf = (moves) =>
  moves.map((step) => ({ moves: Object.fromEntries(Object.entries(step).map(([seat, move]) => [seat, { move }])) }));
const analyse = (start, moves, options) => analyseJoust(start, stepsOf(moves), options);
const verdicts = ({ decisions }) => Object.fromEntries(decisions.map(({ seat, verdict }) => [seat, verdict]));

describe("a verdict", () => {
  const moves = ["rock", "paper", "scissors", "sleep"];
  const game = (rows) => ({ moves: { a: moves.slice(0, rows.length), b: moves.slice(0, rows.length) }, rows });
  const WITH_SLEEP = game([
    [0.5, 0, 1, 1],
    [1, 0.5, 0, 1],
    [0, 1, 0.5, 1],
    [0, 0, 0, 0.5],
  ]);

  test.each([
    ["a", "rock", -0.5, "outguessed", 0],
    ["b", "paper", 0.5, "sound", 0],
    ["a", "sleep", -0.5, "blunder", 0.5],
    ["b", "sleep", 0, "blunder", 0.5],
  ])("seat %s's %s, which changes its chance by %d, is: %s", (seat, move, change, verdict, cost) => {
    const judgement = judge(WITH_SLEEP, seat, move, change);
    expect(judgement).toMatchObject({ verdict, cost });
    expect(judgement.equilibrium.map(({ share }) => share)).toEqual([0.3333, 0.3333, 0.3333]);
  });

  test("risking a sure win is a blunder, although any move is an equilibrium for the loser", () => {
    const sureWin = game([
      [1, 1],
      [1, 0],
    ]);
    expect(judge(sureWin, "a", "paper", 0)).toEqual({
      verdict: "blunder",
      cost: 1,
      equilibrium: [{ move: "rock", share: 1 }],
    });
    expect(judge(sureWin, "b", "rock", 0).verdict).toBe("lost");
  });
});

describe("a planted blunder is found", () => {
  test("in a declaration, and the opponent's move is not blamed", () => {
    const { start, steps } = analyse(duelists(short(1, RULESETS.classic)), [
      { a: "fast/coup-fort", b: "fast/coup-en-passant" },
    ]);
    expect(start).toEqual({ chances: { a: 0.5, b: 0.5 }, exact: true });
    expect(verdicts(steps[0])).toEqual({ a: "blunder", b: "sound" });
    expect(steps[0].decisions[0]).toMatchObject({ cost: 0.5, change: -0.5 });
  });

  test("in a shift, where the game's own results say which moves win", () => {
    const start = duelists(short(1));
    const declared = { a: "slow/coup-fort", b: "fast/course-de-lance" };
    const asked = joust.play(start, declared);
    const winnerAfter = (a) => joust.next(joust.play(asked, { a })).winner;
    const [winning, losing] = ["a", "b"].map((seat) => joust.legal(asked, "a").filter((a) => winnerAfter(a) === seat));

    const { steps, playedOut } = analyse(start, [declared, { a: losing[0] }]);
    expect(playedOut).toBe(true);
    expect(steps[1]).toMatchObject({
      name: "shift",
      exchange: 1,
      decisions: [{ seat: "a", verdict: "blunder", cost: 1 }],
    });
    expect(winning).toContain(steps[1].decisions[0].equilibrium[0].move);
    expect(verdicts(analyse(start, [declared, { a: winning[0] }]).steps[1])).toEqual({ a: "sound" });
  });

  test("in the melee", () => {
    const { steps } = analyse(onFoot(duel()), [{ a: "overhand-cleave", b: "guard-high" }]);
    expect(steps[0]).toMatchObject({ name: "melee", exchange: 1 });
    expect(verdicts(steps[0]).a).toBe("blunder");
  });
});

test("a move of the equilibrium that meets its counter is outguessed, and costs nothing", () => {
  const start = duelists(short(1));
  const { equilibrium } = analyse(start, [{ a: "fast/coup-fort", b: "fast/coup-fort" }]).steps[0].decisions[0];
  const [{ move }, ...answers] = equilibrium;
  const met = answers.map((answer) => analyse(start, [{ a: move, b: answer.move }]).steps[0].decisions);

  expect(met.flat().map(({ cost }) => cost)).toEqual(met.flat().map(() => 0));
  const [own, theirs] = met.toSorted(([x], [y]) => x.change - y.change)[0];
  expect([own.verdict, theirs.verdict]).toEqual(["outguessed", "sound"]);
  expect(own.change).toBe(-theirs.change);
});

test("any joust starts at the exact solver's chance, ends at its result, and has a verdict for each move", () => {
  fc.assert(
    fc.property(anyBuiltIn, anyLoadouts, anyPicks, (builtIn, loadouts, picks) => {
      const { states, moves, result } = playOut(short(1, builtIn), loadouts, picks);
      const [{ setup, stamina, score }] = states;
      const { start, steps, playedOut } = analyse(states[0], moves, { maxPositions: Infinity });
      const { guaranteed } = new ExactSolver(setup).analyse({ passesRidden: 0, stamina, lead: score.a - score.b });

      expect(start.chances.a).toBeCloseTo(guaranteed.a, 3);
      expect([playedOut, steps.at(-1).after.chances.a]).toEqual([true, { a: 1, b: 0 }[result.winner] ?? 0.5]);
      expect(steps.map(({ decisions }) => Object.fromEntries(decisions.map((each) => [each.seat, each.move])))).toEqual(
        moves,
      );
      // A rider who chooses alone has nothing to guess, so the whole fall in their chance is their own doing.
      for (const { decisions } of steps.filter((step) => step.decisions.length === 1))
        expect(decisions[0].cost).toBeCloseTo(-decisions[0].change, 2);
    }),
    { numRuns: 4 },
  );
});

test("a lead that the start gives is counted", () => {
  const start = duelists(short(1));
  const ahead = { ...start, score: { a: 0, b: 15 * start.setup.one } };
  for (const maxPositions of [0, Infinity])
    expect(analyse(ahead, [], { maxPositions }).start.chances.b).toBeGreaterThan(0.9);
});

test("past its limit it estimates the earliest steps, says so, and comes close", () => {
  const start = joust.start(short(2), { a: bare("charger"), b: bare("duelist") });
  const { moves } = playOut(start.setup.rules, start.loadouts, [4, 4, 0, 0]);
  const reported = [];
  const exact = analyse(start, moves);
  const limited = analyse(start, moves, { maxPositions: 100, onProgress: (share) => reported.push(share) });

  expect([exact.start.exact, limited.start.exact, limited.steps.at(-1).exact]).toEqual([true, false, true]);
  expect(limited.steps.at(-1)).toEqual(exact.steps.at(-1));
  expect(Math.abs(limited.start.chances.a - exact.start.chances.a)).toBeLessThan(0.05);
  expect(reported).toEqual([...new Set(reported)].sort((x, y) => x - y));
  expect([reported.length > 10, reported.at(-1)]).toEqual([true, 1]);
});

test("a melee that is too large for the limit is estimated too", () => {
  const { start } = analyse(onFoot(duel()), [], { maxPositions: 1 });
  expect(start).toEqual({ chances: { a: 0.5, b: 0.5 }, exact: false });
});

test("a match that ended early keeps the chances that were left, and a shift that timed out is marked", () => {
  const declared = stepsOf([{ a: "slow/coup-de-pointe", b: "fast/coup-fort" }]);
  const { steps, playedOut } = analyseJoust(duelists(short(2, RULESETS.classic)), [
    ...declared,
    { moves: { a: { move: "hold", silent: true } } },
  ]);
  expect(playedOut).toBe(false);
  expect(steps.map(({ decisions }) => decisions.map(({ silent }) => silent))).toEqual([[false, false], [true]]);
  expect(analyse(duelists(short(1)), [])).toEqual({
    start: { chances: { a: 0.5, b: 0.5 }, exact: true },
    steps: [],
    playedOut: false,
  });
});

test.each([
  [[{ a: "fast/coup-fort" }], {}, "Step 1 lacks a legal move by seat b."],
  [[{ a: "hold", b: "hold" }], {}, "Step 1 lacks a legal move by seat a."],
  [[{ a: "fast/coup-fort", b: "fast/port-de-lance" }, {}], {}, "Step 2 comes after the end of the joust."],
  [[], { maxPositions: Number.NaN }, "maxPositions must be 0 or more."],
])("%j with %j is refused", (moves, options, cause) => {
  expect(() => analyse(duelists(short(1, RULESETS.classic)), moves, options)).toThrow(cause);
});
