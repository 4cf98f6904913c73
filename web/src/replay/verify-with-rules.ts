// Loaded on demand, because it imports the referee, the games and their schemas.

import { verifyTranscript } from "tiltyard/rules";
import type { Match } from "../api-types.ts";
import { framesOf } from "./frames.ts";
import type { Frames } from "./replay-controls.tsx";
import { checkSource, failVerification } from "./verify-source.ts";

export interface VerifiedReplay {
  frames: Frames;
  keyId: string;
  builtInRuleset: boolean;
}

export async function verifyWithRules(match: Match): Promise<VerifiedReplay> {
  const verification = verifyTranscript(await match.transcript());
  if (!verification.ok) failVerification(verification.fault);
  const { transcript, history, builtInRuleset } = verification;
  await checkSource(match, transcript);

  const [first, ...rest] = framesOf(history(), match.view);
  if (!first) failVerification("It is the record of a match that never started.");
  return { frames: [first, ...rest], keyId: transcript.signature.keyId, builtInRuleset };
}
