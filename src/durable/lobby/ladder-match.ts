import type { Env } from "../../platform/env.ts";
import { settingsOf } from "../../platform/settings.ts";
import { gameVersionOf } from "../../rules/game/contract.ts";
import { isOpen, ladderWithBracket } from "../../rules/ladder/ladders.ts";
import { newId, playerActor } from "../base/stubs.ts";
import { currentLadders } from "../ladder/cache.ts";
import { startMatch } from "../match/start.ts";
import type { Paired } from "./actor.ts";
import type { Offer } from "./routing.ts";

/** A match that is not created within this time never will be, and its players go back to waiting. */
export const START_WITHIN_MS = 5000;

/** Starts a match for two tickets. If only one is no longer waiting, the other is returned in `stillWaiting`. */
export async function startLadderMatch(
  env: Env,
  pair: [Offer, Offer],
  viewer: string | null,
): Promise<Paired | { stillWaiting: Offer[] }> {
  // Ticket ids are random, so sorting by id assigns the seats at random.
  const [a, b] = pair.toSorted((x, y) => (x.ticketId < y.ticketId ? -1 : 1)) as [Offer, Offer];
  const notAfter = Date.now() + START_WITHIN_MS;
  const ladder = ladderWithBracket(await currentLadders(env), a.bracket);
  if (!isOpen(ladder)) return { stillWaiting: [] };
  const { id, game, rules: ruleset, options, season, carryOver, minOpponentMatches } = ladder;
  const matchId = newId(env.MATCHES);
  const outcome = await startMatch(
    env,
    {
      id: matchId,
      origin: "ladder",
      terms: { game: game.id, gameVersion: gameVersionOf(game), ruleset, options },
      seats: { a: { playerId: a.playerId, ticketId: a.ticketId }, b: { playerId: b.playerId, ticketId: b.ticketId } },
      ladder: {
        id,
        bracket: a.bracket,
        season: season.number,
        carryOver,
        minOpponentMatches,
        ratedPerDay: a.rated ? settingsOf(env).RATED_PER_PAIR_PER_DAY : 0,
        notAfter,
      },
    },
    viewer,
  );
  if (!outcome.ok) {
    const { refusedBy } = outcome;
    return { stillWaiting: refusedBy.length > 0 ? pair.filter(({ playerId }) => !refusedBy.includes(playerId)) : [] };
  }
  // Failures are ignored: a Player object that gets no confirmation asks the match instead.
  for (const { playerId } of pair)
    playerActor(env, playerId)
      .confirmTicket(matchId)
      .catch(() => undefined);
  return { matchId, view: outcome.value.view };
}
