import type { Delivery } from "../../api/webhooks.ts";
import { type DeliveryState, deliveryView } from "./delivery.ts";
import type { DeliveryStore } from "./delivery-store.ts";

/** A delivery's place in its endpoint's list, across all lanes. */
export type ListPosition = [createdAt: number, lane: number, n: number];

export interface ListedDelivery {
  delivery: Delivery;
  position: ListPosition;
}

export interface ListQuery {
  limit: number;
  status: Delivery["status"] | null;
  /** A lone number is a cursor from format 1, whose deliveries are all in the main lane. */
  before?: ListPosition | [n: number];
  /** Nothing queued earlier than this is wanted. */
  from?: number;
}

/** Negative if `x` is older than `y`. */
export function comparePositions(x: ListPosition, y: ListPosition): number {
  return x[0] - y[0] || x[1] - y[1] || x[2] - y[2];
}

/** One lane's part of a list, newest first. `sendsFrom` is as for `deliveryView`. */
export function listLane(
  store: DeliveryStore,
  lane: number,
  sendsFrom: number | null,
  { limit, status, before, from = 0 }: ListQuery,
): ListedDelivery[] {
  const positionOf = ({ createdAt, n }: DeliveryState): ListPosition => [createdAt, lane, n];
  const includes = (each: DeliveryState) =>
    !before || (before.length === 1 ? each.n < before[0] : comparePositions(positionOf(each), before) < 0);
  const to = before?.length === 3 ? before[0] : Number.MAX_SAFE_INTEGER;
  return store
    .list({ status, from, to, includes }, limit)
    .map((each) => ({ delivery: deliveryView(each, sendsFrom), position: positionOf(each) }));
}
