import type { Env } from "../../platform/env.ts";
import { SEATS } from "../../rules/seats.ts";
import { recordMatch } from "../../store/history.ts";
import { rateMatch } from "../../store/ratings.ts";
import { playerActor } from "../actors.ts";
import type { Destination } from "../outbox.ts";
import type { Scene } from "./scene.ts";

/** Who must hear of this match as it now stands. */
export function destinationsOf(env: Env, { match, fixture }: Scene): Destination[] {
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
    const send = () =>
      rated && fixture.bracket ? rateMatch(env.DB, record, fixture.bracket) : recordMatch(env.DB, record);
    destinations.push({ name: "history", upTo, send });
  }
  return destinations;
}
