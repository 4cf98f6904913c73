import { z } from "zod";
import { pageQuery, pageSchema } from "../../api/common.ts";
import { gameIdSchema } from "../../api/games.ts";
import { pastMatchSchema } from "../../api/matches.ts";
import { meSchema } from "../../api/me.ts";
import { perGames } from "../../api/per-games.ts";
import {
  profileChangeBody,
  profileSchema,
  refreshBody,
  signInSchema,
  signUpBody,
  tokenSchema,
} from "../../api/players.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import { banOf } from "../../durable/player/account.ts";
import { unfinishedMatches } from "../../durable/player/active-matches.ts";
import { hashOf } from "../../platform/secrets.ts";
import { settingsOf } from "../../platform/settings.ts";
import { issueToken, readCredential, UNKNOWN_CREDENTIAL } from "../../platform/tokens.ts";
import { predictabilityOf, predictabilitySchema } from "../../rules/bots/predictability.ts";
import { replica } from "../../store/pages.ts";
import { orNotFound, RefusalError, unwrap } from "../http/context.ts";
import { readCursor } from "../http/cursors.ts";
import { CACHE_SECONDS } from "../http/public-cache.ts";
import { limitAddress, limitPlayer, limitSignUps } from "../http/rate-limits.ts";
import { type Route, route } from "../http/route.ts";
import { accountOf, isPlayerId, publicProfile, requestRegion } from "./accounts.ts";
import { matchHistory } from "./history.ts";
import { signUp } from "./sign-up.ts";

const create = route(
  {
    name: "signUp",
    method: "post",
    path: "/v1/players",
    unaudited: true,
    summary: "Sign up as a guest",
    description: "An Idempotency-Key on this route must be a random UUID, and is valid for ten minutes.",
    body: signUpBody,
    status: [201],
    reply: signInSchema,
    refusals: ["forbidden"],
    idempotent: true,
  },
  async ({ c, env, body }) => {
    if (settingsOf(env).GUESTS === "off")
      throw new RefusalError({
        code: "forbidden",
        detail: "This server takes no guests. Sign in through your studio or organizer.",
      });
    await limitSignUps(c);
    return signUp(c, body);
  },
);

const refresh = route(
  {
    name: "refreshToken",
    method: "post",
    path: "/v1/tokens",
    unaudited: true,
    summary: "Get a new token",
    description: "The refresh token stays valid, so it is safe to retry. Send no Authorization header.",
    body: refreshBody,
    reply: tokenSchema,
    refusals: ["banned"],
    ownLimit: true,
  },
  async ({ c, env, body }) => {
    const { id: playerId, hasValidChecksum } = readCredential(env, "tyr", body.refreshToken);
    await (hasValidChecksum ? limitPlayer(c, `refresh:${hashOf(body.refreshToken)}`) : limitAddress(c));
    if (!isPlayerId(playerId)) throw new RefusalError(UNKNOWN_CREDENTIAL);
    const { account } = unwrap(await playerActor(env, playerId, requestRegion(c)).signedIn(hashOf(body.refreshToken)));
    return issueToken(env, account);
  },
);

const me = route(
  {
    name: "getMe",
    method: "get",
    path: "/v1/players/me",
    summary: "Get your profile, waiting ticket and unfinished matches",
    who: ["player"],
    reply: meSchema,
  },
  async ({ env, caller }) => {
    // The ticket is read first: if it is matched meanwhile, its match is in the list.
    const [{ account, profile }, ticket] = await Promise.all([
      accountOf(env, caller),
      playerActor(env, caller.playerId).waitingTicket(),
    ]);
    return {
      ...profile,
      banned: account.bannedBy !== null,
      ban: banOf(account) ?? undefined,
      nameLocked: account.nameLockedBy ? true : undefined,
      ticket,
      matches: await unfinishedMatches(env, account.id),
    };
  },
);

const predictability = route(
  {
    name: "getPredictability",
    method: "get",
    path: "/v1/players/me/predictability",
    summary: "Get a report on how predictable your recent moves are",
    who: ["player"],
    query: perGames((games) => z.object({ game: gameIdSchema(games).default(games.defaultGame.id) })),
    reply: predictabilitySchema,
  },
  async ({ env, caller, query }) => {
    const habits = unwrap(await playerActor(env, caller.playerId).habits(caller.epoch, query.game));
    return predictabilityOf(orNotFound(env.games.newest(query.game), "game"), habits);
  },
);

const change = route(
  {
    name: "changeProfile",
    method: "patch",
    path: "/v1/players/me",
    summary: "Change your name or cosmetics",
    who: ["player"],
    body: profileChangeBody,
    reply: profileSchema,
    refusals: ["banned"],
  },
  async ({ env, caller, body }) =>
    unwrap(await playerActor(env, caller.playerId).changeProfile(caller.epoch, body)).profile,
);

const read = route(
  {
    name: "getPlayer",
    method: "get",
    path: "/v1/players/{id}",
    summary: "Get a player's public profile",
    cacheSeconds: CACHE_SECONDS.rankings,
    reply: profileSchema,
  },
  ({ env, params }) => publicProfile(replica(env.DB), params.id),
);

const history = route(
  {
    name: "listMatches",
    method: "get",
    path: "/v1/players/{id}/matches",
    summary: "List a player's finished matches, newest first",
    query: pageQuery,
    cacheSeconds: CACHE_SECONDS.rankings,
    reply: pageSchema(pastMatchSchema),
  },
  ({ env, params, query }) =>
    matchHistory(env, params.id, query.limit, readCursor(query.cursor, z.tuple([z.int(), z.string()]))),
);

export const playerRoutes: Route[] = [create, refresh, me, predictability, change, read, history];
