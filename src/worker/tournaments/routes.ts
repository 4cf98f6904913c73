import { watchQuery } from "../../api/common.ts";
import { matchViewSchema } from "../../api/matches.ts";
import { invalidFields } from "../../api/problems.ts";
import {
  conflictsIn,
  LATER_SETTINGS_DEFAULTS,
  tournamentBody,
  tournamentChangeBody,
  withSettings,
} from "../../api/tournament-options.ts";
import { deadlineBody, previewQuery, previewSchema, rulingBody, tournamentSchema } from "../../api/tournaments.ts";
import { matchActor, newId, tournamentActor } from "../../durable/base/stubs.ts";
import { structureOf } from "../../durable/tournament/options.ts";
import { RULES_VERSION } from "../../rules/tournament/tournament.ts";
import { findWebhooks, keyOwner, ownersOf } from "../../store/webhooks.ts";
import { RefusalError, unwrap } from "../http/context.ts";
import { idempotencyOf } from "../http/idempotency.ts";
import { connect, firstMessage } from "../http/long-poll.ts";
import { type Route, route } from "../http/route.ts";
import { asHashed, twoSeatTerms } from "../rulesets/lookup.ts";
import { command, configFor, organizerKeyId, tournamentAt } from "./commands.ts";
import { listRoute } from "./lists.ts";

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
    const { name, format, bestOf, seeding, onDraw, gear, loadouts, entry, startsAt } = body;
    const given = { name, format, bestOf, seeding, onDraw, gear, loadouts, entry };
    const settings = withSettings({ ...given, ...LATER_SETTINGS_DEFAULTS, rounds: null }, body);
    const conflicts = conflictsIn(settings);
    if (conflicts.length > 0) throw new RefusalError(invalidFields(conflicts));
    const { requestHash, name: repeatName } = idempotencyOf(c, keyOwner(keyId), asHashed(body));
    const id = newId(env.TOURNAMENTS, repeatName);
    const { rounds: _, ...conditions } = settings;
    const config = {
      id,
      keyId,
      requestHash,
      conditions,
      terms: await twoSeatTerms(env, body, keyId),
      startsAt: startsAt ? Date.parse(startsAt) : null,
    };
    const subscribers = await findWebhooks(env.DB, ownersOf([], keyId));
    unwrap(await tournamentActor(env, id).create(config, structureOf(settings, RULES_VERSION), subscribers));
    // This fails unless the tournament is in its organizer's list.
    await tournamentActor(env, id).summary();
    return unwrap(await tournamentActor(env, id).read(keyId)).json;
  },
);

const change = route(
  {
    ...organizer,
    name: "changeTournament",
    method: "patch",
    path: "/v1/tournaments/{id}",
    summary: "Change a tournament's options",
    description:
      "Options that you leave out are kept, and null clears one. After the start, only `listed` and `lateEntry` can change.",
    body: tournamentChangeBody,
    reply: tournamentSchema,
    refusals: ["wrong_status", "tournament_full"],
  },
  async ({ env, caller, params: { id }, body }) => {
    const { keyId, terms } = await configFor(env, caller, id);
    const { game, ruleset } = body;
    let rules = null;
    if (ruleset !== undefined || (game ?? terms.game) !== terms.game) {
      const { options: _, ...chosen } = await twoSeatTerms(env, { ...terms.options, game, ruleset }, keyId);
      rules = chosen;
    }
    unwrap(await tournamentActor(env, id).change(body, rules));
    return unwrap(await tournamentActor(env, id).read(keyId)).json;
  },
);

const remove = route(
  {
    ...organizer,
    name: "deleteTournament",
    method: "delete",
    path: "/v1/tournaments/{id}",
    summary: "Delete a tournament that has not started",
    description: "The players whom its roster created are kept, and so are their sign-in links.",
    status: [204],
    refusals: ["wrong_status"],
  },
  async ({ env, caller, params: { id } }) => {
    await configFor(env, caller, id);
    unwrap(await tournamentActor(env, id).delete());
  },
);

const preview = route(
  {
    name: "previewTournament",
    method: "get",
    path: "/v1/tournaments/{id}/preview",
    summary: "Get the seeds and pairings that a start would make now",
    query: previewQuery,
    reply: previewSchema,
    refusals: ["wrong_status"],
  },
  async ({ env, caller, params, query }) =>
    unwrap(await tournamentAt(env, params.id).preview(organizerKeyId(caller), query.checkedIn === "true")),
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

export const tournamentRoutes: Route[] = [
  create,
  listRoute,
  read,
  change,
  remove,
  preview,
  ...statusRoutes,
  rule,
  extendDeadline,
];
