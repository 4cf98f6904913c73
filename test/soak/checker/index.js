// Judges a run from outside. It shares no code with what drove the run, and knows nothing of its faults.
import { countCoverage } from "./coverage.js";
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
export async function check({ url, ledger, deliveries, outages = [], wait }) {
  const told = readLedger(ledger);
  // Copied before any reading, so that an event which is sent only because of a read does not count.
  const heard = deliveries.flatMap(eventsIn);
  const found = await survey(url, wait, told, heard);
  const violations = CHECKS.flatMap((each) => [...each({ told, heard, found })]);
  const checked = countCoverage({ told, heard, found }, outages);
  return { checked, violations: violations.map(([rule, subject, detail]) => ({ rule, subject, detail })) };
}
