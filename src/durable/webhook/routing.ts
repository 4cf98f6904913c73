import type { Env } from "../../platform/env.ts";
import { hashOf } from "../../platform/secrets.ts";
import { endpointActor, newId, objectId, type Remote } from "../base/stubs.ts";
import type { EndpointActor } from "./actor.ts";
import type { SendSettings } from "./settings.ts";

export const MAIN_LANE = 0;
/** How long a sender goes on using a number of lanes that no lane has confirmed. */
export const ROUTING_KEPT_MS = 300_000;
const LANE_CALLS_AT_ONCE = 64;

/** How many lanes an endpoint has, according to one version of its settings. */
export type Routing = Pick<SendSettings, "lanes" | "version">;

/** A lane's answer to a sender. If the messages were not taken, the sender is to spread them by the new routing. */
export interface Receipt {
  taken: boolean;
  routing: Routing;
}

/** It depends only on the event's id, so that a repeat or a replay finds the lane that has the delivery. */
export function laneFor(messageId: string, lanes: number): number {
  return lanes === 1 ? MAIN_LANE : Number.parseInt(hashOf(messageId).slice(0, 8), 16) % lanes;
}

export function laneActor(env: Env, endpointId: string, lane: number): Remote<EndpointActor> {
  if (lane === MAIN_LANE) return endpointActor(env, endpointId);
  // Named after the main object's own id, which differs from the endpoint's if that came from another deployment.
  return endpointActor(env, newId(env.ENDPOINTS, `${objectId(env.ENDPOINTS, endpointId)}/lane/${lane}`));
}

/** Runs `work` for each lane, a limited number at a time. */
export async function forEachLane(lanes: number[], work: (lane: number) => Promise<void>): Promise<void> {
  const left = lanes.values();
  const workers = lanes.slice(0, LANE_CALLS_AT_ONCE).map(async () => {
    for (const lane of left) await work(lane);
  });
  await Promise.all(workers);
}
