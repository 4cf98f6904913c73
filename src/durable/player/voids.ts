import type { FeedEvent } from "../../api/feed.ts";
import type { Refund } from "../../api/voids.ts";
import { iso } from "../../rules/game/schemas.ts";
import { afterVoid } from "../../rules/ladder/rating.ts";
import { scopeOfKey } from "../../rules/ladder/seasons.ts";
import { withEvents } from "./feed-log.ts";
import { type MatchResult, nextVersion } from "./results.ts";
import type { PlayerData } from "./storage.ts";

/** The change to a player whose match is voided, and its new row in their history. */
export function voiding(
  data: PlayerData,
  playerId: string,
  result: MatchResult,
): { change: Partial<PlayerData>; result: MatchResult } {
  const { matchId, change, from, conduct } = result;
  const about = { at: iso(Date.now()), matchId };
  const events: FeedEvent[] = [{ type: "match.voided", ...about }];
  const current = change && data.ratings[change.bracket];
  if (!current) return { change: { feed: withEvents(data.feed, events) }, result: { ...result, voided: {} } };
  // A row from 0.1.0 does not have the deviation before the match, so only its points are taken back.
  const start = { deviation: change.deviation, volatility: current.volatility, ...from, rating: change.before };
  const after = afterVoid(current, start, change);
  const scope = scopeOfKey(change.bracket);
  const refund: Refund = {
    playerId,
    ...scope,
    before: current.rating,
    rating: after.rating,
    deviation: after.deviation,
  };
  events.push({ type: "rating.changed", ...about, rating: { ...scope, before: current.rating, after: after.rating } });
  return {
    change: {
      ratings: { ...data.ratings, [change.bracket]: after },
      neverMoved: data.neverMoved - Number(conduct !== undefined),
      version: nextVersion(data),
      feed: withEvents(data.feed, events),
    },
    result: { ...result, voided: { refund } },
  };
}
