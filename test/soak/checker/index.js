// Judges a run from outside. It shares no code with what drove the run, and knows nothing of its faults.
import { checkEvents, eventsIn } from "./events.js";
import { checkIndexes } from "./indexes.js";
import { readLedger } from "./ledger.js";
import { checkMoves } from "./moves.js";
import { checkRatings } from "./ratings.js";
import { checkEndings, checkResults, checkTranscripts } from "./results.js";
import { survey } from "./survey.js";
import { checkTournaments } from "./tournaments.js";

function* checkReplies({ told }) {
  for (const { method, path, status } of told.failures) yield ["server error", path, `${method} got ${status}`];
}

const CHECKS = [
  checkReplies,
  checkMoves,
  checkEndings,
  checkResults,
  checkTranscripts,
  checkRatings,
  checkIndexes,
  checkEvents,
  checkTournaments,
];

/** Takes the replies that clients got and the requests that receivers took, and reads the rest from the API at `url`. */
export async function check({ url, ledger, deliveries }) {
  const told = readLedger(ledger);
  // Copied before any reading, so that an event which is sent only because of a read does not count.
  const heard = deliveries.flatMap(eventsIn);
  const found = await survey(url, told, heard);
  const violations = CHECKS.flatMap((each) => [...each({ told, heard, found })]);
  const transcripts = [...found.matches.values()].flatMap(({ transcript }) => transcript ?? []);
  const count = (test) => transcripts.filter(test).length;
  const checked = {
    matches: found.matches.size,
    "rated matches": count(({ rated, result }) => rated && result),
    "tournament matches": count(({ origin }) => origin === "tournament"),
    "matches played out": count(({ timeline }) => ["commitment", "move"].includes(timeline.at(-1)?.type)),
    "matches ended by a clock": count(({ timeline }) => timeline.at(-1)?.type === "clock"),
    tournaments: found.tournaments.size,
    "acknowledged moves": new Set(told.acts.map((act) => JSON.stringify(act))).size,
    "events delivered": new Set(heard.map(({ path, id }) => path + id)).size,
    "events delivered in batches": new Set(heard.flatMap(({ path, id, batched }) => (batched ? path + id : []))).size,
  };
  return { checked, violations: violations.map(([rule, subject, detail]) => ({ rule, subject, detail })) };
}
