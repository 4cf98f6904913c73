import { z } from "zod";
import { pageSchema } from "../../api/common.ts";
import {
  ladderQuery,
  neighboursQuery,
  rankSchema,
  ratingChangeSchema,
  ratingChangesQuery,
  rungSchema,
  ticketBody,
  ticketQuery,
  ticketSchema,
} from "../../api/ladder.ts";
import { currentLadders } from "../../durable/ladder/cache.ts";
import type { Env } from "../../platform/env.ts";
import { ladderWithBracket } from "../../rules/ladder/ladders.ts";
import { ratingKey } from "../../rules/ladder/seasons.ts";
import { findRank, ladderPage } from "../../store/ladder.ts";
import { replica } from "../../store/pages.ts";
import { orNotFound, playerIdOf, RefusalError, unwrap } from "../http/context.ts";
import { readCursor } from "../http/cursors.ts";
import { CACHE_SECONDS } from "../http/public-cache.ts";
import { type Route, route } from "../http/route.ts";
import { playerAt } from "../players/accounts.ts";
import { figuresRoute } from "./figures.ts";
import { startedSeason } from "./settings.ts";
import { cancelTicket, createTicket, readTicket } from "./tickets.ts";

const BRACKETS_SUGGESTED = 30;

/** The key of the ratings in a bracket and season, by default the current one. */
async function ratingKeyFor(env: Env, bracket: string, season?: number): Promise<string> {
  const ladders = await currentLadders(env);
  const ladder = ladderWithBracket(ladders, bracket);
  if (!ladder) {
    const own = ladders.find(({ id }) => id === bracket)?.brackets;
    const choices = own ?? ladders.flatMap(({ brackets }) => brackets).slice(0, BRACKETS_SUGGESTED);
    throw new RefusalError({
      code: "not_found",
      detail: `There is no such bracket. Choose from ${choices.join(", ")}.`,
    });
  }
  return ratingKey({ bracket, season: startedSeason(ladder, season) });
}

const queue = route(
  {
    name: "createTicket",
    method: "post",
    path: "/v1/tickets",
    summary: "Queue for a rated match",
    description:
      "Keep polling the ticket. It can be paired only during a long poll, or within 5 s of being created or read. It expires after 30 s without a request.",
    who: ["player"],
    query: ticketQuery,
    body: ticketBody,
    status: [201],
    reply: ticketSchema,
    refusals: ["banned", "already_queued", "not_owned", "wrong_status", "quota_exceeded"],
    idempotent: true,
  },
  ({ c, caller, query, body }) => createTicket(c, caller, body, query),
);

const read = route(
  {
    name: "getTicket",
    method: "get",
    path: "/v1/tickets/{id}",
    summary: "Get a ticket, or long poll until it stops waiting",
    who: ["player"],
    query: ticketQuery,
    reply: ticketSchema,
  },
  ({ c, caller, params, query }) => readTicket(c, caller.playerId, params.id, query),
);

const cancel = route(
  {
    name: "cancelTicket",
    method: "delete",
    path: "/v1/tickets/{id}",
    summary: "Leave the queue",
    description:
      "Returns the ticket in its final state. If that is `matched`, the match has started and must be played.",
    who: ["player"],
    reply: ticketSchema,
  },
  ({ env, caller, params }) => cancelTicket(env, caller.playerId, params.id),
);

const page = route(
  {
    name: "getLadder",
    method: "get",
    path: "/v1/ladders/{bracket}",
    summary: "List a bracket's players, best first",
    description: "`GET /v1/ladders` lists each ladder's brackets. A ladder with one bracket gives it its own id.",
    query: ladderQuery,
    cacheSeconds: CACHE_SECONDS.rankings,
    reply: pageSchema(rungSchema),
  },
  async ({ env, params, query: { limit, cursor, provisional, season } }) => {
    const after = readCursor(cursor, z.tuple([z.number(), z.string()]));
    return ladderPage(
      replica(env.DB),
      await ratingKeyFor(env, params.bracket, season),
      { limit, provisional: provisional === "true" },
      after,
    );
  },
);

const rank = route(
  {
    name: "getRank",
    method: "get",
    path: "/v1/ladders/{bracket}/players/{id}",
    summary: "Get a player's rank and the players around them",
    description: "A player can use `me` as the id.",
    query: neighboursQuery,
    cacheSeconds: CACHE_SECONDS.rankings,
    reply: rankSchema,
  },
  async ({ env, caller, params, query }) => {
    const id = (params.id === "me" && playerIdOf(caller)) || params.id;
    const key = await ratingKeyFor(env, params.bracket, query.season);
    return orNotFound(await findRank(replica(env.DB), key, id, query.neighbours), "player on this ladder");
  },
);

const changes = route(
  {
    name: "listRatingChanges",
    method: "get",
    path: "/v1/players/{id}/ratings/{bracket}",
    summary: "List a player's rating changes, newest first",
    query: ratingChangesQuery,
    cacheSeconds: CACHE_SECONDS.rankings,
    reply: pageSchema(ratingChangeSchema),
  },
  async ({ env, params, query }) => {
    const [before] = readCursor(query.cursor, z.tuple([z.int()])) ?? [];
    const key = await ratingKeyFor(env, params.bracket, query.season);
    return unwrap(await playerAt(env, params.id).ratingChanges(key, query.limit, before));
  },
);

export const ladderRoutes: Route[] = [queue, read, cancel, page, rank, changes, figuresRoute];
