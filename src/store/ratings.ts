import type { Profile, PublicRating } from "../api/players.ts";
import { isProvisional } from "../rules/ladder/rating.ts";
import { latestByBracket } from "../rules/ladder/seasons.ts";
import type { Reader } from "./pages.ts";

type StoredRating = Pick<PublicRating, "rating" | "deviation" | "played">;

export function publicRating({ rating, deviation, played }: StoredRating): PublicRating {
  return { rating, deviation, played, provisional: isProvisional({ deviation }) };
}

/** A profile shows each bracket's rating from the latest season that the player has one in. */
export function profileRatings(stored: [key: string, rating: StoredRating][]): Profile["ratings"] {
  return latestByBracket(Object.fromEntries(stored.map(([key, rating]) => [key, publicRating(rating)])));
}

export async function findRatings(db: Reader, playerId: string): Promise<Profile["ratings"]> {
  const { results } = await db
    .prepare("SELECT bracket, rating, deviation, played FROM ratings WHERE player_id = ? AND listed")
    .bind(playerId)
    .all<StoredRating & { bracket: string }>();
  return profileRatings(results.map((row) => [row.bracket, row]));
}

/** By player id, including banned players. */
export async function findLatestRatings(db: Reader, playerIds: string[]): Promise<Map<string, Profile["ratings"]>> {
  const { results } = await db
    .prepare(
      `SELECT player_id AS playerId, bracket, rating, deviation, played FROM ratings
       WHERE player_id IN (SELECT value FROM json_each(?))`,
    )
    .bind(JSON.stringify(playerIds))
    .all<StoredRating & { playerId: string; bracket: string }>();
  const byPlayer = [...Map.groupBy(results, ({ playerId }) => playerId)];
  return new Map(byPlayer.map(([id, rows]) => [id, profileRatings(rows.map((row) => [row.bracket, row]))]));
}
