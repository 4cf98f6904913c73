import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { solve } from "yalps";
import { MatrixGame } from "../../../src/rules/game/matrix-game.ts";

/** Few distinct payoffs make the degenerate games that a simplex can cycle on. */
const anyGame = fc.tuple(fc.integer({ min: 1, max: 18 }), fc.constantFrom(1, 2, 1000)).chain(([size, max]) => {
  const row = fc.array(fc.noBias(fc.integer({ min: 0, max })), { minLength: size, maxLength: size });
  return fc.array(row, { minLength: size, maxLength: size });
});

function solved(rows) {
  const game = new MatrixGame(rows.length);
  game.payoffs.set(rows.flat());
  return { value: game.solve(), rowMix: [...game.rowMix], columnMix: [...game.columnMix] };
}

test("rock, paper and scissors are each played a third of the time", () => {
  const thirds = Array(3).fill(expect.closeTo(1 / 3, 9));
  expect(
    solved([
      [0, -1, 1],
      [1, 0, -1],
      [-1, 1, 0],
    ]),
  ).toEqual({ value: expect.closeTo(0, 9), rowMix: thirds, columnMix: thirds });
});

test("neither side can do better against the other's mix", () => {
  fc.assert(
    fc.property(anyGame, (rows) => {
      const { value, rowMix, columnMix } = solved(rows);
      const mean = (payoffs, mix) => payoffs.reduce((sum, payoff, i) => sum + payoff * mix[i], 0);
      expect(Math.max(...rows.map((row) => mean(row, columnMix)))).toBeCloseTo(value, 5);
      expect(
        Math.min(
          ...rows.map((_, j) =>
            mean(
              rows.map((row) => row[j]),
              rowMix,
            ),
          ),
        ),
      ).toBeCloseTo(value, 5);
      for (const mix of [rowMix, columnMix]) expect(mix.reduce((sum, each) => sum + each)).toBeCloseTo(1, 7);
    }),
    { numRuns: 500 },
  );
});

test("its value is the one that a general LP solver finds", () => {
  fc.assert(
    fc.property(anyGame, (rows) => {
      const { result } = solve({
        direction: "maximize",
        objective: "sum",
        constraints: rows.map((_, i) => [i, { max: 1 }]),
        variables: rows.map((_, j) => [j, [["sum", 1], ...rows.map((row, i) => [i, row[j] + 1])]]),
      });
      expect(1 / (solved(rows).value + 1)).toBeCloseTo(result, 7);
    }),
  );
});

// A last pass of a charger against a duelist in tourney. Its wrong answer made the exact solver loop for ever.
const PAYOFFS = JSON.parse(readFileSync(new URL("../../fixtures/unstable-matrix.json", import.meta.url), "utf8"));

test("a game whose first solution is spoiled by rounding still gets an equilibrium", () => {
  const game = new MatrixGame(18);
  game.payoffs.set(PAYOFFS);
  const value = game.solve();
  const moves = [...game.rowMix.keys()];
  const againstColumns = moves.map((j) => moves.reduce((sum, i) => sum + game.rowMix[i] * PAYOFFS[i * 18 + j], 0));
  const againstRows = moves.map((i) => moves.reduce((sum, j) => sum + game.columnMix[j] * PAYOFFS[i * 18 + j], 0));

  expect([Math.min(...againstColumns), Math.max(...againstRows)]).toEqual(Array(2).fill(expect.closeTo(value, 7)));
});
