import { type Habits, MATCHES_REMEMBERED } from "../../rules/bots/habits.ts";
import type { Result } from "../../rules/game/contract.ts";
import type { Seat } from "../../rules/game/seats.ts";
import { afterMatch, type PlayerRating, type Rating, UNRATED } from "../../rules/ladder/rating.ts";
import type { Origin } from "../../rules/referee/match.ts";
import type { PlayerData } from "./storage.ts";

/** A finished match, from one player's side. */
export interface MatchSummary {
  ruleset: string;
  origin: Origin;
  rated: boolean;
  seat: Seat;
  opponentId: string;
  result: Result;
}

/** What a match tells each of its players when it is over. */
export interface MatchEnding {
  matchId: string;
  endedAt: number;
  game: string;
  habits: Habits;
  /** Left out for an aborted match. */
  summary?: MatchSummary;
  /** For a rated match: the opponent's rating as it was at pairing. */
  against?: { bracket: string; opponent: Rating };
}

/** One row of a player's history. Rows copied from D1 have no `habits` or `after`, and may lack either other part. */
export interface MatchResult {
  matchId: string;
  endedAt: number;
  game?: string;
  summary?: MatchSummary;
  habits?: Habits;
  change?: { bracket: string; number: number; before: number; rating: number; deviation: number };
  after?: { rating: PlayerRating; version: number };
}

export function nextVersion({ version }: PlayerData): number {
  return Math.max(version + 1, Date.now());
}

/** Works out what a match does to this player's rating. */
export function resultOf(data: PlayerData, { against, ...ending }: MatchEnding): MatchResult {
  const { summary, endedAt } = ending;
  if (!against || !summary) return ending;
  const { bracket, opponent } = against;
  const before = data.ratings[bracket];
  const score = summary.result.winner === null ? 0.5 : Number(summary.result.winner === summary.seat);
  const rating = afterMatch(before, opponent, score, endedAt);
  return {
    ...ending,
    change: {
      bracket,
      number: rating.played,
      before: (before ?? UNRATED).rating,
      rating: rating.rating,
      deviation: rating.deviation,
    },
    after: { rating, version: nextVersion(data) },
  };
}

/** The player once a match is over. */
export function withResult(
  data: PlayerData,
  { matchId, endedAt, game, summary, habits = {}, change, after }: MatchResult,
): PlayerData {
  const known = (game && data.habits[game]) || [];
  const isNews = game && Object.keys(habits).length > 0 && !known.some(([id]) => id === matchId);
  return {
    ...data,
    matches: data.matches.filter((each) => each.matchId !== matchId),
    tickets: data.tickets.map((each) =>
      each.matchId === matchId ? { ...each, status: "matched", search: undefined } : each,
    ),
    ...(isNews && {
      habits: { ...data.habits, [game]: [...known, [matchId, habits] as [string, Habits]].slice(-MATCHES_REMEMBERED) },
    }),
    ...(change &&
      after && {
        ratings: { ...data.ratings, [change.bracket]: after.rating },
        version: Math.max(data.version, after.version),
      }),
    ...(summary && { resultsUpTo: Math.max(data.resultsUpTo, endedAt) }),
  };
}
