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

/** Each player's best rating in those brackets, taking the latest season that they have played in each. */
export async function findSeedingRatings(
  db: Reader,
  playerIds: string[],
  brackets: string[],
): Promise<Map<string, number>> {
  const rows = await db
    .prepare("SELECT player_id, bracket, rating FROM ratings WHERE player_id IN (SELECT value FROM json_each(?))")
    .bind(JSON.stringify(playerIds))
    .raw<[playerId: string, key: string, rating: number]>();
  const best = [...Map.groupBy(rows, ([playerId]) => playerId)].flatMap(([playerId, own]): [string, number][] => {
    const latest = Object.entries(latestByBracket(Object.fromEntries(own.map(([, key, rating]) => [key, { rating }]))));
    const ratings = latest.flatMap(([bracket, { rating }]) => (brackets.includes(bracket) ? rating : []));
    return ratings.length > 0 ? [[playerId, Math.max(...ratings)]] : [];
  });
  return new Map(best);
}
