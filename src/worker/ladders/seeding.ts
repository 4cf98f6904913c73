import { currentLadders } from "../../durable/ladder/cache.ts";
import type { Env } from "../../platform/env.ts";
import type { Game } from "../../rules/game/contract.ts";
import { findSeedingRatings } from "../../store/ratings.ts";

/**
 * The ratings to seed a tournament by: each player's best on the ladders of its game, leaving out geared ladders for a
 * normalized tournament. The best is used because the rating of their loadout's bracket would reveal their gear.
 */
export async function seedingRatings(
  env: Env,
  game: Game,
  playerIds: string[],
  normalized: boolean,
): Promise<Map<string, number>> {
  const ladders = (await currentLadders(env)).filter(
    (ladder) => ladder.game.id === game.id && (ladder.gear === "normalized" || !normalized),
  );
  return findSeedingRatings(
    env.DB,
    playerIds,
    ladders.flatMap(({ brackets }) => brackets),
  );
}
