import type { BotChoice } from "../game/bot-strategy.ts";
import type { Game, Result, Ruleset, Step } from "../game/contract.ts";
import { type BySeat, bySeat, SEATS, type Seat } from "../game/seats.ts";
import type { Opening } from "./commitment.ts";
import type { Options } from "./options.ts";

export const ORIGINS = ["challenge", "ladder", "tournament", "bot"] as const;
export type Origin = (typeof ORIGINS)[number];

/** The parts of a match that are fixed when it is created. Times are in milliseconds since 1970. */
export interface Setup {
  id: string;
  game: string;
  /** Both versions default to 1. */
  gameVersion?: number;
  refereeVersion?: number;
  ruleset: Ruleset;
  options: Options;
  origin: Origin;
  rated: boolean;
  createdAt: number;
  /** The player that each seat is reserved for, or null if anyone may take it. */
  players: BySeat<string | null>;
}

export const CLOCK_CALLS = ["extension", "silence", "timeout", "no-show", "advance"] as const;
export type ClockCall = (typeof CLOCK_CALLS)[number];

export type Submission =
  | { type: "commitment"; step: number; commitment: string; opening?: Opening }
  | { type: "move"; step: number; move: string; salt?: string }
  | { type: "input"; step: number; seq: number; move: string };

/** An entry in a match's log. The whole state of a match can be rebuilt from its setup and its log. */
export type Entry = { at: number } & (
  | { type: "join"; seat: Seat; player: string; loadout: unknown; salt: string }
  // A bot logs its `choice` with its commitment. Until the step closes, that is used only for the bot's own reveal.
  | (Submission & { seat: Seat; choice?: BotChoice })
  | { type: "resign"; seat: Seat }
  | { type: "clock"; call: ClockCall; seats: Seat[] }
  // From an organizer: `ruling` ends the match, with or without a winner, and `grace` gives more time to show up.
  | { type: "ruling"; winner: Seat | null }
  | { type: "grace"; seconds: number }
  // From the server: the match cannot continue, and ends unrated with no result.
  | { type: "abort"; reason: string }
  | { type: "rematch"; matchId: string }
);

export interface SeatState {
  player: string | null;
  joined: { loadout: unknown; salt: string; commitment: string } | null;
  reserveMs: number;
}

/** What one seat has done in one step. */
export interface SeatMove {
  commitment?: string;
  /** A move and salt sent with the commitment. The referee reveals them once every seat has committed. */
  escrow?: Opening;
  /** Set once the move is played or revealed. It is secret until the step closes. */
  move?: string;
  salt?: string;
  /** The seat ran out of time, so `move` is the step's default move (its `silence`). */
  silent?: true;
}

export interface Input {
  seat: Seat;
  seq: number;
  tick: number;
  move: string;
  /** For a bot's input: the move that it predicted from the opponent. */
  expected?: string;
}

export interface StepRecord extends Step {
  number: number;
  /** How many entries the log had when the step opened. */
  openedAfter: number;
  /** What each seat has sent in this step. */
  hands: Partial<BySeat<SeatMove>>;
  inputs: Input[];
  /** The number of each seat's latest input. */
  lastSeq: Partial<BySeat<number>>;
  /** In a live step, the tick that the state has been advanced to. */
  tick: number;
  /** In a live step, the game's state at tick 0. */
  openedOn?: unknown;
}

export type Ending = { at: number } & ({ result: Result } | { abortReason: string });

export interface Match {
  game: Game;
  setup: Setup;
  log: Entry[];
  /** 1, plus one for each entry. */
  version: number;
  /** The time of the latest entry, or of the match's creation if there is none. */
  updatedAt: number;
  seats: BySeat<SeatState>;
  /** The game's state. Null until both players have joined. */
  state: unknown;
  /** The current step, or the step that was open when the match ended early. */
  step: StepRecord | null;
  closed: StepRecord[];
  /** When the running clock started; in a live step, the moment of tick 0. */
  since: number;
  extensions: number;
  ending: Ending | null;
  rematchId: string | null;
}

export const STATUSES = ["open", "active", "finished", "aborted"] as const;
export type Status = (typeof STATUSES)[number];

export function openMatch(game: Game, setup: Setup): Match {
  const reserveMs = setup.options.reserveSeconds * 1000;
  return {
    game,
    setup,
    log: [],
    version: 1,
    updatedAt: setup.createdAt,
    seats: bySeat((seat) => ({ player: setup.players[seat], joined: null, reserveMs })),
    state: null,
    step: null,
    closed: [],
    since: setup.createdAt,
    extensions: 0,
    ending: null,
    rematchId: null,
  };
}

export function statusOf({ ending, state }: Match): Status {
  if (ending) return "result" in ending ? "finished" : "aborted";
  return state === null ? "open" : "active";
}

/** The seats of a match, in order. Code that does not depend on there being two should loop over these. */
export function seatsOf({ players }: Pick<Setup, "players">): Seat[] {
  return SEATS.filter((seat) => seat in players);
}

export function seatOf(match: Match, player: string | null): Seat | null {
  return seatsOf(match.setup).find((seat) => player !== null && match.seats[seat].player === player) ?? null;
}

export function stepNumbered(match: Match, number: number): StepRecord | undefined {
  return match.step?.number === number ? match.step : match.closed[number - 1];
}

export type Todo = "commit" | "reveal" | "move" | "input";

/** What the step is waiting for, and from whom. */
export function awaited(step: StepRecord): { todo: Todo; seats: Seat[] } {
  if (step.kind === "live") return { todo: "input", seats: step.seats };
  const yetToAct = step.seats.filter((seat) => !step.hands[seat]);
  if (step.kind === "open") return { todo: "move", seats: yetToAct };
  if (yetToAct.length > 0) return { todo: "commit", seats: yetToAct };
  return { todo: "reveal", seats: step.seats.filter((seat) => step.hands[seat]?.move === undefined) };
}

export function todoOf(match: Match, seat: Seat | null): Todo | null {
  if (!seat || !match.step || match.ending) return null;
  const { todo, seats } = awaited(match.step);
  return seats.includes(seat) ? todo : null;
}

/** How a match ended, in the shape that views, transcripts and events share. */
export function outcomeOf({ ending }: Match): { result: Result | null; abortReason: string | null } {
  return {
    result: ending && "result" in ending ? ending.result : null,
    abortReason: ending && "abortReason" in ending ? ending.abortReason : null,
  };
}
