import { z } from "zod";
import { type Page, type PageQuery, pageQuery } from "../../api/common.ts";
import {
  type Grant,
  grantBody,
  grantPageSchema,
  grantSchema,
  type InventoryPage,
  inventorySchema,
  itemCatalogSchema,
} from "../../api/inventory.ts";
import type { Requester } from "../../durable/player/account.ts";
import type { Env } from "../../platform/env.ts";
import { isOwnershipEnforced } from "../../platform/settings.ts";
import { pageOf } from "../../store/pages.ts";
import { unwrap } from "../http/context.ts";
import { readCursor } from "../http/cursors.ts";
import { idempotencyKeyOf, requestHashOf } from "../http/idempotency.ts";
import { type Route, route } from "../http/route.ts";
import { playerAt } from "../players/accounts.ts";
import { ownerOf } from "../webhooks/endpoints.ts";

const managers = { who: ["operator", "key"], scope: "players" } as const;

/** Takes items that are sorted by id. */
function itemPage<Item extends { id: string }>(
  env: Env,
  all: readonly Item[],
  { limit, cursor }: PageQuery,
): Page<Item> & { enforced: boolean } {
  const [after = ""] = readCursor(cursor, z.tuple([z.string()])) ?? [];
  const page = pageOf(
    all.filter(({ id }) => id > after),
    limit,
    (item) => item,
    ({ id }) => [id],
  );
  return { ...page, enforced: isOwnershipEnforced(env) };
}

async function inventoryOf(env: Env, playerId: string, by: Requester, query: PageQuery): Promise<InventoryPage> {
  const owned = unwrap(await playerAt(env, playerId).inventory(by)).map((id) => ({ id }));
  return itemPage(env, owned, query);
}

async function grantsOf(env: Env, playerId: string, by: Requester, query: PageQuery): Promise<Page<Grant>> {
  const [before] = readCursor(query.cursor, z.tuple([z.int()])) ?? [];
  return unwrap(await playerAt(env, playerId).grants(by, query.limit, before));
}

const catalog = route(
  {
    name: "listItems",
    method: "get",
    path: "/v1/items",
    summary: "List the items that can be owned, by id",
    query: pageQuery,
    reply: itemCatalogSchema,
  },
  ({ env, query }) => itemPage(env, env.games.items, query),
);

const inventorySpec = { method: "get", query: pageQuery, reply: inventorySchema } as const;

const ownInventory = route(
  {
    ...inventorySpec,
    name: "getOwnInventory",
    path: "/v1/players/me/inventory",
    summary: "List the items that you own, by id",
    who: ["player"],
  },
  ({ env, caller: { playerId, epoch }, query }) => inventoryOf(env, playerId, { epoch }, query),
);

const inventory = route(
  {
    ...inventorySpec,
    ...managers,
    name: "getInventory",
    path: "/v1/players/{id}/inventory",
    summary: "List the items that a player owns, by id",
  },
  ({ env, caller, params, query }) => inventoryOf(env, params.id, { owner: ownerOf(caller) }, query),
);

const ledgerSpec = { method: "get", query: pageQuery, reply: grantPageSchema } as const;

const ownLedger = route(
  {
    ...ledgerSpec,
    name: "listOwnGrants",
    path: "/v1/players/me/grants",
    summary: "List your grants and revocations, newest first",
    who: ["player"],
  },
  ({ env, caller: { playerId, epoch }, query }) => grantsOf(env, playerId, { epoch }, query),
);

const ledger = route(
  {
    ...ledgerSpec,
    ...managers,
    name: "listGrants",
    path: "/v1/players/{id}/grants",
    summary: "List a player's grants and revocations, newest first",
  },
  ({ env, caller, params, query }) => grantsOf(env, params.id, { owner: ownerOf(caller) }, query),
);

const grant = route(
  {
    ...managers,
    name: "grantItems",
    method: "post",
    path: "/v1/players/{id}/grants",
    summary: "Give a player items, or take them away",
    description:
      "Send an Idempotency-Key, such as a receipt's id. For as long as the account exists, a repeat changes nothing and answers 200 with the first entry.",
    body: grantBody,
    status: [201, 200],
    reply: grantSchema,
    refusals: ["quota_exceeded"],
    idempotent: true,
  },
  async ({ c, env, caller, params, body }) => {
    const [by, key] = [ownerOf(caller), idempotencyKeyOf(c)];
    // Not derived from the token secret, as other routes' names are, so that rotating it cannot repeat a grant.
    const name = key === undefined ? null : requestHashOf([by, key]);
    const requestHash = requestHashOf([body.grant?.toSorted() ?? [], body.revoke?.toSorted() ?? [], body.reason]);
    const made = unwrap(await playerAt(env, params.id).grant({ ...body, by, name, requestHash }));
    if (!made.isNew) c.status(200);
    return made.grant;
  },
);

export const inventoryRoutes: Route[] = [catalog, ownInventory, inventory, ownLedger, ledger, grant];
