import { scopeOf } from "./rating-keys.js";
import { transcriptsIn } from "./results.js";

const GAMES = ["joust", "arena", "tactics"];
const TRANSPORTS = ["HTTP", "socket"];

const distinct = (items, keyOf) => new Set(items.map(keyOf)).size;

/** Counts what the run did, from its evidence and not from its plan. A zero means that something went untested. */
export function countCoverage({ replies, received, stored }, outages) {
  const transcripts = [...transcriptsIn(stored)];
  const count = (test) => transcripts.filter(test).length;
  const moved = new Set(replies.moves.map(({ matchId, transport }) => `${matchId} ${transport}`));
  const isPlayedOut = ({ result }) => result && !["resignation", "timeout", "forfeit"].includes(result.reason);
  const byGame = GAMES.flatMap((name) => [
    [`${name} matches`, count(({ game }) => game === name)],
    ...TRANSPORTS.map((transport) => [
      `${name} matches with moves by ${transport}`,
      count(({ id, game }) => game === name && moved.has(`${id} ${transport}`)),
    ]),
    [`${name} matches played out`, count((each) => each.game === name && isPlayedOut(each))],
  ]);
  const isWithinOutage = ({ result, createdAt, endedAt }) =>
    result && outages.some(({ from, until }) => Date.parse(createdAt) > from && Date.parse(endedAt) < until);
  const countMoves = (moves) => distinct(moves, (move) => JSON.stringify(move));
  const events = (some) => distinct(some, ({ path, id }) => path + id);
  const onLadders = [...stored.matches.values()].flatMap(({ view }) => (view?.ladder ? view : []));
  const endsInLaterSeason = ({ id, rated, result, ladder }) =>
    rated &&
    result &&
    stored.matches.get(id).transcript.endedAt > stored.seasons.get(ladder.id)[ladder.season - 1]?.endsAt;
  const carriedOver = [...stored.players.values()].flatMap(({ changes }) =>
    [...changes].filter(([key, [first]]) => scopeOf(key).season > 1 && first && first.before !== 1500),
  );
  const entries = [...stored.inventories.values()].flatMap(({ ledger }) => ledger);
  const seasonsAsked = (isScheduled) =>
    distinct(
      replies.seasons.filter((each) => each.isScheduled === isScheduled),
      ({ key }) => key,
    );
  return {
    matches: stored.matches.size,
    ...Object.fromEntries(byGame),
    "rated matches": count(({ rated, result }) => rated && result),
    ...Object.fromEntries(
      GAMES.map((name) => [`${name} ladder matches`, onLadders.filter(({ game }) => game === name).length]),
    ),
    "seasons started at once": seasonsAsked(false),
    "seasons scheduled": seasonsAsked(true),
    "rated matches that outlasted their season": onLadders.filter(endsInLaterSeason).length,
    "ratings carried over": carriedOver.length,
    "matches voided": onLadders.filter(({ voidedAt }) => voidedAt).length,
    "matches aborted by the operator": count(({ abortReason }) => abortReason === "ruling"),
    "ledger entries": entries.length,
    "items revoked": entries.flatMap(({ revoked }) => revoked).length,
    "tournament matches": count(({ origin }) => origin === "tournament"),
    "bot matches": count(({ origin }) => origin === "bot"),
    "matches ended by a clock": count(({ timeline }) => timeline.at(-1)?.type === "clock"),
    "matches declined before the start": count(({ abortReason }) => abortReason === "declined"),
    ...(outages.length > 0 && { "matches made and finished with D1 down": count(isWithinOutage) }),
    tournaments: stored.tournaments.size,
    "players banned": replies.banStates.size,
    "players deleted": replies.deleted.size,
    "acknowledged moves": countMoves(replies.moves.filter(({ type }) => type !== "inputs")),
    "acknowledged live inputs": countMoves(replies.moves.filter(({ type }) => type === "inputs")),
    "refusals by a rate limit": replies.refusals.filter((code) => code === "rate_limited").length,
    "refusals by a quota": replies.refusals.filter((code) => code === "quota_exceeded").length,
    "events delivered": events(received),
    "rating changes delivered": events(received.filter(({ type }) => type === "rating.changed")),
    "events delivered in batches": events(received.filter(({ batched }) => batched)),
  };
}

export const neverCovered = (counts) => Object.keys(counts).filter((name) => counts[name] === 0);
