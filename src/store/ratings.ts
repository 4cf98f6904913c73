import type { Page } from "../api/common.ts";
import type { RatingChange } from "../api/ladder.ts";
import type { Profile, PublicRating } from "../api/players.ts";
import { iso } from "../rules/game/schemas.ts";
import { bySeat, other, SEATS } from "../rules/game/seats.ts";
import { afterIdling, isProvisional, type Rating, rate, UNRATED } from "../rules/ladder/rating.ts";
import { type FinishedMatch, historyRows } from "./history.ts";
import { pageOf, type Reader } from "./pages.ts";

interface RatingRow extends Rating {
  playerId: string;
  played: number;
  playedAt: number;
}

const ATTEMPTS = 5;

/** Whether a rating of the player ?1 belongs on the ladder. It is worked out as each row is written. */
export const LISTED = "EXISTS (SELECT 1 FROM players WHERE id = ?1 AND name IS NOT NULL AND banned_by IS NULL)";

/**
 * Records a rated match and moves both ratings, exactly once. D1 has no interactive transactions, so the
 * batch is guarded by keys: a repeat collides in the history, and a stale read in the numbered changes.
 */
export async function rateMatch(db: D1Database, match: FinishedMatch, bracket: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    const [recorded, current] = await db.batch<RatingRow>([
      db
        .prepare("SELECT 1 FROM player_matches WHERE player_id = ? AND ended_at = ? AND match_id = ?")
        .bind(match.players.a, match.endedAt, match.id),
      db
        .prepare(
          `SELECT player_id AS playerId, rating, deviation, volatility, played, played_at AS playedAt
           FROM ratings WHERE player_id IN (?, ?) AND bracket = ?`,
        )
        .bind(match.players.a, match.players.b, bracket),
    ]);
    if (recorded?.results.length) return;
    try {
      await db.batch([...historyRows(db, match, "ABORT"), ...ratingRows(db, match, bracket, current?.results ?? [])]);
      return;
    } catch (error) {
      if (attempt === ATTEMPTS || !String(error).includes("UNIQUE constraint")) throw error;
    }
  }
}

function ratingRows(
  db: D1Database,
  match: FinishedMatch,
  bracket: string,
  current: RatingRow[],
): D1PreparedStatement[] {
  const { id, endedAt, players, result } = match;
  const before = bySeat((seat) => {
    const row = current.find(({ playerId }) => playerId === players[seat]) ?? {
      ...UNRATED,
      played: 0,
      playedAt: endedAt,
    };
    return { ...row, ...afterIdling(row, endedAt - row.playedAt) };
  });
  return SEATS.flatMap((seat) => {
    const score = result.winner === null ? 0.5 : Number(result.winner === seat);
    const after = rate(before[seat], [{ opponent: before[other(seat)], score }]);
    const { rating, deviation, volatility } = after;
    const played = before[seat].played + 1;
    const playedAt = Math.max(before[seat].playedAt, endedAt);
    return [
      db
        .prepare(
          `INSERT INTO rating_changes (player_id, bracket, number, match_id, ended_at, rating_before, rating, deviation)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
        )
        .bind(players[seat], bracket, played, id, endedAt, before[seat].rating, rating, deviation),
      db
        .prepare(
          `INSERT INTO ratings (player_id, bracket, rating, deviation, volatility, played, played_at, rounded, established, listed)
           VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ${LISTED})
           ON CONFLICT (player_id, bracket) DO UPDATE SET
             (rating, deviation, volatility, played, played_at, rounded, established) = (?3, ?4, ?5, ?6, ?7, ?8, ?9)`,
        )
        .bind(
          players[seat],
          bracket,
          rating,
          deviation,
          volatility,
          played,
          playedAt,
          Math.round(rating),
          Number(!isProvisional(after)),
        ),
    ];
  });
}

export function publicRating({ rating, deviation, played }: Omit<PublicRating, "provisional">): PublicRating {
  return { rating, deviation, played, provisional: isProvisional({ deviation }) };
}

export async function findRatings(db: Reader, playerId: string): Promise<Profile["ratings"]> {
  const { results } = await db
    .prepare("SELECT bracket, rating, deviation, played FROM ratings WHERE player_id = ? AND listed")
    .bind(playerId)
    .all<PublicRating & { bracket: string }>();
  return Object.fromEntries(results.map((row) => [row.bracket, publicRating(row)]));
}

export async function listRatingChanges(
  db: Reader,
  playerId: string,
  bracket: string,
  limit: number,
  [before]: [number] = [Number.MAX_SAFE_INTEGER],
): Promise<Page<RatingChange>> {
  const { results } = await db
    .prepare(
      `SELECT number, match_id AS matchId, ended_at AS endedAt, rating_before AS before, rating, deviation
       FROM rating_changes WHERE player_id = ? AND bracket = ? AND number < ? ORDER BY number DESC LIMIT ?`,
    )
    .bind(playerId, bracket, before, limit + 1)
    .all<Omit<RatingChange, "endedAt"> & { endedAt: number }>();
  return pageOf(
    results,
    limit,
    (row) => ({ ...row, endedAt: iso(row.endedAt) }),
    (row) => [row.number],
  );
}

/** For a normalized field, that rating. Otherwise a player's best, since the bracket of their loadout would betray their gear. */
export async function findSeedingRatings(
  db: Reader,
  playerIds: string[],
  normalized: boolean,
): Promise<Map<string, number>> {
  const rows = await db
    .prepare(
      `SELECT player_id, max(rating) FROM ratings
       WHERE player_id IN (SELECT value FROM json_each(?)) AND (bracket = 'normalized' OR NOT ?) GROUP BY player_id`,
    )
    .bind(JSON.stringify(playerIds), Number(normalized))
    .raw<[string, number]>();
  return new Map(rows);
}
