import glicko2 from "glicko2-lite";
import { keyOf, scopeOf } from "./rating-keys.js";
import { softened, stepsOf, UNRATED } from "./rating-steps.js";
import { addTo } from "./replies.js";
import { transcriptsIn } from "./results.js";

const TAU = 0.5;

const isNear = (x, y) => Math.abs(x - y) < 1e-6;
const fits = (x, y) => isNear(x.rating, y.rating) && isNear(x.deviation, y.deviation);
const carryOverIn = (bracket, { ladders }) => ladders.find(({ brackets }) => brackets.includes(bracket)).carryOver;

/** The ratings that a player can have had at pairing: from before this match, and from nothing that happened later. */
function ratingsAtPairing(steps, key, { id, createdAt }, stored) {
  const { bracket, season } = scopeOf(key);
  const [pairedAt, carryOver] = [Date.parse(createdAt), carryOverIn(bracket, stored)];
  const possible = [UNRATED];
  for (let earlier = 1; earlier <= season; earlier++) {
    const { changes = [], refunds = [] } = steps.get(keyOf({ bracket, season: earlier })) ?? {};
    const end = changes.findIndex(({ matchId, from }) => matchId === id || from > pairedAt);
    const states = [...(end < 0 ? changes : changes.slice(0, end)), ...refunds.filter(({ from }) => from <= pairedAt)];
    possible.push(...states.map((state) => softened(state, carryOver, season - earlier)));
  }
  return possible.reverse();
}

/**
 * The ratings that a season can start from. An earlier season can still be changing, so any of its states will do that
 * was not surely replaced by the time the match ended. `states` has them by key, oldest first.
 */
function startsOf(states, key, first, stored) {
  const { bracket, season } = scopeOf(key);
  const starts = [];
  for (let earlier = season - 1; earlier >= 1; earlier--) {
    const all = states.get(keyOf({ bracket, season: earlier })) ?? [];
    const surely = all.findLastIndex(({ by }) => by < first.from);
    const possible = all.slice(Math.max(0, surely)).filter(({ from }) => from <= first.by);
    starts.push(...possible.map((state) => softened(state, carryOverIn(bracket, stored), season - earlier)));
    if (surely >= 0) return starts;
  }
  return [...starts, UNRATED];
}

/** The opponent's possible ratings and the player's score, or null if this is no rated result of theirs. */
function gameOf(player, key, matchId, steps, stored) {
  const { transcript } = stored.matches.get(matchId);
  const { rated, result, seats = {} } = transcript ?? {};
  const seat = Object.keys(seats).find((each) => seats[each]?.player.id === player);
  if (!rated || !result || !seat) return null;
  const opponent = steps.get(seats[seat === "a" ? "b" : "a"].player.id);
  const score = result.winner === null ? 0.5 : Number(result.winner === seat);
  return { opponents: ratingsAtPairing(opponent, key, transcript, stored), score };
}

/** Works the change out again. Returns the new volatility, which the API does not show, or null if nothing fits. */
function recompute(before, change, game) {
  if (!game || !isNear(before.rating, change.before)) return null;
  for (const { rating, deviation } of game.opponents) {
    const played = [[rating, deviation, game.score]];
    const after = glicko2(before.rating, before.deviation, before.volatility, played, { tau: TAU });
    if (isNear(after.rating, change.rating) && isNear(after.rd, change.deviation)) return after.vol;
  }
  return null;
}

/** A void restores the rating if its match was the last to change it. Otherwise it takes back points and certainty. */
function refunded(last, { start, end }) {
  if (last.rating === end.rating && last.deviation === end.deviation) return start;
  const certainty = last.deviation ** -2 - (end.deviation ** -2 - start.deviation ** -2);
  const deviation = Math.max(certainty, UNRATED.deviation ** -2) ** -0.5;
  return { ...last, rating: last.rating - (end.rating - start.rating), deviation };
}

