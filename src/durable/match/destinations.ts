import type { Env } from "../../platform/env.ts";
import type { Match } from "../../rules/referee/match.ts";
import { SEATS } from "../../rules/seats.ts";
import { recordMatch } from "../../store/history.ts";
import { playerActor } from "../actors.ts";
import type { Destination } from "../outbox.ts";

/** Who must hear of this match as it now stands. */
export function destinationsOf(env: Env, match: Match): Destination[] {
  const { setup, seats, ending } = match;
  if (!ending) return [];
  // These hear of the ending alone. A rematch may be logged after it.
  const upTo = match.log.findLastIndex(({ type }) => type !== "rematch") + 1;
  const destinations: Destination[] = SEATS.flatMap((seat) => {
    const { player } = seats[seat];
    return player ? [{ name: `player:${seat}`, upTo, send: () => playerActor(env, player).leave([setup.id]) }] : [];
  });
  if ("result" in ending && seats.a.player && seats.b.player) {
    const { id, game, ruleset, origin, rated } = setup;
    const players = { a: seats.a.player, b: seats.b.player };
    const record = { id, game, ruleset: ruleset.id, origin, rated, endedAt: ending.at, players, result: ending.result };
    destinations.push({ name: "history", upTo, send: () => recordMatch(env.DB, record) });
  }
  return destinations;
}
