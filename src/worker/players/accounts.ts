import type { Profile, SignIn } from "../../api/players.ts";
import { playerActor, type Remote } from "../../durable/base/stubs.ts";
import { type AccountAndProfile, NO_PLAYER } from "../../durable/player/account.ts";
import type { PlayerActor } from "../../durable/player/actor.ts";
import type { Env } from "../../platform/env.ts";
import { settingsOf } from "../../platform/settings.ts";
import { type Claims, issueToken } from "../../platform/tokens.ts";
import { iso } from "../../rules/game/schemas.ts";
import { type Region, regionAt } from "../../rules/regions.ts";
import type { Reader } from "../../store/pages.ts";
import { cardOf, findAccount } from "../../store/players.ts";
import { findRatings } from "../../store/ratings.ts";
import { type Ctx, orNotFound, RefusalError, unwrap } from "../http/context.ts";

export function isPlayerId(id: string): boolean {
  return /^[0-9a-f]{32}$/.test(id);
}

/** For an id that a caller gave. One that cannot be a player's is refused without waking an object. */
export function checkedPlayerId(id: string): string {
  if (!isPlayerId(id)) throw new RefusalError(NO_PLAYER);
  return id;
}

export function playerAt(env: Env, id: string): Remote<PlayerActor> {
  return playerActor(env, checkedPlayerId(id));
}

/** The account behind a token, from the player's own object, so that a ban or a sign-out counts at once. */
export async function accountOf(
  env: Env,
  { playerId, epoch }: Claims,
  { unbanned = false } = {},
): Promise<AccountAndProfile> {
  return unwrap(await playerActor(env, playerId).account({ epoch, unbanned }));
}

/**
 * Checks a request before the player's object is called. If that refuses it, the account is checked after all, so that
 * a revoked or banned player is told so whatever else is wrong.
 */
export async function checkedFirst<T>(env: Env, claims: Claims, check: () => T | Promise<T>): Promise<T> {
  try {
    return await check();
  } catch (error) {
    if (error instanceof RefusalError) await accountOf(env, claims, { unbanned: true });
    throw error;
  }
}

/** Where the request says it is from, or else where Cloudflare does. A local server only pretends to know. */
export function regionIn(c: Ctx, stated?: Region): Region | undefined {
  return (
    stated ??
    (settingsOf(c.env).LOCAL === "on" ? undefined : regionAt((c.req.raw.cf ?? {}) as IncomingRequestCfProperties))
  );
}

/** From the index, which agrees with the ladders. */
export async function publicProfile(db: Reader, id: string): Promise<Profile> {
  const [account, ratings] = await Promise.all([findAccount(db, id), findRatings(db, id)]);
  const player = orNotFound(account, "player");
  return { ...cardOf(player), createdAt: iso(player.createdAt), ratings };
}

export async function signInOf(
  env: Env,
  { account, profile }: AccountAndProfile,
  refreshToken: string,
): Promise<SignIn> {
  return { player: profile, ...(await issueToken(env, account)), refreshToken };
}
