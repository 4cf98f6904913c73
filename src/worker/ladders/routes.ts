import { z } from "zod";
import { pageQuery, pageSchema, waitQuery } from "../../api/common.ts";
import {
  ladderQuery,
  neighboursQuery,
  rankSchema,
  ratingChangeSchema,
  rungSchema,
  type Ticket,
  ticketBody,
  ticketSchema,
} from "../../api/ladder.ts";
import { lobbyActor, playerActor, type Remote } from "../../durable/base/stubs.ts";
import { type LobbyActor, NO_TICKET } from "../../durable/lobby/actor.ts";
import { bracketIn, ticketIdOf } from "../../durable/lobby/tickets.ts";
import { resolveLoadout } from "../../durable/match/loadouts.ts";
import { withinQuota } from "../../durable/player/active-matches.ts";
import type { Env } from "../../platform/env.ts";
import { settingsOf } from "../../platform/settings.ts";
import { gameVersionOf } from "../../rules/game/contract.ts";
import { bracketsOf, placeInBracket } from "../../rules/ladder/brackets.ts";
import { UNRATED } from "../../rules/ladder/rating.ts";
import { findRank, ladderPage } from "../../store/ladder.ts";
import { replica } from "../../store/pages.ts";
import { cardOf, findAccount } from "../../store/players.ts";
import { findRatings, listRatingChanges } from "../../store/ratings.ts";
import { type Ctx, orNotFound, playerIdOf, RefusalError, unwrap } from "../http/context.ts";
import { readCursor } from "../http/cursors.ts";
import { idempotencyOf } from "../http/idempotency.ts";
import { connect, firstMessage } from "../http/long-poll.ts";
import { type Route, route } from "../http/route.ts";
import { admit, regionOf } from "../players/accounts.ts";

function lobbyOf(env: Env, ticketId: string): Remote<LobbyActor> {
  if (!bracketsOf(env.games.ladderGame).includes(bracketIn(ticketId))) throw new RefusalError(NO_TICKET);
  return lobbyActor(env, ticketId);
}

function bracketNamed({ games }: Env, name: string): string {
  const brackets = bracketsOf(games.ladderGame);
  if (brackets.includes(name)) return name;
  throw new RefusalError({
    code: "not_found",
    detail: `There is no such bracket. Choose from ${brackets.join(", ")}.`,
  });
}

async function holdTicket({ env, req }: Ctx, ticket: Ticket, playerId: string, wait = 0): Promise<Ticket> {
  if (ticket.status !== "waiting" || wait === 0) return ticket;
  const { id } = ticket;
  const ended = await firstMessage(await connect(lobbyActor(env, id), { id }), wait * 1000, req.raw.signal);
  // Asking again would count a player who has hung up as present.
  if (req.raw.signal.aborted) return ticket;
  return ended === null ? unwrap(await lobbyActor(env, id).ask(id, playerId)) : (JSON.parse(ended) as Ticket);
}

const queue = route(
  {
    name: "createTicket",
    method: "post",
    path: "/v1/tickets",
    summary: "Look for a rated match",
    description:
      "A ticket is paired only while it is held, or was made or asked after in the last 5 s. After 30 s without that it expires.",
    who: ["player"],
    query: waitQuery,
    body: ticketBody,
    status: [201],
    reply: ticketSchema,
    refusals: ["banned", "already_queued", "quota_exceeded"],
    idempotent: true,
  },
  async ({ c, env, caller, query, body }) => {
    const { playerId } = caller;
    const { LADDER_RULESET: ruleset, GUESTS } = settingsOf(env);
    const seed = idempotencyOf(c, playerId, body);
    const [account, ratings] = await Promise.all([admit(c, caller, body.region), findRatings(env.DB, playerId)]);
    const game = env.games.ladderGame;
    const offered = unwrap(resolveLoadout(game, body.loadout));
    const { bracket, gearScore, loadout } = placeInBracket(game, ruleset, body.ladder, offered);
    const entrant = {
      playerId,
      card: cardOf(account),
      subscribers: account.subscribers,
      loadout,
      gearScore,
      rating: (ratings[bracket] ?? UNRATED).rating,
      region: regionOf(account),
      rated: account.keyId !== null || GUESTS === "open",
      lastOpponent: null,
    };
    const application = {
      id: ticketIdOf(bracket, seed.hex("ticket")),
      requestHash: seed.requestHash,
      game: game.id,
      gameVersion: gameVersionOf(game),
      ruleset,
      entrant,
    };
    const ticket = unwrap(await withinQuota(env, playerId, () => playerActor(env, playerId).enqueue(application)));
    return holdTicket(c, ticket, playerId, query.wait);
  },
);

const ask = route(
  {
    name: "getTicket",
    method: "get",
    path: "/v1/tickets/{id}",
    summary: "Read a ticket, or hold it while it is waiting",
    who: ["player"],
    query: waitQuery,
    reply: ticketSchema,
  },
  async ({ c, env, caller: { playerId }, params, query }) =>
    holdTicket(c, unwrap(await lobbyOf(env, params.id).ask(params.id, playerId)), playerId, query.wait),
);

const cancel = route(
  {
    name: "cancelTicket",
    method: "delete",
    path: "/v1/tickets/{id}",
    summary: "Stop looking",
    description: "It gives the ticket as it ended. If that is matched, the match has started and must be played.",
    who: ["player"],
    reply: ticketSchema,
  },
  async ({ env, caller, params }) => unwrap(await lobbyOf(env, params.id).cancel(params.id, caller.playerId)),
);

const page = route(
  {
    name: "getLadder",
    method: "get",
    path: "/v1/ladders/{bracket}",
    summary: "A bracket's ladder, best first",
    description: "The bracket is normalized, or one of the geared ladder's. A ticket's bracket lists them all.",
    query: ladderQuery,
    reply: pageSchema(rungSchema),
  },
  ({ env, params, query: { limit, cursor, provisional } }) => {
    const after = readCursor(cursor, z.tuple([z.number(), z.string()]));
    return ladderPage(
      replica(env.DB),
      bracketNamed(env, params.bracket),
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
    summary: "A player's rank and neighbours",
    description: "A player may give me as the id.",
    query: neighboursQuery,
    reply: rankSchema,
  },
  async ({ env, caller, params, query }) => {
    const id = (params.id === "me" && playerIdOf(caller)) || params.id;
    return orNotFound(
      await findRank(replica(env.DB), bracketNamed(env, params.bracket), id, query.neighbours),
      "player on this ladder",
    );
  },
);

const changes = route(
  {
    name: "listRatingChanges",
    method: "get",
    path: "/v1/players/{id}/ratings/{bracket}",
    summary: "How a player's rating has moved, newest first",
    query: pageQuery,
    reply: pageSchema(ratingChangeSchema),
  },
  async ({ env, params, query }) => {
    const db = replica(env.DB);
    const before = readCursor(query.cursor, z.tuple([z.int()]));
    orNotFound(await findAccount(db, params.id), "player");
    return listRatingChanges(db, params.id, bracketNamed(env, params.bracket), query.limit, before);
  },
);

export const ladderRoutes: Route[] = [queue, ask, cancel, page, rank, changes];
