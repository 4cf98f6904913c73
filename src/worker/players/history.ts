import type { Page } from "../../api/common.ts";
import type { TeamPastMatch } from "../../api/matches.ts";
import { type Card, placeholderCard } from "../../api/players.ts";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import { withTimeout } from "../../platform/time.ts";
import { mapSeats } from "../../rules/game/seats.ts";
import { replica } from "../../store/pages.ts";
import { findCards } from "../../store/players.ts";
import { unwrap } from "../http/context.ts";
import { playerAt } from "./accounts.ts";

const NAMES_TIMEOUT_MS = 2000;

/** One card for each id, or none at all if D1 fails. */
export async function cardsOrNone(env: Env, ids: string[]): Promise<Card[]> {
  try {
    return await withTimeout(NAMES_TIMEOUT_MS, findCards(replica(env.DB), ids));
  } catch (error) {
    logFailure("error", "names", {}, error);
    return [];
  }
}

/** Reads the matches from the Player object and the opponents' names from D1. If D1 fails, names are placeholders. */
export async function matchHistory(
  env: Env,
  playerId: string,
  limit: number,
  before?: [endedAt: number, matchId: string],
): Promise<Page<TeamPastMatch>> {
  const { items, next } = unwrap(await playerAt(env, playerId).history(limit, before));
  const ids = items.flatMap(({ opponentId, playerIds }) => (playerIds ? Object.values(playerIds) : opponentId));
  const unique = [...new Set(ids)];
  const cards = await cardsOrNone(env, unique);
  const cardOf = (id: string) => cards[unique.indexOf(id)] ?? placeholderCard(id);
  return {
    items: items.map(({ opponentId, playerIds, ...match }) => ({
      ...match,
      opponent: cardOf(opponentId),
      ...(playerIds && { players: mapSeats(playerIds, cardOf) }),
    })),
    next,
  };
}
