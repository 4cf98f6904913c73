import type { Profile, SignIn } from "../../api/players.ts";
import { playerActor, type Remote } from "../../durable/base/stubs.ts";
import { type AccountAndProfile, type AccountCheck, NO_PLAYER } from "../../durable/player/account.ts";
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

/** Validates a player id from a request, so that a malformed id is refused without waking a Durable Object. */
export function checkedPlayerId(id: string): string {
  if (!isPlayerId(id)) throw new RefusalError(NO_PLAYER);
  return id;
}

export function playerAt(env: Env, id: string): Remote<PlayerActor> {
  return playerActor(env, checkedPlayerId(id));
}

/** Reads a token's account from its Player object, so that a ban or a sign-out takes effect immediately. */
export async function accountOf(
  env: Env,
  { playerId, epoch }: Claims,
  check: Pick<AccountCheck, "unbanned" | "owns"> = {},
): Promise<AccountAndProfile> {
  return unwrap(await playerActor(env, playerId).account({ ...check, epoch }));
}

/**
 * Runs `check`, which validates a request before any call to the Player object. If it refuses, the account is checked
 * too, because a revoked token or a ban takes priority over other errors.
 */
export async function withAccountErrorsFirst<T>(env: Env, claims: Claims, check: () => T | Promise<T>): Promise<T> {
  try {
    return await check();
  } catch (error) {
    if (error instanceof RefusalError) await accountOf(env, claims, { unbanned: true });
    throw error;
  }
}

/** The region that the request states, or else Cloudflare's geolocation. A local server's geolocation is fake. */
export function requestRegion(c: Ctx, stated?: Region): Region | undefined {
  return (
    stated ??
    (settingsOf(c.env).LOCAL === "on" ? undefined : regionAt((c.req.raw.cf ?? {}) as IncomingRequestCfProperties))
  );
}

/** Reads a profile from D1, so that its ratings agree with the ladders. */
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
