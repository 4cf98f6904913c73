// Checks that what a game's methods return has the shape that the contract gives it.
import type { BotChoice } from "../bot-strategy.ts";
import type { Result, Step, TeamGame } from "../contract.ts";
import { ALL_SEATS, type AnySeat } from "../seats.ts";
import { Problem, quote } from "./error.ts";

/** The most that a transcript holds of a move or a step's name. */
export const MAX_TEXT_LENGTH = 200;

export function checkState(method: string, state: unknown): void {
  if (state === null || state === undefined) throw new Problem(`${method} returned ${state}. It must return a state.`);
}

export function checkMoveText(source: string, move: unknown): void {
  if (typeof move !== "string") throw new Problem(`${source} is ${quote(move)}, but a move must be a string.`);
  if (move.length > MAX_TEXT_LENGTH) {
    throw new Problem(`${source} has ${move.length} characters, and the limit is ${MAX_TEXT_LENGTH}: ${quote(move)}`);
  }
}

export function checkLegal(seat: AnySeat, legal: unknown): void {
  if (legal === null) return;
  if (!Array.isArray(legal)) {
    throw new Problem(`legal returned ${quote(legal)} for seat ${seat}. It must return an array of moves, or null.`);
  }
  for (const move of legal) checkMoveText("A move that legal lists", move);
}

export function checkObjection(move: string, objection: unknown): void {
  if (objection === null || (typeof objection === "string" && objection !== "")) return;
  throw new Problem(
    `objection returned ${quote(objection)} for ${quote(move)}. It must return null for a legal move, or else a reason.`,
  );
}

export function checkBotChoice(method: string, choice: BotChoice | null | undefined): asserts choice is BotChoice {
  if (typeof choice !== "object" || choice === null) {
    throw new Problem(`${method} returned ${quote(choice)}. It must return { move }.`);
  }
  checkMoveText(`The move from ${method}`, choice.move);
}

export function checkNext(game: TeamGame, next: Step<AnySeat> | Result<AnySeat>): void {
  if (typeof next !== "object" || next === null) {
    throw new Problem(`next returned ${quote(next)}. It must return a step or a result.`);
  }
  const [what, problem] = "winner" in next ? ["result", problemInResult(next)] : ["step", problemInStep(game, next)];
  if (problem) throw new Problem(`next returned the malformed ${what} ${quote(next)}: ${problem}.`);
  if ("silence" in next && next.silence !== undefined) checkMoveText("The step's silence", next.silence);
}

function problemInResult({ winner, reason, ...others }: Result<AnySeat>): string | null {
  if (winner !== null && !ALL_SEATS.includes(winner)) return `its winner must be ${ALL_SEATS.join(", ")} or null`;
  if (typeof reason !== "string") return "its reason must be a string";
  const [extra] = Object.entries(others).find(([, value]) => value !== undefined) ?? [];
  return extra ? `a transcript has no place for "${extra}". Put that in the view` : null;
}

function problemInStep(game: TeamGame, { name, kind, seats, seconds }: Step<AnySeat>): string | null {
  if (typeof name !== "string" || name.length < 1 || name.length > MAX_TEXT_LENGTH) {
    return `it needs a name of 1 to ${MAX_TEXT_LENGTH} characters or, if it is a result, a winner`;
  }
  if (!["sealed", "open", "live"].includes(kind)) return "its kind must be sealed, open or live";
  const known = Array.isArray(seats) && seats.length > 0 && seats.every((seat) => ALL_SEATS.includes(seat));
  if (!known || new Set(seats).size < seats.length)
    return `its seats must be one or more of ${ALL_SEATS.join(", ")}, once each`;
  if (seconds !== undefined && !(Number.isInteger(seconds) && seconds >= 1))
    return "its seconds must be a whole number from 1";
  if (kind === "open" && seats.length > 1) return "an open step asks one seat. Use a sealed step to ask several";
  return kind === "live" && !game.live ? "it is live, but the game has no live clock" : null;
}
