// Loaded on demand, because it imports the referee, the games and their schemas.

import { type Transcript, verifyTranscript } from "tiltyard/rules";
import type { Match } from "../api-types.ts";
import { client } from "../state/client.ts";
import { framesOf } from "./frames.ts";
import type { Frames } from "./replay-controls.tsx";
import { replayed } from "./replayed.ts";
import { checkSigner, failVerification, transcriptOf } from "./verify-source.ts";

/** All that it takes to play the match again with the game's own functions. */
export interface MatchRecord {
  /** The game's first state, with every secret. */
  start: unknown;
  steps: Transcript["steps"];
}

export interface VerifiedReplay {
  frames: Frames;
  keyId: string;
  builtInRuleset: boolean;
  /** How many times dice were rolled. Undefined if the ruleset has none. */
  draws?: number;
  record: MatchRecord;
}

function firstState(history: Iterable<{ state: unknown }>): unknown {
  for (const { state } of history) if (state !== null) return state;
  return null;
}

export async function verifyWithRules(match: Match, nothingHidden = false): Promise<VerifiedReplay> {
  const verification = verifyTranscript(await transcriptOf(match));
  if (!verification.ok) failVerification(verification.fault);
  const { transcript, history, builtInRuleset } = verification;
  await checkSigner(transcript);

  const [first, ...rest] = framesOf(history(), match.view, nothingHidden);
  if (!first) failVerification("It is the record of a match that never started.");
  const frames: Frames = [first, ...rest];
  replayed.value = { id: match.id, views: frames.map(({ view }) => view) };
  const record = { start: firstState(history()), steps: transcript.steps };
  return { frames, keyId: transcript.signature.keyId, builtInRuleset, draws: transcript.dice?.draws.length, record };
}

/** Fills in the log of a match that is over, from its transcript. */
export async function replayLog(matchId: string): Promise<void> {
  await verifyWithRules(await client.match(matchId));
}
