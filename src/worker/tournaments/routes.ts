import { z } from "zod";
import { pageQuery, pageSchema, watchQuery } from "../../api/common.ts";
import { matchViewSchema } from "../../api/matches.ts";
import {
  deadlineBody,
  rulingBody,
  tournamentBody,
  tournamentSchema,
  tournamentSummarySchema,
} from "../../api/tournaments.ts";
import { matchActor, newId, tournamentActor } from "../../durable/base/stubs.ts";
import { iso } from "../../rules/game/schemas.ts";
import { listTournaments, recordTournament } from "../../store/tournaments.ts";
import { findWebhooks, keyOwner, ownersOf } from "../../store/webhooks.ts";
import { unwrap } from "../http/context.ts";
import { readCursor } from "../http/cursors.ts";
import { idempotencyOf } from "../http/idempotency.ts";
import { connect, firstMessage } from "../http/long-poll.ts";
import { type Route, route } from "../http/route.ts";
import { asHashed, matchConfigForKey } from "../rulesets/lookup.ts";
import { command, configFor, organizerKeyId, tournamentAt } from "./commands.ts";

const organizer = { who: ["key"], scope: "tournaments" } as const;

const create = route(
  {
    ...organizer,
    name: "createTournament",
    method: "post",
    path: "/v1/tournaments",
    summary: "Create a tournament",
    body: tournamentBody,
    status: [201],
    reply: tournamentSchema,
    idempotent: true,
  },
  async ({ c, env, caller: { keyId }, body }) => {
    const { name, format, bestOf, rounds = null, seeding, onDraw, gear, loadouts, entry, startsAt } = body;
    const { requestHash, name: repeatName } = idempotencyOf(c, keyOwner(keyId), asHashed(body));
    const id = newId(env.TOURNAMENTS, repeatName);
    const conditions = { name, format, bestOf, seeding, onDraw, gear, loadouts, entry };
    const config = {
      id,
      keyId,
      requestHash,
      conditions,
      terms: await matchConfigForKey(env, body, keyId),
      startsAt: startsAt ? Date.parse(startsAt) : null,
    };
    const subscribers = await findWebhooks(env.DB, ownersOf([], keyId));
    const { createdAt } = unwrap(
      await tournamentActor(env, id).create(config, { format, bestOf, rounds, seeding, onDraw }, subscribers),
    );
    await recordTournament(env.DB, keyId, { id, name, format, createdAt: iso(createdAt) });
    return unwrap(await tournamentActor(env, id).read(keyId)).json;
  },
);

const list = route(
  {
    ...organizer,
    name: "listTournaments",
    method: "get",
    path: "/v1/tournaments",
    summary: "List your tournaments, newest first",
    query: pageQuery,
    reply: pageSchema(tournamentSummarySchema),
  },
  ({ env, caller, query }) =>
    listTournaments(env.DB, caller.keyId, query.limit, readCursor(query.cursor, z.tuple([z.int(), z.string()]))),
);

const read = route(
  {
    name: "getTournament",
    method: "get",
    path: "/v1/tournaments/{id}",
    summary: "Get a tournament, with its pairings and standings",
    query: watchQuery,
    reply: tournamentSchema,
    refusals: ["quota_exceeded"],
  },
  async ({ c, env, caller, params: { id }, query: { after, wait } }) => {
    if (wait && after !== undefined)
      await firstMessage(await connect(tournamentAt(env, id), { after }), wait * 1000, c.req.raw.signal);
    return unwrap(await tournamentAt(env, id).read(organizerKeyId(caller))).json;
  },
);

const STATUS_COMMANDS = {
  start: "Close registration and start a tournament",
  pause: "Pause a tournament, and call off its matches that have not started",
  resume: "Resume a paused tournament",
  cancel: "Cancel a tournament and its matches",
} as const;

const statusRoutes = (Object.keys(STATUS_COMMANDS) as (keyof typeof STATUS_COMMANDS)[]).map((type) =>
  route(
    {
      ...organizer,
      name: `${type}Tournament`,
      method: "post",
      path: `/v1/tournaments/{id}/${type}`,
      summary: STATUS_COMMANDS[type],
      reply: tournamentSchema,
      refusals: ["wrong_status"],
    },
    ({ c, caller, params }) => command(c, caller, params.id, { type }),
  ),
);

const rule = route(
  {
    ...organizer,
    name: "rulePairing",
    method: "put",
    path: "/v1/tournaments/{id}/pairings/{pairingId}/ruling",
    summary: "Decide a pairing, or overturn its result",
    description: "A result can be overturned until a match that depends on it has started.",
    body: rulingBody,
    reply: tournamentSchema,
    refusals: ["wrong_status"],
  },
  ({ c, caller, params, body }) =>
    command(c, caller, params.id, { type: "rule", pairingId: params.pairingId, winner: body.winner }),
);

const extendDeadline = route(
  {
    ...organizer,
    name: "giveMoreTime",
    method: "put",
    path: "/v1/tournaments/{id}/pairings/{pairingId}/deadline",
    summary: "Give a late player more time to join, or to make their first commitment",
    body: deadlineBody,
    reply: matchViewSchema,
    refusals: ["wrong_status"],
  },
  async ({ env, caller, params, body }) => {
    await configFor(env, caller, params.id);
    const matchId = unwrap(await tournamentActor(env, params.id).currentMatch(params.pairingId));
    return unwrap(await matchActor(env, matchId).grace(body.seconds)).view;
  },
);

export const tournamentRoutes: Route[] = [create, list, read, ...statusRoutes, rule, extendDeadline];
