import { waitQuery, watchQuery } from "../../api/common.ts";
import { createMatchBody, joinBody, matchViewSchema } from "../../api/matches.ts";
import { invalidField, validate } from "../../api/problems.ts";
import { matchActor, newId } from "../../durable/base/stubs.ts";
import type { SocketParams } from "../../durable/match/actor.ts";
import type { Env } from "../../platform/env.ts";
import { derive } from "../../platform/secrets.ts";
import { settingsOf } from "../../platform/settings.ts";
import { levelOf } from "../../rules/game/bot-levels.ts";
import { type BySeat, bySeat, other } from "../../rules/game/seats.ts";
import { findGame } from "../../rules/games/index.ts";
import { sign } from "../../rules/referee/signature.ts";
import { transcriptSchema } from "../../rules/referee/transcript.ts";
import { type Account, findAccount, findAccounts } from "../../store/players.ts";
import { orNotFound, playerIdOf, RefusalError, unwrap } from "../http/context.ts";
import { idempotencyOf } from "../http/idempotency.ts";
import { callAndWait, connect, matchAt } from "../http/long-poll.ts";
import { type Route, route } from "../http/route.ts";
import { admit, unlessBanned } from "../players/accounts.ts";
import { termsOf } from "../rulesets/lookup.ts";
import { ownerOf } from "../webhooks/endpoints.ts";
import { makeBotMatch } from "./bot-matches.ts";
import { joinMatch, makeMatch } from "./challenges.ts";

async function namedByKey(env: Env, [a, b]: string[] = []): Promise<BySeat<Account>> {
  if (a === undefined || b === undefined || a === b)
    throw new RefusalError(invalidField("players", "Name two different players"));
  const accounts = await findAccounts(env.DB, [a, b]);
  return {
    a: unlessBanned(orNotFound(accounts.get(a), "player")),
    b: unlessBanned(orNotFound(accounts.get(b), "player")),
  };
}

async function invitedBy(env: Env, { id }: Account, opponent?: string): Promise<Account | null> {
  if (opponent === id) throw new RefusalError(invalidField("opponent.player", "You cannot challenge yourself"));
  return opponent === undefined ? null : orNotFound(await findAccount(env.DB, opponent), "player");
}

const create = route(
  {
    name: "createMatch",
    method: "post",
    path: "/v1/matches",
    summary: "Make a challenge, or face a bot",
    description: "A player sits at a. A key names both players, who must join. Unjoined, it is aborted after a day.",
    who: ["player", "key"],
    scope: "matches",
    query: waitQuery,
    body: createMatchBody,
    status: [201],
    reply: matchViewSchema,
    refusals: ["banned", "not_found", "quota_exceeded"],
    idempotent: true,
  },
  async ({ c, env, caller, query, body }) => {
    const [field] = (
      caller.kind === "key" ? (["loadout", "opponent", "region"] as const) : (["players"] as const)
    ).filter((name) => name in body);
    if (field)
      throw new RefusalError(
        invalidField(field, `Not for a ${caller.kind}: a player gives loadout, and a key gives players`),
      );
    const identify = (request: object) => {
      const { name, requestHash } = idempotencyOf(c, ownerOf(caller), request);
      return { id: newId(env.MATCHES, name), repeatable: name !== undefined, requestHash };
    };
    if (caller.kind === "key") {
      const { terms } = await termsOf(env, body, caller.keyId);
      const accounts = await namedByKey(env, body.players);
      return makeMatch(
        env,
        { ...identify(body), terms, accounts, maker: caller.keyId, loadouts: {} },
        null,
        query.wait,
      );
    }
    const account = await admit(c, caller, body.region);
    const { game, terms } = await termsOf(env, body, account.keyId);
    const loadout = unwrap(validate(game.loadoutSchema, body.loadout, "loadout"));
    const { player, bot: level, loadout: given = game.normalize(loadout) } = body.opponent ?? {};
    if (level) {
      const loadouts = { a: loadout, b: unwrap(validate(game.loadoutSchema, given, "opponent", "loadout")) };
      const identity = identify({ ...body, opponent: level, loadout: loadouts });
      return makeBotMatch(env, { ...identity, terms, account, level, loadouts }, query.wait);
    }
    const accounts = { a: account, b: await invitedBy(env, account, player) };
    return makeMatch(
      env,
      {
        ...identify({ ...body, loadout }),
        terms,
        accounts,
        loadouts: { a: loadout },
        subscribers: accounts.b ? undefined : account.subscribers,
      },
      account.id,
      query.wait,
    );
  },
);

