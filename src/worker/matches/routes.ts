import { waitQuery, watchQuery } from "../../api/common.ts";
import { botSeatBody, createMatchBody, joinBody, matchViewSchema, rematchBody } from "../../api/matches.ts";
import { invalidField, validate } from "../../api/problems.ts";
import type { SocketParams } from "../../durable/match/actor.ts";
import { anySeatSchema } from "../../rules/game/seats.ts";
import { transcriptSchema } from "../../rules/referee/transcript.ts";
import { playerIdOf, RefusalError, unwrap } from "../http/context.ts";
import { connect } from "../http/long-poll.ts";
import { CACHE_SECONDS } from "../http/public-cache.ts";
import { type Route, route } from "../http/route.ts";
import { planForKey, planForPlayer, startAndWait } from "./create.ts";
import { joinMatch } from "./join.ts";
import { callAndWait, matchAt } from "./long-poll.ts";
import { rematch } from "./rematch.ts";

const create = route(
  {
    name: "createMatch",
    method: "post",
    path: "/v1/matches",
    unaudited: true,
    summary: "Create a match against a player or a bot",
    description:
      "A player who creates a match takes seat a. An API key names every player, who must then join. A match that has not started after a day is aborted.",
    who: ["player", "key"],
    scope: "matches",
    query: waitQuery,
    body: createMatchBody,
    status: [201],
    reply: matchViewSchema,
    refusals: ["banned", "not_found", "not_owned", "quota_exceeded"],
    idempotent: true,
  },
  async ({ c, env, caller, query, body }) => {
    const plan = await (caller.kind === "key" ? planForKey(c, caller.keyId, body) : planForPlayer(c, caller, body));
    return startAndWait(env, plan, playerIdOf(caller), query.wait);
  },
);

const join = route(
  {
    name: "joinMatch",
    method: "post",
    path: "/v1/matches/{id}/join",
    summary: "Join a match",
    description: "Joining again changes nothing: the first loadout is kept, and the reply shows it.",
    who: ["player"],
    query: waitQuery,
    body: joinBody,
    reply: matchViewSchema,
    refusals: ["banned", "match_full", "match_over", "not_owned", "quota_exceeded"],
  },
  ({ c, caller, params, query, body }) => joinMatch(c, caller, params.id, body, query.wait),
);

const seatBot = route(
  {
    name: "seatBot",
    method: "put",
    path: "/v1/matches/{id}/bots/{seat}",
    summary: "Give a free seat of your match with teams to a bot",
    description:
      "The bot has your loadout, without gear. Asking again for the same level leaves the match as it is. Each request counts as one of the day's bot matches.",
    who: ["player"],
    body: botSeatBody,
    reply: matchViewSchema,
    refusals: ["match_full", "match_over", "wrong_status"],
    dailyQuota: "botMatches",
  },
  async ({ env, caller, params, body }) => {
    const seat = unwrap(validate(anySeatSchema, params.seat, "seat"));
    return unwrap(await matchAt(env, params.id).seatBot(caller.playerId, seat, body.level)).view;
  },
);

const read = route(
  {
    name: "getMatch",
    method: "get",
    path: "/v1/matches/{id}",
    summary: "Get a match, as a player or a spectator",
    description: "With `wait` but no `after`, it long polls until the caller has something to do or the match is over.",
    query: watchQuery,
    reply: matchViewSchema,
    refusals: ["quota_exceeded"],
  },
  ({ env, caller, params, query }) => {
    const player = playerIdOf(caller);
    return callAndWait(env, player, query, (until) => matchAt(env, params.id).view(player, until));
  },
);

const resign = route(
  {
    name: "resign",
    method: "post",
    path: "/v1/matches/{id}/resign",
    summary: "Resign, or decline a match that has not started",
    who: ["player"],
    reply: matchViewSchema,
    refusals: ["match_over"],
  },
  async ({ env, caller, params }) => unwrap(await matchAt(env, params.id).resign(caller.playerId)).view,
);

const playAgain = route(
  {
    name: "rematch",
    method: "post",
    path: "/v1/matches/{id}/rematch",
    summary: "Play an unrated rematch, with the same seats, ruleset and options",
    description:
      "The first player to call this creates the new match, and the others join it. The loadout defaults to the previous one.",
    who: ["player"],
    query: waitQuery,
    body: rematchBody,
    reply: matchViewSchema,
    refusals: ["banned", "wrong_status", "match_over", "not_owned", "quota_exceeded"],
  },
  ({ c, caller, params, query, body }) => rematch(c, caller, params.id, body, query.wait),
);

const transcript = route(
  {
    name: "getTranscript",
    method: "get",
    path: "/v1/matches/{id}/transcript",
    summary: "Get the signed transcript of a match that is over",
    cacheSeconds: CACHE_SECONDS.fixed,
    reply: transcriptSchema,
  },
  async ({ env, params }) => unwrap(await matchAt(env, params.id).transcript()),
);

const socket = route(
  {
    name: "openSocket",
    method: "get",
    path: "/v1/matches/{id}/socket",
    summary: "Play or watch over a WebSocket",
    description:
      "Send `ClientFrame` messages and receive `ServerFrame` messages (see Schemas). Each view is complete, so after a disconnection just reconnect.",
    status: [101],
    refusals: ["invalid_request", "quota_exceeded"],
  },
  async ({ c, env, caller, params }) => {
    const match = matchAt(env, params.id);
    if (c.req.header("upgrade")?.toLowerCase() !== "websocket") {
      throw new RefusalError(invalidField("Upgrade", "This route opens a WebSocket: connect with a WebSocket client"));
    }
    const socketParams: SocketParams = {
      player: playerIdOf(caller),
      expiresAt: caller.kind === "player" ? caller.expiresAt : null,
    };
    return new Response(null, { status: 101, webSocket: await connect(match, socketParams) });
  },
);

export const matchRoutes: Route[] = [create, join, seatBot, read, resign, playAgain, transcript, socket];
