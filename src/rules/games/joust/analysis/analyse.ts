import { type BySeat, bySeat, isResult, type Moves, SEATS, type Seat } from "../../../game/index.ts";
import { type Joust, legal, next, play } from "../flow.ts";
import { type Judgement, judge, rounded } from "./decision.ts";
import { affordablePositions } from "./exact-chances.ts";
import { solveStates } from "./solve-states.ts";
import { chanceOfResult, solveRows } from "./step-payoffs.ts";

/** A closed step, as a transcript lists it. */
export interface PlayedStep {
  moves: Partial<BySeat<{ move: string; silent?: true }>>;
}

export interface AnalysisOptions {
  /**
   * How many positions the exact solver may visit before the earlier steps are estimated. The default allows a few
   * seconds, and Infinity lifts the limit.
   */
  maxPositions?: number;
  /** Gets the share of the work that is done, each time that it passes a hundredth. */
  onProgress?(share: number): void;
}

export interface AnalysedPosition {
  /** Each rider's chance of winning if both play perfectly from here on. A draw counts as half. */
  chances: BySeat<number>;
  /** False if the chances are estimates. */
  exact: boolean;
}

export interface Decision extends Judgement {
  seat: Seat;
  move: string;
  /** The rider ran out of time, so this is the step's default move. */
  silent: boolean;
  /** What the step did to the rider's chance, with the opponent's move. */
  change: number;
}

export interface AnalysedStep {
  number: number;
  name: string;
  /** The number of the pass or, in the melee, of the round. */
  exchange: number;
  /** False if the decisions were judged by estimates. */
  exact: boolean;
  decisions: Decision[];
  after: AnalysedPosition;
}

export interface JoustAnalysis {
  start: AnalysedPosition;
  steps: AnalysedStep[];
  /** False if the match ended early, as by a resignation. The last chances are then those that the riders still had. */
  playedOut: boolean;
}

/** The state before each step, and after the last. */
function statesOf(start: Joust, steps: readonly PlayedStep[]): Joust[] {
  const states = [start];
  for (const [i, { moves }] of steps.entries()) {
    const state = states[i] as Joust;
    const step = next(state);
    if (isResult(step)) throw new Error(`Step ${i + 1} comes after the end of the joust.`);
    const played: Moves = {};
    for (const seat of step.seats) {
      const move = moves[seat]?.move;
      if (!move || !legal(state, seat).includes(move))
        throw new Error(`Step ${i + 1} lacks a legal move by seat ${seat}.`);
      played[seat] = move;
    }
    states.push(play(state, played));
  }
  return states;
}

function positionOf(chance: number, exact: boolean): AnalysedPosition {
  const a = rounded(Math.max(0, Math.min(1, chance)));
  return { chances: { a, b: rounded(1 - a) }, exact };
}

function inHundredths(onProgress: AnalysisOptions["onProgress"]): (share: number) => void {
  let reported = 0;
  return (share) => {
    const hundredths = Math.floor(share * 100);
    if (hundredths <= reported) return;
    reported = hundredths;
    onProgress?.(hundredths / 100);
  };
}

/**
 * Each rider's chances after every step of a joust, and a verdict on each decision. `start` is the state that
 * `joust.start` gave. It assumes that both riders know each other's gear. It blocks for seconds, so run it in a worker.
 */
export function analyseJoust(start: Joust, steps: readonly PlayedStep[], options: AnalysisOptions = {}): JoustAnalysis {
  const { maxPositions = affordablePositions(start.setup) } = options;
  if (!(maxPositions >= 0)) throw new RangeError("maxPositions must be 0 or more.");
  const onProgress = inHundredths(options.onProgress);
  const states = statesOf(start, steps);
  const ending = next(states.at(-1) as Joust);
  const solved = solveStates(start.setup, isResult(ending) ? states.slice(0, -1) : states, maxPositions, onProgress);
  const positions = solved.map(({ payoffs, exact }) => positionOf(solveRows(payoffs.rows).value, exact));
  if (isResult(ending)) positions.push(positionOf(chanceOfResult(ending), true));

  const analysed = steps.map(({ moves }, i): AnalysedStep => {
    const { phase, passes, rounds } = states[i] as Joust;
    const { payoffs, exact } = solved[i] as (typeof solved)[number];
    const [before, after] = positions.slice(i, i + 2) as [AnalysedPosition, AnalysedPosition];
    const change = bySeat((seat) => rounded(after.chances[seat] - before.chances[seat]));
    const decisions = SEATS.flatMap((seat) => {
      const { move, silent = false } = moves[seat] ?? {};
      if (!move || !payoffs.moves[seat].includes(move)) return [];
      return { seat, move, silent, change: change[seat], ...judge(payoffs, seat, move, change[seat]) };
    });
    const exchange = (phase.name === "melee" ? rounds : passes).length + 1;
    return { number: i + 1, name: phase.name, exchange, exact, decisions, after };
  });
  onProgress(1);
  return { start: positions[0] as AnalysedPosition, steps: analysed, playedOut: isResult(ending) };
}
