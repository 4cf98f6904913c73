// Gathers what happened to each rating. The API shows no order between a rating's changes and its refunds.
import { keyOf, scopeOf } from "./rating-keys.js";

export const UNRATED = { rating: 1500, deviation: 350, volatility: 0.06 };

/** A delivery's time is in whole seconds. */
const sentBy = ({ headers }) => 1000 * (Number(headers["webhook-timestamp"]) + 1);

/**
 * By player and then by key, the `changes` and `refunds`. Each was applied between its `from` and `by`: the time of the
 * result or void, and the first delivery of its event.
 */
export function stepsOf({ replies, received, stored }) {
  const toldBy = new Map();
  for (const event of received) {
    const name = `${event.type} ${event.data.matchId} ${event.data.playerId ?? ""}`;
    toldBy.set(name, Math.min(sentBy(event), toldBy.get(name) ?? Number.POSITIVE_INFINITY));
  }
  const timed = (step, time, name) => ({
    ...step,
    from: Date.parse(time),
    by: toldBy.get(name) ?? Number.POSITIVE_INFINITY,
  });
  const events = received.filter(({ type }) => type === "match.voided");
  const voids = [...replies.voids, ...events.map(({ timestamp, data }) => ({ ...data, voidedAt: timestamp }))];
  const refunds = [...new Map(voids.map((each) => [each.matchId, each])).values()].flatMap(
    ({ matchId, voidedAt, refunds }) =>
      refunds.map((each) => timed({ ...each, matchId }, voidedAt, `match.voided ${matchId} `)),
  );
  const stepsIn = (player, key, chain) => ({
    changes: chain.map((each) => timed(each, each.endedAt, `rating.changed ${each.matchId} ${player}`)),
    refunds: refunds.filter((each) => each.playerId === player && keyOf(each) === key),
  });
  return new Map(
    [...stored.players].map(([player, { changes }]) => {
      const oldestFirst = [...changes].sort(([x], [y]) => scopeOf(x).season - scopeOf(y).season);
      return [player, new Map(oldestFirst.map(([key, chain]) => [key, stepsIn(player, key, chain)]))];
    }),
  );
}

/** The guide's formula, for a rating that is so many seasons old. */
export function softened(state, carryOver, seasons) {
  const soften = (field) => UNRATED[field] + (state[field] - UNRATED[field]) * carryOver ** seasons;
  return { ...state, rating: soften("rating"), deviation: soften("deviation") };
}
