import { fromJson, type Json, toJson } from "../../api/json.ts";
import type { Env } from "../../platform/env.ts";
import { settingsOf } from "../../platform/settings.ts";
import type { Match } from "../../rules/referee/match.ts";
import { publicKeyOf, sign } from "../../rules/referee/signature.ts";
import { type TeamTranscript, transcriptOf } from "../../rules/referee/transcript.ts";

/**
 * The stored transcript, or else a newly signed one. A stored one is signed again only if the server no longer
 * publishes the key that signed it, as after a theft.
 */
export function signedTranscript(
  env: Env,
  match: Match,
  stored: Json<TeamTranscript> | undefined,
): Json<TeamTranscript> {
  const { TILTYARD_SIGNING_KEY: secretKey, RETIRED_SIGNING_KEYS: retired } = settingsOf(env);
  const { signature, ...record } = stored ? fromJson(stored) : { ...transcriptOf(match), signature: null };
  if (stored && signature && [publicKeyOf(secretKey).publicKey, ...retired].includes(signature.publicKey))
    return stored;
  return toJson(sign(record, secretKey));
}
