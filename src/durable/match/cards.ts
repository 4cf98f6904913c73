import { type Card, placeholderCard } from "../../api/players.ts";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import { withTimeout } from "../../platform/time.ts";
import { levelOf } from "../../rules/game/bot-levels.ts";
import { type Match, seatsOf } from "../../rules/referee/match.ts";
import { playerActor } from "../base/stubs.ts";

const TIMEOUT_MS = 1000;

/** The players' present names and cosmetics. One that cannot be read in time is left out. */
export async function currentCards(env: Env, { setup, seats }: Match): Promise<Card[]> {
  const cards = seatsOf(setup)
    .flatMap((seat) => seats[seat]?.player ?? [])
    .map(async (id) => {
      try {
        return [levelOf(id) ? placeholderCard(id) : await withTimeout(TIMEOUT_MS, playerActor(env, id).card())];
      } catch (error) {
        logFailure("error", "names", { matchId: setup.id }, error);
        return [];
      }
    });
  return (await Promise.all(cards)).flat();
}
