import { addTo } from "./replies.js";

const TOLERANCE = 1e-6;

const refundsText = ({ refunds }) => JSON.stringify(refunds.toSorted((x, y) => (x.playerId < y.playerId ? -1 : 1)));

/** Every reply and event gives the same refunds, which are one for each player of a rated match. */
function* checkRefunds({ id, rated, seats, voidedAt }, said) {
  if (said.some((each) => each.voidedAt !== voidedAt))
    yield ["lost void", id, `It was said to be voided at ${said[0].voidedAt}, and its view has ${voidedAt}`];
  if (new Set(said.map(refundsText)).size > 1) yield ["wrong void", id, "Its refunds were given in two ways"];
  const owed = rated ? Object.values(seats).map(({ player }) => player.id) : [];
  const paid = said[0].refunds.map(({ playerId }) => playerId);
  if (String(paid.sort()) !== String(owed.sort())) yield ["wrong void", id, `It refunds [${paid}], and not [${owed}]`];
}

/** A rating is where its season started, plus the changes that have not been voided. */
function* checkSum(player, key, { rating, played }, chain, isVoided) {
  const standing = chain.filter(({ matchId }) => !isVoided(matchId));
  const sum = standing.reduce((total, change) => total + change.rating - change.before, chain[0]?.before);
  if (!(Math.abs(rating - sum) < TOLERANCE) || played !== standing.length)
    yield ["wrong rating sum", player, `${key} is ${rating} after ${played}, not ${sum} after ${standing.length}`];
}

/** An acknowledged void stands, is applied once to each player, and was asked for. */
export function* checkVoids({ replies, received, stored }) {
  const said = new Map();
  for (const each of replies.voids) addTo(said, each.matchId, each);
  for (const { type, timestamp, data } of received)
    if (type === "match.voided") addTo(said, data.matchId, { voidedAt: timestamp, refunds: data.refunds });
  for (const [id, claims] of said) yield* checkRefunds(stored.matches.get(id).view, claims);

  const isVoided = (id) => said.has(id) || Boolean(stored.matches.get(id).view?.voidedAt);
  for (const [id, { view }] of stored.matches) {
    if (!view?.voidedAt) continue;
    const subjects = [id, ...Object.values(view.seats).map(({ player }) => player.id)];
    if (!subjects.some((each) => replies.voidsAsked.has(each))) yield ["wrong void", id, "Nobody asked for it"];
  }
  for (const [player, { ratings, changes, history }] of stored.players) {
    for (const { id, matchId = id, voided = false } of [...history, ...[...changes.values()].flat()]) {
      if (voided !== isVoided(matchId))
        yield [voided ? "wrong void" : "lost void", matchId, `Player ${player} has it with voided: ${voided}`];
    }
    for (const [key, chain] of changes) yield* checkSum(player, key, ratings[key], chain, isVoided);
  }
}
