// The rate of matches at which each shared part reaches one of Cloudflare's published limits.
import { DEFERRAL_MS, ENTRIES_PER_QUERY, LOOKUPS } from "../../dist/durable/indexer/pacing.js";
import { maxEventsPerSecond } from "../../dist/durable/webhook/capacity.js";
import { REGIONS } from "../../dist/rules/regions.js";
import { RECEIVER_MS } from "../cost/meter.js";
import { indexerRates, lobbyRates } from "./splitting.js";

const OBJECT_REQUESTS_PER_SECOND = 1000;
export const D1_BYTES = 10e9;

export const ASSUMED = {
  /** Players go from one match straight to the next, for one visit. */
  matchSeconds: 45,
  visitSeconds: 900,
  /** D1 runs one query at a time. A query takes this, plus the measured time for its rows. */
  readMs: 1,
  writeMs: 5,
  /** Of D1's time. The rest is left for public reads, sign-ups, API keys and changes to accounts. */
  shareForMatches: 0.8,
  /** Callers that disagree on how far the indexers have split send one player's ratings to different ones. */
  indexersPerPlayer: 2,
};

export const playersAt = (matchesPerSecond) => 2 * ASSUMED.matchSeconds * matchesPerSecond;

/** The highest rate, to within 5%, at which `load(rate)` is at most 1. */
function highestRate(load) {
  let [low, high] = [0, 4000];
  while (load(high) <= 1) [low, high] = [high, 2 * high];
  while (high - low > 0.05 * high) {
    const middle = (low + high) / 2;
    if (load(middle) <= 1) low = middle;
    else high = middle;
  }
  return low;
}

/** Indexers that have split get a call for each rating. */
const indexerCalls = ({ lookups, ratings }) => lookups + ratings;

/** The share of D1's time that this rate takes. It is highest with the players spread over all regions. */
function d1Load(perMatch, matchesPerSecond) {
  const indexers = REGIONS.length * indexerRates((indexerCalls(perMatch) * matchesPerSecond) / REGIONS.length).length;
  const lookups = (indexers * 1000) / LOOKUPS.pauseMs(LOOKUPS.maxItems);
  const deferralSeconds = (DEFERRAL_MS.least + DEFERRAL_MS.most) / 2000;
  const playersPerSecond = playersAt(matchesPerSecond) * (1 / deferralSeconds + 1 / ASSUMED.visitSeconds);
  const rows = Math.min(perMatch.ratings * matchesPerSecond, ASSUMED.indexersPerPlayer * playersPerSecond);
  const writes = rows / ENTRIES_PER_QUERY + indexers / deferralSeconds;
  const rowMs = rows * perMatch.msPerRating + matchesPerSecond * perMatch.msPerLookup;
  return (lookups * ASSUMED.readMs + writes * ASSUMED.writeMs + rowMs) / 1000;
}

/** `perMatch` has what one match was measured to cost each part. Returns matches a second, by part. */
export function ceilingsFor(perMatch) {
  const busiest = (rates) => Math.max(...rates) / OBJECT_REQUESTS_PER_SECOND;
  return {
    D1: highestRate((rate) => d1Load(perMatch, rate) / ASSUMED.shareForMatches),
    "the lobbies of one region and rating": highestRate((rate) => busiest(lobbyRates(perMatch.offers * rate))),
    "the indexers of one region": highestRate((rate) => busiest(indexerRates(indexerCalls(perMatch) * rate))),
    "one webhook": maxEventsPerSecond(RECEIVER_MS) / perMatch.events,
  };
}
