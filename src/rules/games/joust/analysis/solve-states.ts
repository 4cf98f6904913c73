import type { JoustSetup } from "../clash.ts";
import type { Joust } from "../flow.ts";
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
  const total = states.reduce((sum, state) => sum + workOf(state), 0);
  let progress = 0;

  try {
    const exact = new StepSolver(new ExactChances(setup, maxPositions));
    for (let state = left.at(-1); state && maxPositions > 0; state = left.at(-1)) {
      const [from, work] = [progress, ((1 - ESTIMATES) * workOf(state)) / total];
      const payoffs = exact.payoffs(state, (share) => {
        progress = from + share * work;
        onProgress(progress);
      });
      solved.unshift({ payoffs, exact: true });
      left.pop();
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  if (left.length === 0) return solved;

  const estimate = new StepSolver(
    new EstimatedChances(setup, (share) => onProgress(progress + share * (1 - progress))),
  );
  return [...left.map((state) => ({ payoffs: estimate.payoffs(state), exact: false })), ...solved];
}
