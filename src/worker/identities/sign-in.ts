import { randomInt } from "node:crypto";
import { IDENTITY_LIMITS } from "../../api/identities.ts";
import type { SignIn, SignUp } from "../../api/players.ts";
import type { Refusal } from "../../api/problems.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import type { Env } from "../../platform/env.ts";
import { hashOf, randomHex } from "../../platform/secrets.ts";
import { type Claims, credentialOf } from "../../platform/tokens.ts";
import {
  claimIdentity,
  createPlayerWithIdentity,
  findIdentityOwner,
  type IdentityKey,
  removeIdentity,
} from "../../store/identities.ts";
import { type Ctx, RefusalError, unwrap } from "../http/context.ts";
import { limitSignUps } from "../http/rate-limits.ts";
import { accountOf, requestRegion, signInOf } from "../players/accounts.ts";
import { deletionOf } from "./deleted-players.ts";

const TAKEN: Refusal = {
  code: "identity_taken",
  detail: "That identity belongs to another player. To sign in as them, send it without an Authorization header.",
};
const TOO_MANY: Refusal = {
  code: "quota_exceeded",
  detail: `A player may have at most ${IDENTITY_LIMITS.perPlayer} identities. Unlink one first.`,
};

/** Signs in the player who has this identity. Creates the player, with `profile`, if there is none. */
export async function signInWithIdentity(
  c: Ctx,
  identity: IdentityKey,
  profile: Partial<SignUp>,
): Promise<{ signIn: SignIn; isNew: boolean }> {
  const { env } = c;
  const [newId, region] = [randomHex(16), requestRegion(c, profile.region)];
  let id = await findIdentityOwner(env.DB, identity);
  if (id === null) {
    await limitSignUps(c);
    // Names are public, so the default takes nothing from the token.
    const name = profile.name ?? `Player ${randomInt(1000, 10_000)}`;
    id = await createPlayerWithIdentity(env.DB, identity, newId, { ...profile, name, region });
  }
  const refreshToken = credentialOf(env, "tyr", id, randomHex(24));
  const outcome = await playerActor(env, id, region).signInByIdentity(hashOf(refreshToken));
  const deletion = outcome.ok || id === newId ? null : await deletionOf(env, id);
  if (deletion) {
    if (deletion.code !== "not_found") throw new RefusalError(deletion);
    await removeIdentity(env.DB, identity, id);
    return signInWithIdentity(c, identity, profile);
  }
  return { signIn: await signInOf(env, unwrap(outcome), refreshToken), isNew: id === newId };
}

/** Gives the identity to a player who is signed in. Idempotent, so a retry completes a link that failed midway. */
export async function linkIdentity(env: Env, identity: IdentityKey, claims: Claims): Promise<SignIn> {
  const { playerId, epoch } = claims;
  // Before the write, so that a revoked token cannot leave a way back into the account.
  await accountOf(env, claims, { unbanned: true });
  let owner = await claimIdentity(env.DB, identity, playerId);
  if (owner !== null && owner !== playerId && (await deletionOf(env, owner))?.code === "not_found") {
    await removeIdentity(env.DB, identity, owner);
    owner = await claimIdentity(env.DB, identity, playerId);
  }
  if (owner !== playerId) throw new RefusalError(owner === null ? TOO_MANY : TAKEN);
  const refreshToken = credentialOf(env, "tyr", playerId, randomHex(24));
  const outcome = await playerActor(env, playerId).signInByIdentity(hashOf(refreshToken), epoch);
  return signInOf(env, unwrap(outcome), refreshToken);
}
