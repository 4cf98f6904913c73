import type { FeedEvent } from "../../api/feed.ts";
import type { Refund } from "../../api/voids.ts";
import { type Habits, MATCHES_REMEMBERED } from "../../rules/bots/habits.ts";
import { iso } from "../../rules/game/schemas.ts";
import type { AnySeat, ByAnySeat, Teams } from "../../rules/game/seats.ts";
import { type Conduct, withNoShow } from "../../rules/ladder/conduct.ts";
import {
  afterMatch,
  changesOf,
  type Opponent,
  type PlayerRating,
  type Rating,
  UNRATED,
} from "../../rules/ladder/rating.ts";
import { type RatingScope, ratingIn, ratingKey, scopeOfKey } from "../../rules/ladder/seasons.ts";
import type { Queueing } from "../../rules/ladder/tally.ts";
import { type FinalResult, hasWon, type Origin } from "../../rules/referee/match.ts";
import { withEvents } from "./feed-log.ts";
import type { PlayerData } from "./storage.ts";

/** A finished match, from one player's side. */
export interface MatchSummary {
  ruleset: string;
  origin: Origin;
  rated: boolean;
  seat: AnySeat;
  /** With teams, the first opponent. */
  opponentId: string;
  result: FinalResult;
  teams?: Teams;
  playerIds?: ByAnySeat<string>;
}

/** What a match tells each of its players when it is over. */
export interface MatchEnding {
  matchId: string;
  endedAt: number;
  game: string;
  tournamentId?: string;
  habits: Habits;
  queueing?: Queueing;
  /** For a ladder match in which the player never moved. */
  conduct?: Exclude<Conduct, "moved">;
  /** Left out for an aborted match. */
  summary?: MatchSummary;
  /** For a rated match: the opponent's rating as it was at pairing. */
  against?: RatingScope & { opponent: Opponent };
}

/** One row of a player's history. Rows copied from D1 have no `habits` or `after`, and may lack either other part. */
export interface MatchResult {
  matchId: string;
  endedAt: number;
  game?: string;
  tournamentId?: string;
  summary?: MatchSummary;
  habits?: Habits;
  /** Its `bracket` is a `ratingKey`, which includes the season. */
  change?: { bracket: string; number: number; before: number; rating: number; deviation: number };
  /** With `change.before`, the whole rating that the match started from. */
  from?: Omit<Rating, "rating">;
  after?: { rating: PlayerRating; version: number };
  queueing?: Queueing;
  conduct?: MatchEnding["conduct"];
  /** Set once the match has been voided. */
  voided?: { refund?: Refund };
}

export function nextVersion({ version }: PlayerData): number {
  return Math.max(version + 1, Date.now());
}

export function scoreIn({ result, seat }: MatchSummary): number {
  return result.winner === null ? 0.5 : Number(hasWon(result, seat));
}

/** Works out what a match does to this player's rating. */
export function resultOf(data: PlayerData, { against, ...ending }: MatchEnding): MatchResult {
  const { summary, endedAt } = ending;
  if (!against || !summary) return ending;
  const before = ratingIn(data.ratings, against);
  const { deviation, volatility } = before ?? UNRATED;
  const rating = afterMatch(before, against.opponent, scoreIn(summary), endedAt);
  return {
    ...ending,
    change: {
      bracket: ratingKey(against),
      number: changesOf(rating),
      before: (before ?? UNRATED).rating,
      rating: rating.rating,
      deviation: rating.deviation,
    },
    from: { deviation, volatility },
    after: { rating, version: nextVersion(data) },
  };
}

/** What the player's feed says of a match that is over. */
export function eventsOf({ matchId, tournamentId, endedAt, summary, change }: MatchResult): FeedEvent[] {
  const about = { at: iso(endedAt), matchId, tournamentId };
  if (!summary) return [{ type: "match.aborted", ...about }];
  const { result, seat } = summary;
  const finished: FeedEvent = { type: "match.finished", ...about, result, won: hasWon(result, seat) };
  if (!change) return [finished];
  const { bracket, before, rating: after } = change;
  return [finished, { type: "rating.changed", ...about, rating: { ...scopeOfKey(bracket), before, after } }];
}

/** The player once a match is over. */
export function withResult(data: PlayerData, result: MatchResult): PlayerData {
  const { matchId, endedAt, game, summary, habits = {}, change, after, conduct } = result;
  // An aborted match leaves no history, so only its place in the list shows that it is news.
  const isAnnounced = summary || data.matches.some((each) => each.matchId === matchId);
  const known = (game && data.habits[game]) || [];
  const isNews = game && Object.keys(habits).length > 0 && !known.some(([id]) => id === matchId);
  return {
    ...data,
    feed: withEvents(data.feed, isAnnounced ? eventsOf(result) : []),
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
    ...(conduct === "no-show" && { noShows: withNoShow(data.noShows, { matchId, at: endedAt }) }),
    ...(conduct && change && { neverMoved: data.neverMoved + 1 }),
    ...(summary && { resultsUpTo: Math.max(data.resultsUpTo, endedAt) }),
  };
}
