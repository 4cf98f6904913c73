import type { ExternalSignIn } from "../../api/keys.ts";
import type { Profile, SignIn } from "../../api/players.ts";
import { invalidField } from "../../api/problems.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import type { Env } from "../../platform/env.ts";
import { hashOf, randomHex } from "../../platform/secrets.ts";
import { credentialOf } from "../../platform/tokens.ts";
import { createExternalPlayer, findExternalPlayer, unlinkExternalPlayer } from "../../store/external-players.ts";
import { orNotFound, RefusalError, unwrap } from "../http/context.ts";
import { signInOf } from "../players/accounts.ts";
import { claimGuest } from "./claim-guest.ts";

/** Signs in the player who has this external id under this API key. If there is none, adopts a guest or creates one. */
export async function signInExternalPlayer(
  env: Env,
  keyId: string,
  externalId: string,
  request: ExternalSignIn,
): Promise<{ signIn: SignIn; isNew: boolean }> {
  const { refreshToken: guestToken, ...profile } = request;
  const newId = randomHex(16);
  let id = await findExternalPlayer(env.DB, keyId, externalId);
  if (guestToken !== undefined) id = await claimGuest(env, keyId, externalId, guestToken, id);
  if (id === null) {
    const { name } = profile;
    if (name === undefined) throw new RefusalError(invalidField("name", "A new player needs a name"));
    id = await createExternalPlayer(env.DB, keyId, externalId, newId, { ...profile, name });
  }
  const refreshToken = credentialOf(env, "tyr", id, randomHex(24));
  const player = playerActor(env, id, profile.region);
  let outcome = await player.signInExternally(profile, hashOf(refreshToken));
  // The account was deleted, but D1 still links the external id to it. Unlink it and start again.
  if (!outcome.ok && outcome.refusal.code === "not_found" && id !== newId) {
    await unlinkExternalPlayer(env.DB, id);
    return signInExternalPlayer(env, keyId, externalId, request);
  }
  // The row in D1 decides an adoption. Any sign-in completes it, so a failure in between leaves nothing stuck.
  if (unwrap(outcome).account.keyId === null) outcome = await player.adopt(hashOf(refreshToken), keyId);
  return { signIn: await signInOf(env, unwrap(outcome), refreshToken), isNew: id === newId };
}

export async function externalProfile(env: Env, keyId: string, externalId: string): Promise<Profile> {
  const id = orNotFound(await findExternalPlayer(env.DB, keyId, externalId), "player");
  return unwrap(await playerActor(env, id).account({})).profile;
}
