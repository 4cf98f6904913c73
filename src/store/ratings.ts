import type { Profile, PublicRating } from "../api/players.ts";
import { isProvisional } from "../rules/ladder/rating.ts";
import type { Reader } from "./pages.ts";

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

/**
 * The ratings to seed a tournament by. A normalized tournament uses the normalized rating. Any other uses each player's
 * best rating, since using their loadout's bracket would reveal their gear.
 */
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
