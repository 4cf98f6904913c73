import { endpointActor } from "../../durable/base/stubs.ts";
import type { Env } from "../../platform/env.ts";
import { findWebhooks, keyOwner, OPERATOR, type Owner, playerOwner, unregisterWebhook } from "../../store/webhooks.ts";
import { type Caller, unwrap } from "../http/context.ts";
import type { Idempotency } from "../http/idempotency.ts";

export function ownerOf(caller: Exclude<Caller, { kind: "anonymous" }>): Owner {
  if (caller.kind === "operator") return OPERATOR;
  return caller.kind === "key" ? keyOwner(caller.keyId) : playerOwner(caller.playerId);
}

/**
 * For a webhook or a key. It follows from the body too, so that a rotation which reuses an Idempotency-Key to cut the
 * overlap short is carried out, and not taken for a repeat.
 */
export function secretOf(seed: Idempotency): string {
  return seed.hex(`secret for ${seed.requestHash}`);
}

/** The endpoint goes first, so that if the rest fails nothing more is sent and a repeat finishes. */
export async function removeEndpoint(env: Env, owner: Owner, id: string): Promise<void> {
  unwrap(await endpointActor(env, id).remove(owner));
  await unregisterWebhook(env.DB, owner, id);
}

export async function removeEndpointsOf(env: Env, owner: Owner): Promise<void> {
  await Promise.all((await findWebhooks(env.DB, [owner])).map(({ id }) => removeEndpoint(env, owner, id)));
}
