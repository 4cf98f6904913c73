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
 * The secret of a webhook or a key. It also depends on the request's body, so a rotation that reuses an Idempotency-Key
 * with a shorter overlap is carried out instead of being treated as a repeat.
 */
export function secretOf(idempotency: Idempotency): string {
  return idempotency.hex(`secret for ${idempotency.requestHash}`);
}

/** The object is deleted before the D1 row. If D1 then fails, nothing more is sent, and a retry deletes the row. */
export async function removeEndpoint(env: Env, owner: Owner, id: string): Promise<void> {
  unwrap(await endpointActor(env, id).remove(owner));
  await unregisterWebhook(env.DB, owner, id);
}

export async function removeEndpointsOf(env: Env, owner: Owner): Promise<void> {
  await Promise.all((await findWebhooks(env.DB, [owner])).map(({ id }) => removeEndpoint(env, owner, id)));
}
