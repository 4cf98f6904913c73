import type { Sliced } from "../../../game/index.ts";

const SLICE_OVER = new Error("The slice has solved all of its positions");

/**
 * Splits a recursive solver's work into slices. The solver is interrupted by an exception and started again, and loses
 * little because it remembers each solved position. A generator for each position would be much slower.
 */
export class SliceBudget {
  private left: number;

  constructor(private readonly positionsPerSlice: number) {
    this.left = positionsPerSlice;
  }

  /** The solver calls this once it has stored a position, so that every slice makes progress. */
  count(): void {
    if (--this.left <= 0) throw SLICE_OVER;
  }

  /** `solve` runs once for each slice, so it must not roll dice. */
  *run<T>(solve: () => T): Sliced<T> {
    for (;;) {
      try {
        return solve();
      } catch (error) {
        if (error !== SLICE_OVER) throw error;
      }
      yield;
      this.left = this.positionsPerSlice;
    }
  }
}
