import { type Game, isResult, type Moves, type Ruleset } from "../game/contract.ts";
import { type BySeat, SEATS, type Seat } from "../game/seats.ts";

export interface StepRefusal {
  /** From 0. */
  index: number;
  seat?: Seat;
  /** True if the rules forbid the move. False if a move is missing or unexpected. */
  illegal: boolean;
  message: string;
}

function refusalOfStep(game: Game, state: unknown, moves: Moves): Omit<StepRefusal, "index"> | null {
  const step = game.next(state);
  if (isResult(step)) return { illegal: false, message: "The match was over before this step" };
  if (step.kind === "live")
    return { illegal: false, message: `The ${step.name} step is played in real time, and cannot be simulated` };
  for (const seat of SEATS) {
    const move = moves[seat];
    if (step.seats.includes(seat) !== (move !== undefined)) {
      return {
        seat,
        illegal: false,
        message: `This is a ${step.name} step, which takes a move from ${step.seats.join(" and ")}`,
      };
    }
    const objection = move === undefined ? null : game.objection(state, seat, move);
    if (objection) return { seat, illegal: true, message: objection };
  }
  return null;
}

/** Plays steps with no referee: no commitments, and no clock. */
export function simulate(
  game: Game,
  rules: Ruleset,
  loadouts: BySeat<unknown>,
  steps: Moves[],
): { state: unknown } | StepRefusal {
  let state = game.start(rules, loadouts);
  for (const [index, moves] of steps.entries()) {
    const refusal = refusalOfStep(game, state, moves);
    if (refusal) return { index, ...refusal };
    state = game.play(state, moves);
  }
  return { state };
}
