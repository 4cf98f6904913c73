import type { BySeat, Seat } from "../game/seats.ts";

export const FORMATS = ["single-elimination", "double-elimination", "swiss", "round-robin"] as const;
export const TOURNAMENT_STATUSES = ["registering", "running", "paused", "finished", "cancelled"] as const;
export const DRAW_RULES = ["replay", "higher-seed"] as const;
export const ENTRANT_STATUSES = ["in", "withdrawn", "disqualified", "absent"] as const;
export const PAIRING_STATUSES = ["waiting", "playing", "finished"] as const;
export const SIDES = ["main", "upper", "lower", "final"] as const;
export const DECISIONS = ["played", "bye", "walkover", "forfeit", "double-forfeit", "higher-seed", "ruling"] as const;

export type Format = (typeof FORMATS)[number];

export const MAX_ENTRANTS: Record<Format, number> = {
  "single-elimination": 1024,
  "double-elimination": 1024,
  swiss: 256,
  "round-robin": 64,
};

export interface Structure {
  format: Format;
  /** Odd, from 1 to 9. */
  bestOf: number;
  /** Swiss only. Null until the start works it out from the field. */
  rounds: number | null;
  seeding: "manual" | "rating";
  /** What settles an elimination pairing that is level. */
  onDraw: (typeof DRAW_RULES)[number];
}

export interface Entrant {
  playerId: string;
  /** As asked for, or null. From the start, everyone's place from 1 to the size of the field. */
  seed: number | null;
  rating: number;
  /** `absent`: neither player came to a pairing. Whoever is not `in` is never paired again. */
  status: (typeof ENTRANT_STATUSES)[number];
}

/**
 * How a match of a pairing ended. `void` counts for nothing, and is played again if the pairing still needs it.
 * One that is `awarded` was stopped in favour of the pairing's winner, and stays on its record.
 */
export type Report =
  { kind: "played"; winner: Seat | null } | { kind: "forfeit"; absent: Seat[] } | { kind: "void"; awarded?: true };

/** One match of a pairing, in which the pairing's `a` sits at a. */
export interface Leg {
  /** Never used twice in a tournament, not even after a ruling. */
  key: string;
  /** Null while it is out. */
  report: Report | null;
}

/** Where a seat of a bracket gets its player: from the earlier pairing at this index. */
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
  /** Player ids. Null while unknown, and `b` for a bye. */
  a: string | null;
  b: string | null;
  status: (typeof PAIRING_STATUSES)[number];
  legs: Leg[];
  /** A player id. Null until finished, and then for a draw or if nobody was left. */
  winner: string | null;
  decision: (typeof DECISIONS)[number] | null;
  /** The pairings that the winner and the loser go on to. */
  winnerTo: string | null;
  loserTo: string | null;
  /** Only in a bracket, after its opening round. */
  from?: BySeat<SeatSource>;
}

/** Plain data. A change replaces only the entrants and pairings that it touches, so only those are written. */
export interface Tournament {
  structure: Structure;
  status: (typeof TOURNAMENT_STATUSES)[number];
  /** In order of entry. */
  entrants: Entrant[];
  pairings: Pairing[];
  /** How many legs have been ordered, ever. */
  legsMade: number;
}

export type Command =
  /** All or none. Entering again changes the seed and rating. */
  | { type: "enter"; entrants: Omit<Entrant, "status">[] }
  | { type: "start" | "pause" | "resume" | "cancel" }
  | { type: "remove"; playerId: string; status: "withdrawn" | "disqualified" }
  | { type: "report"; legKey: string; report: Report }
  /** The organizer's word on a pairing: a player id, or null for a draw where the format has draws. */
  | { type: "rule"; pairingId: string; winner: string | null };

export type Effect =
  | { type: "make"; legKey: string; pairingId: string; a: string; b: string }
  /** Ends a leg that is out, for a winner or for nobody. `undone`: a ruling on an earlier pairing has unmade it. */
  | { type: "stop"; legKey: string; winner: Seat | null; undone: boolean }
  | { type: "tournament.started" | "tournament.finished" | "tournament.cancelled" }
  | { type: "pairing.ready" | "pairing.finished"; pairing: Pairing };

export interface TournamentRefusal {
  code: "not_found" | "wrong_status" | "tournament_full" | "invalid_request";
  detail: string;
  errors?: { path: string; message: string }[];
}

/** A command that changes nothing gives back the very same tournament. */
export type CommandResult = { tournament: Tournament; effects: Effect[] } | TournamentRefusal;

export interface Standing {
  rank: number;
  playerId: string;
  /** Counting pairings. */
  wins: number;
  losses: number;
  draws: number;
  /** A win is 1 and a draw a half. */
  points: number;
  /** Swiss only: the sum of the opponents' points. */
  buchholz: number | null;
}
