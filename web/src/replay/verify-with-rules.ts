// Loaded on demand, because it imports the referee, the games and their schemas.
import type { Match } from "tiltyard/client";
import { verifyTranscript } from "tiltyard/rules";
import { client } from "../state/client.ts";
import { framesOf } from "./frames.ts";
import type { Frames } from "./replay-controls.tsx";

export interface VerifiedReplay {
  frames: Frames;
  keyId: string;
  builtInRuleset: boolean;
}

function refuse(fault: string): never {
  throw new Error(`This match's record fails verification, so it is not shown. ${fault}`);
}

export async function verifyWithRules(match: Match): Promise<VerifiedReplay> {
  const [record, keys] = await Promise.all([match.transcript(), client.signingKeys()]);
  const verification = verifyTranscript(record);
  if (!verification.ok) refuse(verification.fault);
  const { transcript, history, builtInRuleset } = verification;
  const { keyId, publicKey } = transcript.signature;
  if (transcript.id !== match.id) refuse("It is the record of another match.");
  if (!keys.items.some((key) => key.publicKey === publicKey))
    refuse("It was signed by a key that is not this server's.");

  const [first, ...rest] = framesOf(history(), match.view);
  if (!first) throw new Error("This match ended before it began, so there is nothing to replay.");
  return { frames: [first, ...rest], keyId, builtInRuleset };
}
