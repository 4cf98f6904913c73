import { isDeepStrictEqual } from "node:util";

const show = (value) => JSON.stringify(value);

/** One bracket in one season. */
function* checkStandings(key, rungs, players) {
  const rated = [...players.values()]
    .filter(({ own, ratings }) => own && ratings[key])
    .map(({ own, ratings }) => ({ ...own, ratings }));
  const rounded = ({ ratings }) => Math.round(ratings[key].rating);
  if (rungs.length !== rated.length)
    yield ["stale ladder", key, `It lists ${rungs.length} players, and ${rated.length} have a rating`];
  for (const own of rated) {
    const rank = 1 + rated.filter((other) => rounded(other) > rounded(own)).length;
    const expected = { rank, name: own.name, ...own.ratings[key] };
    const { player, ...rung } = rungs.find((each) => each.player.id === own.id) ?? {};
    const listed = { name: player?.name, ...rung };
    if (!isDeepStrictEqual(listed, expected))
      yield ["stale ladder", own.id, `${key} has ${show(listed)}, not ${show(expected)}`];
  }
  if (rungs.some(({ rating }, i) => rating > rungs[i - 1]?.rating)) yield ["stale ladder", key, "It is out of order"];
}

/** The public profiles and every season's standings, which come from D1, say what each player's own object says. */
export function* checkIndexes({ stored }) {
  for (const [id, { status, own, indexed }] of stored.players) {
    if (status === "deleted" && indexed) yield ["stale profile", id, "D1 still shows this deleted player"];
    if (status === "banned" && show(indexed?.ratings) !== "{}")
      yield ["stale profile", id, `D1 has ${show(indexed?.ratings)} for this banned player`];
    for (const field of own ? ["name", "cosmetics", "ratings"] : []) {
      if (!isDeepStrictEqual(indexed?.[field], own[field]))
        yield ["stale profile", id, `D1 has ${show(indexed?.[field])}, and the player ${show(own[field])}`];
    }
  }
  for (const [key, rungs] of stored.standings) yield* checkStandings(key, rungs, stored.players);
}
