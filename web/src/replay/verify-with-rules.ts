// Loaded on demand, because it imports the referee, the games and their schemas.

import { verifyTranscript } from "tiltyard/rules";
import type { Match } from "../api-types.ts";
import { client } from "../state/client.ts";
import { framesOf } from "./frames.ts";
import type { Frames } from "./replay-controls.tsx";
import { replayed } from "./replayed.ts";
import { checkSource, failVerification } from "./verify-source.ts";

export interface VerifiedReplay {
  frames: Frames;
  keyId: string;
  builtInRuleset: boolean;
}

export async function verifyWithRules(match: Match, nothingHidden = false): Promise<VerifiedReplay> {
  const verification = verifyTranscript(await match.transcript());
  if (!verification.ok) failVerification(verification.fault);
  const { transcript, history, builtInRuleset } = verification;
  await checkSource(match, transcript);

  const [first, ...rest] = framesOf(history(), match.view, nothingHidden);
  if (!first) failVerification("It is the record of a match that never started.");
  const frames: Frames = [first, ...rest];
  replayed.value = { id: match.id, views: frames.map(({ view }) => view) };
  return { frames, keyId: transcript.signature.keyId, builtInRuleset };
}

/** Fills in the log of a match that is over, from its transcript. */
export async function replayLog(matchId: string): Promise<void> {
  await verifyWithRules(await client.match(matchId));
}
