import { z } from "zod";
import { pageSchema } from "../../api/common.ts";
import { type FoundPlayer, foundPlayerSchema, playerSearchQuery } from "../../api/player-search.ts";
import { banOf } from "../../durable/player/account.ts";
import { iso } from "../../rules/game/schemas.ts";
import { findByName } from "../../store/player-search.ts";
import { type Account, cardOf, findAccount } from "../../store/players.ts";
import { readCursor } from "../http/cursors.ts";
import { type Route, route } from "../http/route.ts";

function foundAs(account: Account): FoundPlayer {
  const { createdAt, keyId, nameLockedBy } = account;
  return {
    player: cardOf(account),
    createdAt: iso(createdAt),
    keyId,
    ban: banOf(account),
    nameLocked: Boolean(nameLockedBy),
  };
}

export const searchRoute: Route = route(
  {
    name: "findPlayers",
    method: "get",
    path: "/v1/players",
    summary: "Find players by id or name",
    description: "If `q` is a player's id, only that player is listed. Deleted players are never found.",
    who: ["operator"],
    query: playerSearchQuery,
    reply: pageSchema(foundPlayerSchema),
  },
  async ({ env, query: { q, limit, cursor } }) => {
    const byId = await findAccount(env.DB, q);
    if (byId) return { items: [foundAs(byId)], next: null };
    const after = readCursor(cursor, z.tuple([z.string(), z.string()]));
    const { items, next } = await findByName(env.DB, q.normalize(), limit, after);
    return { items: items.map(foundAs), next };
  },
);
