import { z } from "zod";
import type { Page } from "../../api/common.ts";
import type { DeliveriesQuery, Delivery } from "../../api/webhooks.ts";
import { comparePositions, type ListQuery } from "../../durable/webhook/listing.ts";
import { forEachLane, laneActor, MAIN_LANE } from "../../durable/webhook/routing.ts";
import type { Env } from "../../platform/env.ts";
import { pageOf } from "../../store/pages.ts";
import type { Owner } from "../../store/webhooks.ts";
import { unwrap } from "../http/context.ts";
import { readCursor } from "../http/cursors.ts";

const cursorSchema = z.union([z.tuple([z.int(), z.int(), z.int()]), z.tuple([z.int()])]);

/** Merges the lists of an endpoint's lanes. The Worker asks them itself, so that the main object does not have to. */
export async function listDeliveries(
  env: Env,
  owner: Owner,
  endpointId: string,
  { limit, cursor, status }: DeliveriesQuery,
): Promise<Page<Delivery>> {
  const query: ListQuery = { limit: limit + 1, status: status ?? null, before: readCursor(cursor, cursorSchema) };
  const main = unwrap(await laneActor(env, endpointId, MAIN_LANE).listDeliveries(owner, query));
  let newest = main.listed;
  await forEachLane(query.before?.length === 1 ? [] : main.otherLanes, async (lane) => {
    // Once the page is full, a lane need not send anything older than its last item.
    const listed = await laneActor(env, endpointId, lane).listInLane({ ...query, from: newest[limit]?.position[0] });
    newest = [...newest, ...listed].sort((x, y) => comparePositions(y.position, x.position)).slice(0, query.limit);
  });
  return pageOf(
    newest,
    limit,
    ({ delivery }) => delivery,
    ({ position }) => position,
  );
}
