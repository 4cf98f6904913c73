import type { BySeat, Seat } from "../game/seats.ts";

export const FORMATS = ["single-elimination", "double-elimination", "swiss", "round-robin", "groups"] as const;
export const TOURNAMENT_STATUSES = ["registering", "running", "paused", "finished", "cancelled"] as const;
export const DRAW_RULES = ["replay", "higher-seed"] as const;
export const ENTRANT_STATUSES = ["in", "withdrawn", "disqualified", "absent", "waiting"] as const;
export const PAIRING_STATUSES = ["waiting", "playing", "finished"] as const;
export const SIDES = ["main", "upper", "lower", "final", "group", "third-place"] as const;
export const DECISIONS = ["played", "bye", "walkover", "forfeit", "double-forfeit", "higher-seed", "ruling"] as const;

export type Format = (typeof FORMATS)[number];

export const MAX_ENTRANTS: Record<Format, number> = {
  "single-elimination": 1024,
  "double-elimination": 1024,
  swiss: 256,
  "round-robin": 64,
  groups: 256,
};
export const MAX_WAITING = 256;

/**
 * The rules of pairing and ranking that a new tournament gets. Version 1 pairs each Swiss round without regard to later
 * ones, does not balance seats, and has no rules for unplayed rounds or early leavers.
 */
export const RULES_VERSION = 2;

export interface Structure {
  /** A tournament keeps the version that it was created with. */
  rulesVersion: 1 | 2;
  format: Format;
  /** Odd, from 1 to 9. */
  bestOf: number;
  /** Swiss only. If null, it is computed from the number of entrants at the start. */
  rounds: number | null;
  seeding: "manual" | "rating";
  /** What decides an elimination pairing that is tied. */
  onDraw: (typeof DRAW_RULES)[number];
  /** Whether the losers of the semi-finals meet, in a single elimination or the playoffs after groups. */
  thirdPlace: boolean;
  /** Groups only: the most players in a group, and how many of each group reach the playoffs. */
  groupSize: number | null;
  advance: number | null;
  /** Entrants beyond this many go on the waiting list. */
  maxEntrants: number | null;
  /** Whether the start drops those who have not checked in. */
  checkIn: boolean;
  /** Swiss only: whether players may enter after the start. */
  lateEntry: boolean;
}

/** The fields that a structure stored by the first release lacks. */
export const FIRST_RELEASE_STRUCTURE = {
  rulesVersion: 1,
  thirdPlace: false,
  groupSize: null,
  advance: null,
  maxEntrants: null,
  checkIn: false,
  lateEntry: false,
} as const satisfies Partial<Structure>;

export interface Entrant {
  playerId: string;
  /** Before the start, the requested seed or null. Afterwards, a number from 1 to the number of entrants. */
  seed: number | null;
  rating: number;
  /**
   * Only players who are `in` are paired. `absent` means that neither player came to a pairing. `waiting` is the
   * waiting list, which exists only before the start.
   */
  status: (typeof ENTRANT_STATUSES)[number];
  checkedIn?: boolean;
}

export type Entry = Pick<Entrant, "playerId" | "seed" | "rating">;

/**
 * How a leg ended. A `void` leg does not count, and is played again if the pairing still needs it. If it is also
 * `awarded`, it was stopped in favour of the pairing's winner, and is still listed with the pairing.
 */
export type LegReport =
  { kind: "played"; winner: Seat | null } | { kind: "forfeit"; absent: Seat[] } | { kind: "void"; awarded?: true };

/** One match of a pairing. The pairing's `a` plays in seat a. */
export interface Leg {
  /** Never used twice in a tournament, not even after a ruling. */
  key: string;
  /** Null while the leg is in play. */
  report: LegReport | null;
}

/** Where a seat in a bracket gets its player: the winner or the loser of the earlier pairing at this index. */
export interface SeatSource {
  index: number;
  takes: "winner" | "loser";
}

export interface Pairing {
  /** Short, and safe in a URL. */
  id: string;
  side: (typeof SIDES)[number];
  /** From 1, within its side. */
  round: number;
  /** From 1. Only on the side `group`. */
  group?: number;
  /** Player ids, or null while unknown. In a bye, `b` is null. */
  a: string | null;
  b: string | null;
  status: (typeof PAIRING_STATUSES)[number];
  legs: Leg[];
  /** A player id. Null until finished, and also for a draw or if no player was left. */
  winner: string | null;
  decision: (typeof DECISIONS)[number] | null;
  /** The pairings that the winner and the loser go on to. */
  winnerTo: string | null;
  loserTo: string | null;
  /** Only in a bracket, after its opening round. */
  from?: BySeat<SeatSource>;
}

/** Plain data. A change replaces only the entrants and pairings that it affects, so only those need to be stored. */
export interface Tournament {
  structure: Structure;
  status: (typeof TOURNAMENT_STATUSES)[number];
  /** In order of entry. */
  entrants: Entrant[];
  pairings: Pairing[];
  /** How many legs have ever been started. */
  legsMade: number;
}

export type Command =
  /** Enters all of them or none. Entering a player again updates their seed and rating. */
  | { type: "enter"; entrants: Entry[] }
  | { type: "checkIn"; playerId: string; checkedIn: boolean }
  | { type: "restructure"; structure: Structure }
  | { type: "start" | "pause" | "resume" | "cancel" }
  | { type: "remove"; playerId: string; status: "withdrawn" | "disqualified" }
  | { type: "reinstate"; playerId: string }
  | { type: "report"; legKey: string; report: LegReport }
  /** An organizer's ruling on a pairing: the winner's id, or null for a draw in a format that has draws. */
  | { type: "rule"; pairingId: string; winner: string | null };

export type Effect =
  | { type: "make"; legKey: string; pairingId: string; a: string; b: string }
  /** Ends a leg in play, with a winner or without. `undone` means that a ruling on an earlier pairing cancelled it. */
  | { type: "stop"; legKey: string; winner: Seat | null; undone: boolean }
  | { type: "tournament.started" | "tournament.finished" | "tournament.cancelled" }
  | { type: "pairing.ready" | "pairing.finished"; pairing: Pairing };

export interface TournamentRefusal {
  code: "not_found" | "wrong_status" | "tournament_full" | "invalid_request";
  detail: string;
  errors?: { path: string; message: string }[];
}

/** A command that changes nothing returns the same tournament object. */
export type CommandResult = { tournament: Tournament; effects: Effect[] } | TournamentRefusal;

export interface Score {
  /** Wins, losses and draws count pairings, not legs. */
  wins: number;
  losses: number;
  draws: number;
  /** A win is 1 and a draw a half. */
  points: number;
}

export interface Standing extends Score {
  rank: number;
  playerId: string;
  /** Swiss only: the sum of the opponents' points. */
  buchholz: number | null;
  /** Groups only, after the start: the player's group, and their rank and score within it. */
  group?: Score & { number: number; rank: number };
}