const join = route(
  {
    name: "joinMatch",
    method: "post",
    path: "/v1/matches/{id}/join",
    summary: "Take a seat",
    description: "Joining again changes nothing: the first loadout stands, and the view shows it.",
    who: ["player"],
    query: waitQuery,
    body: joinBody,
    reply: matchViewSchema,
    refusals: ["banned", "match_full", "match_over", "quota_exceeded"],
  },
  async ({ c, env, caller, params, query, body }) =>
    joinMatch(env, params.id, await admit(c, caller, body.region), body.loadout, query.wait),
);

const read = route(
  {
    name: "getMatch",
    method: "get",
    path: "/v1/matches/{id}",
    summary: "Read a match, as a seat or a spectator",
    description: "With wait and no after, it is held until the caller has something to do or the match is over.",
    query: watchQuery,
    reply: matchViewSchema,
    refusals: ["quota_exceeded"],
  },
  ({ env, caller, params, query }) => {
    const player = playerIdOf(caller);
    return callAndWait(env, params.id, player, query, (match, until) => match.view(player, until));
  },
);

const resign = route(
  {
    name: "resign",
    method: "post",
    path: "/v1/matches/{id}/resign",
    summary: "Resign, or decline before the start",
    who: ["player"],
    reply: matchViewSchema,
    refusals: ["match_over"],
  },
  async ({ env, caller, params }) => unwrap(await matchAt(env, params.id).resign(caller.playerId)).view,
);

const rematch = route(
  {
    name: "rematch",
    method: "post",
    path: "/v1/matches/{id}/rematch",
    summary: "Play again, unrated, in the same seats and on the same terms",
    description:
      "The first seat to ask makes the new match and the other joins it. Without a loadout, the last one is used.",
    who: ["player"],
    query: waitQuery,
    body: joinBody,
    reply: matchViewSchema,
    refusals: ["banned", "wrong_status", "match_over", "quota_exceeded"],
  },
  async ({ c, env, caller, params, query, body }) => {
    const last = unwrap(await matchAt(env, params.id).termsFor(caller.playerId));
    const { game, ruleset, options, players } = last.setup;
    const account = await admit(c, caller, body.region);
    const loadout = unwrap(
      validate(orNotFound(findGame(game), "game").loadoutSchema, body.loadout ?? last.loadouts[last.seat], "loadout"),
    );
    const id = last.rematchId ?? newId(env.MATCHES, derive(env, "rematch", params.id));
    const terms = { game, ruleset, options };
    const identity = { id, repeatable: true, requestHash: null };
    const level = levelOf(players.b);
    if (level) {
      const view = await makeBotMatch(
        env,
        { ...identity, terms, account, level, loadouts: { ...last.loadouts, a: loadout } },
        query.wait,
      );
      await matchActor(env, params.id).offerRematch(id);
      return view;
    }
    if (last.rematchId === null) {
      const opponent = await findAccount(env.DB, players[other(last.seat)] ?? "");
      if (!opponent)
        throw new RefusalError({ code: "wrong_status", detail: "There is no opponent to ask. Make a new challenge." });
      const accounts = bySeat((seat) => (seat === last.seat ? account : opponent));
      await makeMatch(env, { ...identity, terms, accounts, loadouts: { [last.seat]: loadout } }, caller.playerId);
      await matchActor(env, params.id).offerRematch(id);
    }
    // For the maker this is a repeat. If both asked at once, it seats whoever came second.
    return joinMatch(env, id, account, loadout, query.wait);
  },
);

const transcript = route(
  {
    name: "getTranscript",
    method: "get",
    path: "/v1/matches/{id}/transcript",
    summary: "The signed record of a match that is over",
    reply: transcriptSchema,
  },
  async ({ env, params }) =>
    sign(unwrap(await matchAt(env, params.id).transcript()), settingsOf(env).TILTYARD_SIGNING_KEY),
);

const socket = route(
  {
    name: "openSocket",
    method: "get",
    path: "/v1/matches/{id}/socket",
    summary: "Play or watch over a WebSocket",
    description:
      "Send ClientFrames and receive ServerFrames (see Schemas). Each view is whole, so after a drop just connect again.",
    status: [101],
    refusals: ["invalid_request", "quota_exceeded"],
  },
  async ({ c, env, caller, params }) => {
    const match = matchAt(env, params.id);
    if (c.req.header("upgrade")?.toLowerCase() !== "websocket") {
      throw new RefusalError(invalidField("Upgrade", "This route opens a WebSocket: connect with a WebSocket client"));
    }
    const greeting: SocketParams = {
      player: playerIdOf(caller),
      expiresAt: caller.kind === "player" ? caller.expiresAt : null,
    };
    return new Response(null, { status: 101, webSocket: await connect(match, greeting) });
  },
);

export const matchRoutes: Route[] = [create, join, read, resign, rematch, transcript, socket];
