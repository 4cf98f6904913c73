import { addTo } from "./ledger.js";
import { transcriptsIn } from "./results.js";

const FIRST_RATING = 1500;

/** A rated match moves each player's rating once, the right way, from where their last match left it. */
export function* checkRatings({ found }) {
  const updates = new Map();
  for (const [player, { ratings, changes }] of found.players) {
    for (const [bracket, chain] of changes) {
      let last = FIRST_RATING;
      for (const [i, change] of chain.entries()) {
        const { matchId, number, before, rating } = change;
        addTo(updates, `${matchId} ${player}`, change);
        if (number !== i + 1 || before !== last)
          yield [
            "broken rating chain",
            player,
            `Change ${number} starts at ${before}, and change ${i} ended at ${last}`,
          ];
        const { rated, result, seats } = found.matches.get(matchId)?.transcript ?? {};
        if (!rated || !result || !Object.values(seats).some((place) => place.player.id === player))
          yield ["stray rating", matchId, `It is no rated result of player ${player}, but moved their rating`];
        last = rating;
      }
      const { rating = FIRST_RATING, played = 0 } = ratings[bracket] ?? {};
      if (rating !== last || played !== chain.length)
        yield [
          "broken rating chain",
          player,
          `The profile has ${rating} after ${played}, not ${last} after ${chain.length}`,
        ];
    }
  }
  for (const { id, rated, result, seats } of transcriptsIn(found)) {
    if (!rated || !result) continue;
    for (const [seat, { player }] of Object.entries(seats)) {
      const [change, ...more] = updates.get(`${id} ${player.id}`) ?? [];
      if (!change) yield ["missing rating", id, `Player ${player.id} has no update`];
      else if (more.length > 0) yield ["double rating", id, `Player ${player.id} has ${more.length + 1} updates`];
      else if (result.winner && (result.winner === seat) !== change.rating > change.before)
        yield ["two results", id, `The rating of player ${player.id} moved the wrong way`];
    }
  }
}
