import type { Moves } from "../contract.ts";
import { type AnySeat, type ByAnySeat, seatsIn } from "../seats.ts";

/** One change of state: `live.advance(state, tick)` if there is a tick, and then `play` if there are moves. */
export interface Turn {
  step: string;
  tick?: number;
  moves?: Moves<AnySeat>;
  /** What the dice showed during that `play`. */
  rolled?: number[];
  /** Set if the change was `leave` for this seat, and not `play`. */
  left?: AnySeat;
}

/** The match that led to a problem. */
export interface Reproduction {
  ruleset: string;
  seed: string | number;
  /** How each seat chose its moves. */
  players: ByAnySeat<string>;
  loadouts: ByAnySeat<unknown>;
  turns: Turn[];
}

/** Something wrong with the game. `checkGame` turns it into a `GameCheckError`. */
export class Problem extends Error {
  constructor(
    message: string,
    options?: ErrorOptions,
    /** Set if the problem belongs to an earlier position than the current one. */
    readonly reproduction?: Reproduction,
  ) {
    super(message, options);
  }
}

/** What `checkGame` rejects with. If one of the game's methods threw, `cause` is what it threw. */
export class GameCheckError extends Error {
  override readonly name = "GameCheckError";

  constructor(
    problem: string,
    /** Absent for a problem that was found without playing. */
    readonly reproduction?: Reproduction,
    options?: ErrorOptions,
  ) {
    super(reproduction ? `${problem}\n\n${reproductionText(reproduction)}` : problem, options);
  }
}

const TURNS_PRINTED = 60;

function reproductionText({ ruleset, seed, players, loadouts, turns }: Reproduction): string {
  const perSeat = (text: (seat: AnySeat) => string | undefined) =>
    seatsIn(players)
      .map((seat) => `${seat}: ${text(seat)}`)
      .join(", ");
  const lines = turns.map((turn, i) => `  ${i + 1}. ${turnText(turn)}`);
  const omitted = lines.length - TURNS_PRINTED;
  if (omitted > 0) lines.splice(TURNS_PRINTED / 2, omitted, `  … ${omitted} more, in the error's reproduction.turns`);
  return [
    `Ruleset: ${ruleset}`,
    `Seed: ${JSON.stringify(seed)}`,
    `Players: ${perSeat((seat) => players[seat])}`,
    `Loadouts: ${perSeat((seat) => JSON.stringify(loadouts[seat]))}`,
    turns.length > 0 ? "Moves:" : "Moves: none yet",
    ...lines,
  ].join("\n");
}

function turnText({ step, tick, moves, rolled, left }: Turn): string {
  const played = Object.entries(moves ?? {}).map(([seat, move]) => `${seat} ${JSON.stringify(move)}`);
  if (left) played.push(`${left} leaves`);
  if (rolled) played.push(`dice ${rolled.join(" ")}`);
  return `${step}${tick === undefined ? "" : `, tick ${tick}`}: ${played.join(", ") || "no input"}`;
}

const LONGEST_QUOTE = 120;

/** Any value as short text, for a message. */
export function quote(value: unknown): string {
  const text = textOf(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

function textOf(value: unknown): string {
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" && typeof value !== "string") return String(value);
  try {
    return JSON.stringify(value) ?? "undefined";
  } catch {
    return "an object that JSON cannot hold";
  }
}
