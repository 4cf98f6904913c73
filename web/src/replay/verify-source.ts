import type { Transcript } from "tiltyard/client";
import type { Match } from "../api-types.ts";
import { client } from "../state/client.ts";

export function failVerification(reason: string): never {
  throw new Error(`This match's record fails verification, so it is not shown. ${reason}`);
}

/** Checks that a transcript is this match's, and that the key it names is one that the server publishes. */
export async function checkSource(match: Match, { id, signature }: Transcript): Promise<void> {
  if (id !== match.id) failVerification("It is the record of another match.");
  const { items } = await client.signingKeys();
  if (!items.some(({ keyId, publicKey }) => keyId === signature.keyId && publicKey === signature.publicKey)) {
    failVerification("It was signed by a key that is not this server's.");
  }
}
