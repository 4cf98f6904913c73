import { endpointActor } from "../durable/actors.ts";
import type { Env } from "../platform/env.ts";
import { findWebhooks, keyOwner, OPERATOR, type Owner, playerOwner, unregisterWebhook } from "../store/webhooks.ts";
import { type Caller, must } from "./context.ts";

export function ownerOf(caller: Exclude<Caller, { kind: "anonymous" }>): Owner {
  if (caller.kind === "operator") return OPERATOR;
  return caller.kind === "key" ? keyOwner(caller.keyId) : playerOwner(caller.playerId);
}

/** The endpoint goes first, so that if the rest fails nothing more is sent and a repeat finishes. */
export async function removeEndpoint(env: Env, owner: Owner, id: string): Promise<void> {
  must(await endpointActor(env, id).remove(owner));
  await unregisterWebhook(env.DB, owner, id);
}

export async function removeEndpointsOf(env: Env, owner: Owner): Promise<void> {
  await Promise.all((await findWebhooks(env.DB, [owner])).map(({ id }) => removeEndpoint(env, owner, id)));
}
