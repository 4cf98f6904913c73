// A ladder's seasons, and how a rating passes from one to the next.
import type { Ruleset } from "../game/contract.ts";
import { type PlayerRating, UNRATED } from "./rating.ts";

const DAY_MS = 86_400_000;

export interface Season {
  number: number;
  /** Null for a built-in ladder's first season, which has always been running. */
  startsAt: number | null;
  /** Null follows the built-in ladder's default. */
  ruleset: string | null;
  /** A copy of a custom ruleset, so that pairing needs no database. It is dropped once the season has ended. */
  customRules?: Ruleset;
  /** It was scheduled by `seasonDays`, and not by the operator. */
  isAutomatic?: true;
  /** The Idempotency-Key and body of the request that made it, as hashes. */
  request?: { name: string; hash: string };
}

/** Which of a player's ratings a match counts in. */
export interface RatingScope {
  bracket: string;
  /** By default 1. */
  season?: number;
  /** The share of a rating's distance from 1500 that each new season keeps. */
  carryOver?: number;
}

/** `seasons` is oldest first, and its first has started. */
export function seasonAt(seasons: Season[], now: number): Season {
  return seasons.findLast(({ startsAt }) => (startsAt ?? 0) <= now) ?? (seasons[0] as Season);
}

export function seasonAfter(seasons: Season[], { number }: Season): Season | undefined {
  return seasons.find((each) => each.number === number + 1);
}

/** The first time after `now` that is a whole number of `days` from the season's start. */
export function nextStart({ startsAt }: Season, days: number, now: number): number {
  const [from, length] = [startsAt ?? now, days * DAY_MS];
  return from + (Math.floor((now - from) / length) + 1) * length;
}

/** Ratings are stored under this key. A first season's key is the bare bracket, as it was before there were seasons. */
export function ratingKey({ bracket, season = 1 }: RatingScope): string {
  return season === 1 ? bracket : `${bracket}@${season}`;
}

/** Leaves out `season` for a first season, as the API does. */
export function scopeOfKey(key: string): Pick<RatingScope, "bracket" | "season"> {
  const [bracket = "", season] = key.split("@");
  return season === undefined ? { bracket } : { bracket, season: Number(season) };
}

/** From ratings by key, gives each bracket's rating in the latest season that has one. */
export function latestByBracket<T extends object>(ratings: Record<string, T>): Record<string, T & { season?: number }> {
  const oldestFirst = Object.entries(ratings)
    .map(([key, rating]) => ({ ...scopeOfKey(key), rating }))
    .sort((x, y) => (x.season ?? 1) - (y.season ?? 1));
  return Object.fromEntries(
    oldestFirst.map(({ bracket, season, rating }) => [bracket, season ? { ...rating, season } : rating]),
  );
}

/**
 * A player's rating in a season. Until they have played in it, that is their latest earlier rating, moved towards a new
 * player's once for each season since. Undefined if they have neither.
 */
export function ratingIn(ratings: Record<string, PlayerRating>, scope: RatingScope): PlayerRating | undefined {
  const { bracket, season = 1, carryOver = 0 } = scope;
  for (let earlier = season; earlier >= 1; earlier--) {
    const key = ratingKey({ bracket, season: earlier });
    const found = Object.hasOwn(ratings, key) && ratings[key];
    if (!found) continue;
    if (earlier === season) return found;
    const kept = carryOver ** (season - earlier);
    const softened = (field: "rating" | "deviation") => UNRATED[field] + (found[field] - UNRATED[field]) * kept;
    return { ...found, rating: softened("rating"), deviation: softened("deviation"), played: 0, voided: undefined };
  }
  return undefined;
}
