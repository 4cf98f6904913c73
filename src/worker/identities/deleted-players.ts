import type { Refusal } from "../../api/problems.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import type { Env } from "../../platform/env.ts";

/**
 * Returns null unless the player is deleted. Then the refusal is `not_found` if their identities and external id are
 * free again, and `banned` if they are not. The Player object is asked, since D1 learns of a deletion or a ban later.
 */
export async function deletionOf(env: Env, playerId: string): Promise<Refusal | null> {
  const player = playerActor(env, playerId);
  if ((await player.account({})).ok) return null;
  // This sign-in always fails for a deleted player, and its refusal tells whether they are banned.
  const outcome = await player.signInExternally({}, "");
  return outcome.ok ? null : outcome.refusal;
}
