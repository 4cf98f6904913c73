import type { JoustSetup } from "../clash.ts";
import type { Joust } from "../flow.ts";
import type { Chances } from "./chances.ts";
import { EstimatedChances } from "./estimated-chances.ts";
import { ExactChances } from "./exact-chances.ts";
import { type StepPayoffs, StepSolver } from "./step-payoffs.ts";

export interface SolvedState {
  payoffs: StepPayoffs;
  exact: boolean;
}

/** A rough measure of the time that a state takes, for reporting progress. */
function workOf({ phase, setup, passes }: Joust): number {
  return phase.name === "declare" ? (setup.rules.passes - passes.length) ** 2 : 0.2;
}

/** The share of the progress that is kept for estimates, since they may turn out to be needed. */
const ESTIMATES = 0.2;

/**
 * Solves the step that each state asks for. It starts from the last, which is the cheapest and whose positions the
 * earlier ones reuse. Once the exact solver has used up `maxPositions`, the remaining states are estimated.
 */
export function solveStates(
  setup: JoustSetup,
  states: Joust[],
  maxPositions: number,
  onProgress: (share: number) => void,
): SolvedState[] {
  const solved: SolvedState[] = [];
  const left = [...states];
  let progress = 0;

  /** Solves the states that are left, and moves the progress up to `until`. */
  function solveLeft(chances: Chances, exact: boolean, until: number): void {
    const solver = new StepSolver(chances);
    const perWork = (until - progress) / left.reduce((sum, state) => sum + workOf(state), 0);
    for (let state = left.at(-1); state; state = left.at(-1)) {
      const [from, work] = [progress, perWork * workOf(state)];
      const payoffs = solver.payoffs(state, (share) => {
        progress = Math.min(until, from + share * work);
        onProgress(progress);
      });
      solved.unshift({ payoffs, exact });
      left.pop();
    }
  }

  try {
    if (maxPositions > 0) solveLeft(new ExactChances(setup, maxPositions), true, 1 - ESTIMATES);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  if (left.length > 0) solveLeft(new EstimatedChances(setup), false, 1);
  return solved;
}
