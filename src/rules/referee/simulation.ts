import { isResult, type Moves, type Ruleset, type TeamGame } from "../game/contract.ts";
import { NO_DICE } from "../game/dice.ts";
import { ALL_SEATS, type AnySeat, type ByAnySeat } from "../game/seats.ts";
import { type Draw, rollInto } from "./dice.ts";

export interface StepRefusal {
  /** From 0. */
  index: number;
  seat?: AnySeat;
  /** True if the rules forbid the move. False if a move is missing or unexpected. */
  illegal: boolean;
  message: string;
}

function refusalOfStep(game: TeamGame, state: unknown, moves: Moves<AnySeat>): Omit<StepRefusal, "index"> | null {
  const step = game.next(state);
  if (isResult(step)) return { illegal: false, message: "The match was over before this step" };
  if (step.kind === "live")
    return { illegal: false, message: `The ${step.name} step is played in real time, and cannot be simulated` };
  for (const seat of ALL_SEATS) {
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

/** Plays steps with no referee: no commitments, and no clock. The same seed gives the same dice. */
export function simulate(
  game: TeamGame,
  rules: Ruleset,
  loadouts: ByAnySeat<unknown>,
  steps: Moves<AnySeat>[],
  seed = "",
): { state: unknown } | StepRefusal {
  let state = game.start(rules, loadouts);
  let drawn = 0;
  for (const [index, moves] of steps.entries()) {
    const refusal = refusalOfStep(game, state, moves);
    if (refusal) return { index, ...refusal };
    const draws: Draw[] = [];
    state = game.play(state, moves, game.usesDice?.(rules) ? rollInto(draws, () => seed, index + 1, drawn) : NO_DICE);
    drawn += draws.length;
  }
  return { state };
}
