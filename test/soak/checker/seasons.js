import { keyOf } from "./rating-keys.js";

/** A lobby's copy of the ladders may be 15 s old, and older if renewing it fails. A pairing then has 5 s to start. */
const STALE_MS = 30_000;

/** A season that was started at once stands as it was acknowledged, and no request starts two. */
function* checkRequests(id, seasons, asked) {
  const { size: requests } = new Set(asked.map(({ key }) => key));
  if (seasons.length - 1 > requests)
    yield ["wrong season", id, `${requests} requests made ${seasons.length - 1} seasons`];
  // A scheduled one may have been replaced.
  for (const { key, number, startsAt } of asked.filter(({ isScheduled }) => !isScheduled)) {
    if (seasons[number - 1]?.startsAt !== startsAt)
      yield ["wrong season", id, `Season ${number} does not start at ${startsAt}, as was acknowledged`];
    if (asked.some((other) => other.key === key && other.number !== number))
      yield ["wrong season", id, `The request for season ${number} also made another`];
  }
}

function* checkMatch({ id, ladder, createdAt, seats }, { replies, stored }) {
  const season = stored.seasons.get(ladder.id)[ladder.season - 1];
  const at = Date.parse(createdAt);
  if (!season || at < Date.parse(season.startsAt) - STALE_MS || at > Date.parse(season.endsAt) + STALE_MS)
    yield ["wrong season", id, `It was paired at ${createdAt}, outside season ${ladder.season}`];
  if (replies.views.get(id)?.some((view) => view.ladder?.season !== ladder.season))
    yield ["wrong season", id, `An earlier view did not name season ${ladder.season}`];
  for (const { player } of Object.values(seats)) {
    for (const [key, chain] of stored.players.get(player.id).changes) {
      if (key !== keyOf(ladder) && chain.some(({ matchId }) => matchId === id))
        yield ["wrong season", id, `It counts in ${key} for player ${player.id}, and its view names ${keyOf(ladder)}`];
    }
  }
}

/** A match counts only in the season that its view names, which was running when it was paired. */
export function* checkSeasons({ replies, stored }) {
  for (const [id, seasons] of stored.seasons) {
    const asked = replies.seasons.filter(({ ladder }) => ladder === id);
    yield* checkRequests(id, seasons, asked);
  }
  for (const { view } of stored.matches.values()) if (view?.ladder) yield* checkMatch(view, { replies, stored });
}
