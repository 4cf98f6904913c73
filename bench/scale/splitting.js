// A model of how calls spread over lobbies and indexers. It runs the server's own splitting rules on a simulated clock,
// in the worst case: every player in one region, one bracket and one rating band.
import { LoadMeter, SplitLevels } from "../../dist/durable/base/splitting.js";
import { MAX_INDEXER_LEVEL } from "../../dist/durable/indexer/client.js";
import { MAX_LOBBY_LEVEL, parentOf, pathOf } from "../../dist/durable/lobby/routing.js";

/** Assumed: how many isolates make the calls, and how long one lives before it is replaced by one that knows nothing. */
export const CALLERS = { isolates: 2000, lifeSeconds: 120 };
/** Assumed: what a lobby passes up each second, as a forward and a withdrawal for each odd player out. */
const PASSED_UP_PER_SECOND = 20;
const SECONDS = { settling: 8, measured: 4 };

function seededRandom() {
  let state = 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Returns each object's calls a second, once they have settled. */
function spread(perSecond, maxLevel, nameAt) {
  const random = seededRandom();
  const callers = Array.from({ length: CALLERS.isolates }, () => new SplitLevels(maxLevel));
  const [meters, calls] = [new Map(), new Map()];
  const replacedPerCall = CALLERS.isolates / CALLERS.lifeSeconds / perSecond;
  const start = Date.now();
  for (let i = 0; i < perSecond * (SECONDS.settling + SECONDS.measured); i++) {
    const caller = Math.floor(random() * callers.length);
    if (random() < replacedPerCall) callers[caller] = new SplitLevels(maxLevel);
    const level = callers[caller].of("all");
    const name = nameAt(level, random);
    if (!meters.has(name)) meters.set(name, new LoadMeter());
    callers[caller].takeAdvice("all", level, meters.get(name).count(start + (1000 * i) / perSecond));
    if (i >= perSecond * SECONDS.settling) calls.set(name, (calls.get(name) ?? 0) + 1 / SECONDS.measured);
  }
  return calls;
}

export function lobbyRates(offersPerSecond) {
  const rates = spread(offersPerSecond, MAX_LOBBY_LEVEL, (level, random) => {
    const ticketId = Array.from({ length: MAX_LOBBY_LEVEL }, () => Math.floor(random() * 16).toString(16)).join("");
    return pathOf({ ticketId, bracket: "normalized", region: "enam", rating: 1500 }, level);
  });
  const parents = new Set();
  for (const path of [...rates.keys()])
    for (let child = path; parentOf(child); child = parentOf(child)) parents.add(child);
  for (const child of parents) rates.set(parentOf(child), (rates.get(parentOf(child)) ?? 0) + PASSED_UP_PER_SECOND);
  return [...rates.values()];
}

export function indexerRates(callsPerSecond) {
  return [...spread(callsPerSecond, MAX_INDEXER_LEVEL, (level, random) => Math.floor(random() * 2 ** level)).values()];
}
