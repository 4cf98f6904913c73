// How long a player waits, how many can play at once, and what they cost. The last line is JSON.
import { billFor, sum } from "./cost/prices.js";
import { countScenarios } from "./cost/scenarios.js";
import { rounded } from "./figures.js";
import { ASSUMED, ceilingsFor, D1_BYTES, playersAt } from "./scale/ceilings.js";
import { LADDER_PLAYERS, measureDatabase } from "./scale/database.js";
import { RELEASE, withRelease } from "./scale/release.js";
import { CALLERS } from "./scale/splitting.js";
import { MODEL, traceActions } from "./scale/traces.js";

const ACTIONS = ["create", "join", "queue", "move"];
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** For each action, the most that any place needed. */
function worst(traced, field) {
  const places = Object.values(traced);
  return Object.fromEntries(ACTIONS.map((action) => [action, Math.max(...places.map((each) => each[action][field]))]));
}

const present = await traceActions();
const released = await withRelease(traceActions);
if (!released) console.log(`This clone lacks the released commit ${RELEASE}, so there is no comparison with it.`);

console.log("\nMeasured: calls to objects or D1, one after another, before the player has an answer");
console.table({
  calls: worst(present, "calls"),
  "to D1": worst(present, "d1"),
  ...(released && { "calls, released": worst(released, "calls"), "to D1, released": worst(released, "d1") }),
});

const { roundTripMs: _, ...distances } = MODEL;
console.log(`\nModelled: milliseconds from tap to answer, with ${JSON.stringify(distances)}`);
const waits = Object.keys(present).flatMap((place) => [
  [place, present[place]],
  ...(released ? [[`${place}, released`, released[place]]] : []),
]);
console.table(mapValues(Object.fromEntries(waits), (actions) => mapValues(actions, ({ ms }) => ms)));

const counted = await countScenarios(["ladder", "webhook for every event", "webhook for results"]);
const { msPerRating, msPerLookup, bytesPerPlayer } = await measureDatabase();
const { calls } = counted.ladder.total;
const perMatch = {
  offers: calls["LobbyActor.offer"],
  lookups: calls["IndexerActor.subscribers"],
  ratings: calls["PlayerActor.finish"],
  events: sum(counted["webhook for results"].total.deliveries),
  msPerRating,
  msPerLookup,
};
console.log(`\nMeasured: what one ladder match costs the shared parts. D1 had ${LADDER_PLAYERS} rated players.`);
console.table({ "one match": mapValues(perMatch, (amount) => rounded(amount, 3)) });

const ceilings = ceilingsFor(perMatch);
const playersFor = (rate) => Math.floor(playersAt(rate) / 10_000) * 10_000;
console.log(`\nModelled: where each shared part gives out, with ${JSON.stringify({ ...ASSUMED, ...CALLERS })}`);
console.table(
  mapValues(ceilings, (rate) => ({ "matches a second": Math.round(rate), "players at once": playersFor(rate) })),
);
console.log(
  `A rated player measures ${Math.round(bytesPerPlayer)} bytes in D1, which holds ${Math.floor(D1_BYTES / bytesPerPlayer / 1e6)} million.`,
);

const usd = mapValues(counted, ({ total }) => rounded(billFor(total).usd, 2));
console.log("\nCounted, and priced by bench/cost/prices.js: dollars for a million matches");
console.table(usd);

console.log(
  JSON.stringify({
    playersAtOnce: playersFor(Math.min(...Object.values(ceilings))),
    serialCalls: worst(present, "calls"),
    d1OnPath: sum(worst(present, "d1")),
    usdPerMillionMatches: usd.ladder,
    webhookUsdPerMillionMatches: rounded(usd["webhook for every event"] - usd.ladder, 2),
  }),
);