/** Follows one rating through its changes, and puts each refund where it fits. Returns the states, oldest first. */
export function* checkChain(player, key, start, { changes, refunds }, gameFor) {
  const [states, applied, waiting] = [[], new Map(), new Set(refunds)];
  const last = () => states.at(-1) ?? start;
  const startingAt = ({ rating }, left) =>
    left.filter(({ matchId, before }) => applied.has(matchId) && isNear(before, rating));
  /** Several refunds can start from one rating, so each is tried to see whether it fits and leads on. */
  const leadingOn = (state, left, isDone) =>
    startingAt(state, left).find((refund) => {
      const expected = refunded(state, applied.get(refund.matchId));
      if (!fits(refund, expected)) return false;
      const next = { ...refund, volatility: expected.volatility };
      const rest = left.filter((each) => each !== refund);
      return isDone(next, rest) || leadingOn(next, rest, isDone);
    });
  function* refundUntil(isDone) {
    while (!isDone(last(), [...waiting])) {
      const refund = leadingOn(last(), [...waiting], isDone) ?? startingAt(last(), [...waiting])[0];
      if (!refund) return;
      waiting.delete(refund);
      const { rating, deviation, volatility } = refunded(last(), applied.get(refund.matchId));
      if (!fits(refund, { rating, deviation }))
        yield ["wrong void", refund.matchId, `It should leave player ${player} at ${rating} ± ${deviation}`];
      states.push({ ...refund, volatility });
    }
  }
  for (const [i, change] of changes.entries()) {
    const { matchId, number, before } = change;
    const game = gameFor(matchId);
    yield* refundUntil((state) => recompute(state, change, game) !== null);
    if (number !== i + 1 || !isNear(before, last().rating))
      yield ["broken rating chain", player, `Change ${number} of ${key} starts at ${before}, not ${last().rating}`];
    const volatility = recompute(last(), change, game);
    if (!game) yield ["stray rating", matchId, `It is no rated result of player ${player}, but moved their rating`];
    else if (volatility === null)
      yield ["wrong rating", matchId, `Glicko-2 does not give player ${player} ${change.rating}`];
    applied.set(matchId, { start: last(), end: change });
    states.push({ ...change, volatility: volatility ?? last().volatility });
  }
  yield* refundUntil((_, left) => left.length === 0);
  for (const { matchId, before } of waiting)
    yield ["wrong void", matchId, `Its refund starts at ${before}, which does not fit ${key} of player ${player}`];
  return states;
}

function* checkPlayer(player, steps, stored) {
  const states = new Map();
  for (const [key, own] of steps.get(player)) {
    const [first] = own.changes;
    if (!first) continue;
    const gameFor = (matchId) => gameOf(player, key, matchId, steps, stored);
    const starts = startsOf(states, key, first, stored);
    const start =
      starts.find((each) => recompute(each, first, gameFor(first.matchId)) !== null) ??
      starts.find(({ rating }) => isNear(rating, first.before));
    if (!start && scopeOf(key).season > 1)
      yield ["wrong carry-over", player, `${key} starts at ${first.before}, not ${starts.map(({ rating }) => rating)}`];
    states.set(key, yield* checkChain(player, key, start ?? starts[0] ?? UNRATED, own, gameFor));
    const [last, held] = [states.get(key).at(-1), stored.players.get(player).ratings[key]];
    if (last.rating !== held.rating || last.deviation !== held.deviation)
      yield ["broken rating chain", player, `${key} is ${held.rating}, and its last step ended at ${last.rating}`];
  }
}

/** A rated match moves each player's rating once, by Glicko-2, from where their last match, void or season left it. */
export function* checkRatings({ replies, received, stored }) {
  const steps = stepsOf({ replies, received, stored });
  const updates = new Map();
  for (const [player, { changes }] of stored.players) {
    for (const change of [...changes.values()].flat()) addTo(updates, `${change.matchId} ${player}`, change);
    yield* checkPlayer(player, steps, stored);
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
