import { TiltyardError, type Transcript } from "tiltyard/client";
import type { Match } from "../api-types.ts";
import { client } from "../state/client.ts";

export function failVerification(reason: string): never {
  throw new Error(`This match's record fails verification, so it is not shown. ${reason}`);
}

/** The client refuses a transcript that disagrees with what it has seen of the match. */
export function transcriptOf(match: Match): Promise<Transcript> {
  return match.transcript().catch((error) => {
    if (error instanceof TiltyardError && error.code === "foul_play") failVerification(error.message);
    throw error;
  });
}

/** Checks that the key which a transcript names is one that the server publishes. */
export async function checkSigner({ signature }: Pick<Transcript, "signature">): Promise<void> {
  const { items } = await client.signingKeys();
  if (!items.some(({ keyId, publicKey }) => keyId === signature.keyId && publicKey === signature.publicKey)) {
    failVerification("It was signed by a key that is not this server's.");
  }
}
