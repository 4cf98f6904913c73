import type { Refusal } from "../../api/problems.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import type { Env } from "../../platform/env.ts";
import { hashOf } from "../../platform/secrets.ts";
import { readCredential } from "../../platform/tokens.ts";
import { claimExternalId, unlinkExternalPlayer } from "../../store/external-players.ts";
import { RefusalError, unwrap } from "../http/context.ts";
import { deletionOf } from "../identities/deleted-players.ts";
import { isPlayerId } from "../players/accounts.ts";

const UNKNOWN_TOKEN: Refusal = {
  code: "unauthenticated",
  detail: "The key is valid, but the body's refreshToken is not one that this server gave out, or it has been revoked.",
};
const ANOTHER_KEYS: Refusal = { code: "identity_taken", detail: "That player belongs to another key." };
const HAS_AN_ID: Refusal = { code: "identity_taken", detail: "That player already has another external id." };
const ID_TAKEN: Refusal = {
  code: "identity_taken",
  detail: "That external id belongs to another player. To sign in as them, leave out refreshToken.",
};

/**
 * Gives the external id to the guest who holds `refreshToken`, and returns the guest's id. `holder` is the player who has
 * the external id so far.
 */
export async function claimGuest(
  env: Env,
  keyId: string,
  externalId: string,
  refreshToken: string,
  holder: string | null,
): Promise<string> {
  const { id } = readCredential(env, "tyr", refreshToken);
  // A repeat. The key can sign this player in without a token, so it does not matter if this one was revoked since.
  if (id === holder) return id;
  if (!isPlayerId(id)) throw new RefusalError(UNKNOWN_TOKEN);
  const guest = await playerActor(env, id).signedIn(hashOf(refreshToken));
  if (!guest.ok && guest.refusal.code === "unauthenticated") throw new RefusalError(UNKNOWN_TOKEN);
  const { account } = unwrap(guest);
  if (account.keyId !== null && account.keyId !== keyId) throw new RefusalError(ANOTHER_KEYS);
  if (holder !== null && (await deletionOf(env, holder))?.code === "not_found")
    await unlinkExternalPlayer(env.DB, holder);
  const owner = await claimExternalId(env.DB, keyId, externalId, id);
  if (owner !== id) throw new RefusalError(owner === null ? HAS_AN_ID : ID_TAKEN);
  return id;
}
