import type { Env } from "../../platform/env.ts";
import type { WebhookMessage } from "./messages.ts";
import { laneActor, laneFor, ROUTING_KEPT_MS, type Routing } from "./routing.ts";

const UNSPLIT: Routing = { lanes: 1, version: 0 };
const MAX_REDIRECTS = 3;

/** The endpoints that this isolate knows to be split. A sender that does not know asks the main object, which says. */
const splitEndpoints = new Map<string, Routing & { until: number }>();

function routingOf(endpointId: string): Routing {
  const known = splitEndpoints.get(endpointId);
  if (known && known.until > Date.now()) return { lanes: known.lanes, version: known.version };
  splitEndpoints.delete(endpointId);
  return UNSPLIT;
}

function remember(endpointId: string, routing: Routing): void {
  if (routing.version < routingOf(endpointId).version) return;
  if (routing.lanes === 1) splitEndpoints.delete(endpointId);
  else splitEndpoints.set(endpointId, { ...routing, until: Date.now() + ROUTING_KEPT_MS });
}

/** Resolves once the endpoint has stored the messages, or has no use for them. Idempotent. */
export async function sendToEndpoint(env: Env, endpointId: string, messages: WebhookMessage[]): Promise<void> {
  let left = messages;
  for (let redirects = 0; left.length > 0; redirects++) {
    if (redirects > MAX_REDIRECTS) throw new Error(`The lanes of webhook ${endpointId} keep changing`);
    const routing = routingOf(endpointId);
    const byLane = Map.groupBy(left, ({ id }) => laneFor(id, routing.lanes));
    const refused = [...byLane].map(async ([lane, share]) => {
      const receipt = await laneActor(env, endpointId, lane).receive(share, routing);
      if (receipt) remember(endpointId, receipt.routing);
      return receipt?.taken === false ? share : [];
    });
    left = (await Promise.all(refused)).flat();
  }
}
