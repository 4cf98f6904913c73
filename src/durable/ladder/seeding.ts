import type { Env } from "../../platform/env.ts";
import type { Game } from "../../rules/game/contract.ts";
import { isOriginalLadder, type Ladder } from "../../rules/ladder/ladders.ts";
import { findLatestRatings } from "../../store/ratings.ts";
import { currentLadders } from "./cache.ts";

/**
 * The ratings to seed a tournament by: each player's best on the ladders of its game, or else on the original ladders. A
 * normalized tournament leaves out geared ladders. The rating of a loadout's own bracket would reveal the player's gear.
 */
export async function seedingRatings(
  env: Env,
  game: Pick<Game, "id">,
  playerIds: string[],
  normalized: boolean,
): Promise<Map<string, number>> {
  const [ladders, byPlayer] = await Promise.all([currentLadders(env), findLatestRatings(env.DB, playerIds)]);
  const bracketsWhere = (counts: (ladder: Ladder) => boolean) =>
    ladders
      .filter((each) => counts(each) && (each.gear === "normalized" || !normalized))
      .flatMap((each) => each.brackets);
  const choices = [
    bracketsWhere((each) => each.game.id === game.id),
    bracketsWhere(({ id }) => isOriginalLadder(env.games, id)),
  ];
  const best = [...byPlayer].flatMap(([playerId, ratings]): [string, number][] => {
    const found = choices
      .map((brackets) => brackets.flatMap((bracket) => ratings[bracket]?.rating ?? []))
      .find(({ length }) => length > 0);
    return found ? [[playerId, Math.max(...found)]] : [];
  });
  return new Map(best);
}
