import type { BotChoice } from "../game/bot-strategy.ts";
import type { Result, Ruleset, Step, TeamGame } from "../game/contract.ts";
import { type AnySeat, atSeat, type ByAnySeat, mapSeats, seatsIn, type Teams, teamOf } from "../game/seats.ts";
import type { Opening } from "./commitment.ts";
import type { Draw } from "./dice.ts";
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
  players: ByAnySeat<string | null>;
  /** Left out for a match with two seats. */
  teams?: Teams;
  /** For a ruleset with dice. It predicts every draw, so it must not leave the server until the match is over. */
  diceSecret?: string;
}

export const CLOCK_CALLS = ["extension", "silence", "timeout", "no-show", "advance"] as const;
export type ClockCall = (typeof CLOCK_CALLS)[number];

export type Submission =
  | { type: "commitment"; step: number; commitment: string; opening?: Opening }
  | { type: "move"; step: number; move: string; salt?: string }
  | { type: "input"; step: number; seq: number; move: string };

/** An entry in a match's log. The whole state of a match can be rebuilt from its setup and its log. */
export type Entry = { at: number } & (
  | { type: "join"; seat: AnySeat; player: string; loadout: unknown; salt: string }
  // A bot logs its `choice` with its commitment. Until the step closes, that is used only for the bot's own reveal.
  | (Submission & { seat: AnySeat; choice?: BotChoice })
  | { type: "resign"; seat: AnySeat }
  | { type: "clock"; call: ClockCall; seats: AnySeat[] }
  // From an organizer: `ruling` ends the match, with or without a winner, and `grace` gives more time to show up.
  | { type: "ruling"; winner: AnySeat | null }
  | { type: "grace"; seconds: number }
  // From the server: the match cannot continue, and ends unrated with no result.
  | { type: "abort"; reason: string }
  | { type: "rematch"; matchId: string }
);

export interface SeatState {
  player: string | null;
  joined: { loadout: unknown; salt: string; commitment: string } | null;
  reserveMs: number;
  /** With teams: why the seat is out of a match that its team may still win. */
  left?: string;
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
  seat: AnySeat;
  seq: number;
  tick: number;
  move: string;
  /** For a bot's input: the move that it predicted from the opponent. */
  expected?: string;
  /** What the dice showed, if the game rolled any for this input. */
  rolled?: number[];
  /** Set if this is no input, but the moment at which the seat left. */
  left?: true;
}

export interface StepRecord extends Step<AnySeat> {
  number: number;
  /** How many entries the log had when the step opened. */
  openedAfter: number;
  /** Those of `seats` that left the match during this step. */
  gone?: AnySeat[];
  /** The game's state before each leaving in this step, in which a seat may have sealed its move. */
  earlierStates?: unknown[];
  /** What each seat has sent in this step. */
  hands: Partial<ByAnySeat<SeatMove>>;
  inputs: Input[];
  /** The number of each seat's latest input. */
  lastSeq: Partial<ByAnySeat<number>>;
  /** In a live step, the tick that the state has been advanced to. */
  tick: number;
  /** In a live step, the game's state at tick 0. */
  openedOn?: unknown;
}

export interface FinalResult extends Result<AnySeat> {
  /** With teams: the seats of the team that won, of which `winner` is the first. Empty for a draw. */
  winners?: AnySeat[];
}

export type Ending = { at: number } & ({ result: FinalResult } | { abortReason: string });

export interface Match {
  game: TeamGame;
  setup: Setup;
  log: Entry[];
  /** 1, plus one for each entry. */
  version: number;
  /** The time of the latest entry, or of the match's creation if there is none. */
  updatedAt: number;
  seats: ByAnySeat<SeatState>;
  /** The game's state. Null until every player has joined. */
  state: unknown;
  /** The current step, or the step that was open when the match ended early. */
  step: StepRecord | null;
  closed: StepRecord[];
  draws: Draw[];
  /** When the running clock started; in a live step, the moment of tick 0. */
  since: number;
  extensions: number;
  ending: Ending | null;
  rematchId: string | null;
}

export const STATUSES = ["open", "active", "finished", "aborted"] as const;
export type Status = (typeof STATUSES)[number];

export function openMatch(game: TeamGame, setup: Setup): Match {
  const reserveMs = setup.options.reserveSeconds * 1000;
  return {
    game,
    setup,
    log: [],
    version: 1,
    updatedAt: setup.createdAt,
    seats: mapSeats(setup.players, (player) => ({ player, joined: null, reserveMs })),
    state: null,
    step: null,
    closed: [],
    draws: [],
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
export function seatsOf({ players }: Pick<Setup, "players">): AnySeat[] {
  return seatsIn(players);
}

export function seatState({ seats }: Match, seat: AnySeat): SeatState {
  return atSeat(seats, seat);
}

export function seatOf(match: Match, player: string | null): AnySeat | null {
  return seatsOf(match.setup).find((seat) => player !== null && seatState(match, seat).player === player) ?? null;
}

export function stepNumbered(match: Match, number: number): StepRecord | undefined {
  return match.step?.number === number ? match.step : match.closed[number - 1];
}

/** Whether the referee still keeps a closed step's moves from everyone but their owners. */
export function isSecret(match: Match, step: StepRecord | undefined): boolean {
  return step?.secret === true && step.kind === "sealed" && !match.ending;
}

export type Todo = "commit" | "reveal" | "move" | "input";

/** The seats that the step asks, without any that have left. */
export function actingSeats({ seats, gone }: StepRecord): AnySeat[] {
  return gone ? seats.filter((seat) => !gone.includes(seat)) : seats;
}

/** What the step is waiting for, and from whom. */
export function awaited(step: StepRecord): { todo: Todo; seats: AnySeat[] } {
  const seats = actingSeats(step);
  if (step.kind === "live") return { todo: "input", seats };
  const yetToAct = seats.filter((seat) => !step.hands[seat]);
  if (step.kind === "open") return { todo: "move", seats: yetToAct };
  if (yetToAct.length > 0) return { todo: "commit", seats: yetToAct };
  return { todo: "reveal", seats: seats.filter((seat) => step.hands[seat]?.move === undefined) };
}

export function todoOf(match: Match, seat: AnySeat | null): Todo | null {
  if (!seat || !match.step || match.ending) return null;
  const { todo, seats } = awaited(match.step);
  return seats.includes(seat) ? todo : null;
}

/** How a match ended, in the shape that views, transcripts and events share. */
export function outcomeOf({ ending }: Match): { result: FinalResult | null; abortReason: string | null } {
  return {
    result: ending && "result" in ending ? ending.result : null,
    abortReason: ending && "abortReason" in ending ? ending.abortReason : null,
  };
}

export function finalResultOf(teams: Teams | null | undefined, result: Result<AnySeat>): FinalResult {
  if (!teams) return result;
  const winners = result.winner ? teamOf(teams, result.winner) : [];
  return { winner: winners[0] ?? null, winners, reason: result.reason };
}

export function hasWon({ winner, winners }: FinalResult, seat: AnySeat): boolean {
  return winners?.includes(seat) ?? winner === seat;
}
