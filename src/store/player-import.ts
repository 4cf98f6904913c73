import type { RatingChange } from "../api/ladder.ts";
import type { Result } from "../rules/game/contract.ts";
import type { Seat } from "../rules/game/seats.ts";
import type { PlayerRating } from "../rules/ladder/rating.ts";
import type { Origin } from "../rules/referee/match.ts";
import { ACCOUNT, type Account, type AccountRow, cardFrom } from "./players.ts";

interface Keyed {
  endedAt: number;
  matchId: string;
}

export interface PastMatchRow extends Keyed, Result {
  seat: Seat;
  opponentId: string;
  game: string;
  ruleset: string;
  origin: Origin;
  rated: number;
}

export type RatingChangeRow = Omit<RatingChange, "endedAt"> & Keyed & { bracket: string };

/** All that D1 has on one player. */
export interface PlayerRows {
  account: Account;
  version: number;
  /** Newest first. */
  signIns: string[];
  link: { nonce: string; usedBy: string | null } | undefined;
  ratings: Record<string, PlayerRating>;
  matches: PastMatchRow[];
  ratingChanges: RatingChangeRow[];
}

/** Reads a player for a Player object that has no account yet. Returns null if there is no such player. */
export async function readPlayer(db: D1Database, id: string): Promise<PlayerRows | null> {
  const queries = [
    `SELECT ${ACCOUNT}, version FROM players WHERE id = ?`,
    "SELECT token_hash AS hash FROM sign_ins WHERE player_id = ? ORDER BY created_at DESC",
    "SELECT nonce, used_by AS usedBy FROM sign_in_links WHERE player_id = ?",
    "SELECT bracket, rating, deviation, volatility, played, played_at AS playedAt FROM ratings WHERE player_id = ?",
    `SELECT ended_at AS endedAt, match_id AS matchId, seat, opponent_id AS opponentId, game, ruleset, origin, rated, winner, reason
     FROM player_matches WHERE player_id = ?`,
    `SELECT ended_at AS endedAt, match_id AS matchId, bracket, number, rating_before AS before, rating, deviation
     FROM rating_changes WHERE player_id = ?`,
  ];
  const results = await db.batch(queries.map((query) => db.prepare(query).bind(id)));
  const [[row], signIns, [link], ratings, matches, ratingChanges] = results.map((each) => each.results) as [
    (AccountRow & { version: number })[],
    { hash: string }[],
    PlayerRows["link"][],
    (PlayerRating & { bracket: string })[],
    PastMatchRow[],
    RatingChangeRow[],
  ];
  if (!row) return null;
  const { version, ...account } = row;
  return {
    account: { ...account, ...cardFrom(row), ...(row.name === null && { deleted: true }) },
    version,
    signIns: signIns.map(({ hash }) => hash),
    link,
    ratings: Object.fromEntries(ratings.map(({ bracket, ...rating }) => [bracket, rating])),
    matches,
    ratingChanges,
  };
}
