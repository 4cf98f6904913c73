/** Rounds a chance from 0 to 1 to one of `levels` evenly spaced values. */
export function toLevel(chance: number, levels: number): number {
  return ((chance * levels + 0.5) | 0) / levels;
}

/**
 * Payoffs that differ only by noise give the simplex method pivots too small to trust, and on rare games it then
 * throws. So `solve` must round its payoffs with `toLevel`, and is run again with fewer levels if it fails.
 */
export function solveRounded<T>(solve: (levels: number) => T): T {
  try {
    return solve(2 ** 16);
  } catch {
    return solve(2 ** 8);
  }
}
