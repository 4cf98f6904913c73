import type { SignIn, SignUp } from "../../api/players.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import type { Env } from "../../platform/env.ts";
import { hashOf, randomHex } from "../../platform/secrets.ts";
import { credentialOf } from "../../platform/tokens.ts";
import { findOrCreateExternalPlayer, unlinkExternalPlayer } from "../../store/external-players.ts";
import { unwrap } from "../http/context.ts";
import { signInOf } from "../players/accounts.ts";

/** Signs in the player who has this external id under this API key. Creates the player if there is none. */
export async function signInExternalPlayer(
  env: Env,
  keyId: string,
  externalId: string,
  profile: SignUp,
): Promise<{ signIn: SignIn; isNew: boolean }> {
  const newId = randomHex(16);
  const id = await findOrCreateExternalPlayer(env.DB, keyId, externalId, newId, profile);
  const refreshToken = credentialOf(env, "tyr", id, randomHex(24));
  const outcome = await playerActor(env, id, profile.region).signInExternally(profile, hashOf(refreshToken));
  // The account was deleted, but D1 still links the external id to it. Unlink it and create a new player.
  if (!outcome.ok && outcome.refusal.code === "not_found" && id !== newId) {
    await unlinkExternalPlayer(env.DB, id);
    return signInExternalPlayer(env, keyId, externalId, profile);
  }
  return { signIn: await signInOf(env, unwrap(outcome), refreshToken), isNew: id === newId };
}
