// Checks a run from outside. It shares no code with what drove the run, and knows nothing of its faults.
import { checkAccounts } from "./accounts.js";
import { countCoverage } from "./coverage.js";
import { checkEvents, eventsIn } from "./events.js";
import { checkGrants } from "./grants.js";
import { checkIndexes } from "./indexes.js";
import { checkMoves } from "./moves.js";
import { checkRatings } from "./ratings.js";
import { readState } from "./read-state.js";
import { groupReplies } from "./replies.js";
import { checkEndings, checkResults, checkTranscripts } from "./results.js";
import { checkSeasons } from "./seasons.js";
import { checkTournaments } from "./tournaments.js";
import { checkVoids } from "./voids.js";

function* checkReplies({ replies }) {
  for (const { method, path, status } of replies.failures) yield ["server error", path, `${method} got ${status}`];
}

const CHECKS = [
  checkReplies,
  checkMoves,
  checkEndings,
  checkResults,
  checkTranscripts,
  checkRatings,
  checkSeasons,
  checkVoids,
  checkGrants,
  checkAccounts,
  checkIndexes,
  checkEvents,
  checkTournaments,
];

export function violationsIn(record) {
  return CHECKS.flatMap((each) => [...each(record)]).map(([rule, subject, detail]) => ({ rule, subject, detail }));
}

/** Takes the replies that clients got and the requests that receivers took, and reads the rest from the API at `url`. */
export async function check({ url, operatorKey, replyLog, deliveries, outages = [], wait }) {
  const replies = groupReplies(replyLog);
  // Copied before any reading, so that an event which is sent only because of a read does not count.
  const received = deliveries.flatMap(eventsIn);
  const stored = await readState({ url, operatorKey, wait }, replies, received);
  const record = { replies, received, stored };
  return { checked: countCoverage(record, outages), violations: violationsIn(record), record };
}
