import glicko2 from "glicko2-lite";
import { addTo } from "./replies.js";
import { transcriptsIn } from "./results.js";

const UNRATED = { rating: 1500, deviation: 350, volatility: 0.06 };
const TAU = 0.5;

/** The ratings that a player can have had at pairing: from before this match, and from no match that ended later. */
function ratingsAtPairing(chain, { id, createdAt }) {
  const end = chain.findIndex(({ matchId, endedAt }) => matchId === id || endedAt > createdAt);
  return [UNRATED, ...(end < 0 ? chain : chain.slice(0, end))].reverse();
}

/** Works the change out again. Returns the new volatility, which the API does not show, or null if nothing fits. */
function recompute(before, change, opponents, score) {
  for (const { rating, deviation } of opponents) {
    const after = glicko2(before.rating, before.deviation, before.volatility, [[rating, deviation, score]], {
      tau: TAU,
    });
    if (Math.abs(after.rating - change.rating) + Math.abs(after.rd - change.deviation) < 1e-6) return after.vol;
  }
  return null;
}

function* checkChain(player, bracket, chain, stored) {
  let last = UNRATED;
  for (const [i, change] of chain.entries()) {
    const { matchId, number, before } = change;
    if (number !== i + 1 || before !== last.rating)
      yield ["broken rating chain", player, `Change ${number} starts at ${before}, and ${i} ended at ${last.rating}`];
    const { transcript } = stored.matches.get(matchId);
    const { rated, result, seats = {} } = transcript ?? {};
    const seat = Object.keys(seats).find((each) => seats[each]?.player.id === player);
    let { volatility } = last;
    if (!rated || !result || !seat) {
      yield ["track rating", matchId, `It is no rated result of player ${player}, but moved their rating`];
    } else {
      const opponent = stored.players.get(seats[seat === "a" ? "b" : "a"].player.id);
      const score = result.winner === null ? 0.5 : Number(result.winner === seat);
      volatility = recompute(last, change, ratingsAtPairing(opponent.changes.get(bracket), transcript), score);
      if (volatility === null)
        yield ["wrong rating", matchId, `Glicko-2 does not give player ${player} ${change.rating}`];
    }
    last = { ...change, volatility: volatility ?? last.volatility };
  }
  const { own } = stored.players.get(player);
  if (!own) return;
  const { rating = UNRATED.rating, played = 0 } = own.ratings[bracket] ?? {};
  if (rating !== last.rating || played !== chain.length)
    yield ["broken rating chain", player, `It is ${rating} after ${played}, not ${last.rating} after ${chain.length}`];
}

/** A rated match moves each player's rating once, by Glicko-2, from where their last match left it. */
export function* checkRatings({ stored }) {
  const updates = new Map();
  for (const [player, { changes }] of stored.players) {
    for (const [bracket, chain] of changes) {
      for (const change of chain) addTo(updates, `${change.matchId} ${player}`, change);
      yield* checkChain(player, bracket, chain, stored);
    }
  }
  for (const { id, rated, result, seats } of transcriptsIn(stored)) {
    if (!rated || !result) continue;
    for (const { player } of Object.values(seats)) {
      const { length } = updates.get(`${id} ${player.id}`) ?? [];
      if (length === 0) yield ["missing rating", id, `Player ${player.id} has no update`];
      if (length > 1) yield ["double rating", id, `Player ${player.id} has ${length} updates`];
    }
  }
}
