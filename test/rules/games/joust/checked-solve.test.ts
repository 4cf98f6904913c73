import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MatrixGame } from "../../../../src/rules/game/matrix-game.ts";
import { checkedSolve } from "../../../../src/rules/games/joust/solver/checked-solve.ts";

// A last pass of a charger against a duelist in tourney. Its wrong answer made the exact solver loop for ever.
const PAYOFFS = JSON.parse(readFileSync(new URL("../../../fixtures/unstable-matrix.json", import.meta.url), "utf8"));

test("a game whose first solution is spoiled by rounding still gets an equilibrium", () => {
  const game = new MatrixGame(18);
  game.payoffs.set(PAYOFFS);
  const value = checkedSolve(game);
  const moves = [...game.rowMix.keys()];
  const againstColumns = moves.map((j) => moves.reduce((sum, i) => sum + game.rowMix[i] * PAYOFFS[i * 18 + j], 0));
  const againstRows = moves.map((i) => moves.reduce((sum, j) => sum + game.columnMix[j] * PAYOFFS[i * 18 + j], 0));

  expect([Math.min(...againstColumns), Math.max(...againstRows)]).toEqual(Array(2).fill(expect.closeTo(value, 7)));
});
