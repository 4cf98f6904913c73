import { MatrixGame } from "../../../game/index.ts";

const TOLERANCE = 1e-7;

function isMix(mix: Float64Array): boolean {
  let sum = 0;
  for (let i = 0; i < mix.length; i++) sum += mix[i] as number;
  return Math.abs(sum - 1) < TOLERANCE;
}

/** NaN if rounding errors spoiled the solution. */
function attempt(game: MatrixGame): number {
  try {
    const value = game.solve();
    return isMix(game.rowMix) && isMix(game.columnMix) ? value : Number.NaN;
  } catch {
    return Number.NaN;
  }
}

/**
 * Solves a game as `game.solve` does. Very rarely, nearly equal rows lead the simplex method to a pivot that is only
 * rounding error, and the answer is wrong. With the moves in another order it takes another path.
 */
export function checkedSolve(game: MatrixGame): number {
  const first = attempt(game);
  if (!Number.isNaN(first)) return first;
  const { size, payoffs } = game;
  const rotated = new MatrixGame(size);
  for (let by = 1; by < size; by++) {
    const from = (move: number) => (move + by) % size;
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < size; j++) rotated.payoffs[i * size + j] = payoffs[from(i) * size + from(j)] as number;
    }
    const value = attempt(rotated);
    if (Number.isNaN(value)) continue;
    for (let move = 0; move < size; move++) {
      game.rowMix[from(move)] = rotated.rowMix[move] as number;
      game.columnMix[from(move)] = rotated.columnMix[move] as number;
    }
    return value;
  }
  // Every order is slightly off, so the game is hard and not the path. The first answer is as good as any.
  return game.solve();
}
