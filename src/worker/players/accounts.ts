import type { Profile, SignIn } from "../../api/players.ts";
import type { Env } from "../../platform/env.ts";
import { settingsOf } from "../../platform/settings.ts";
import { type Claims, issueToken, UNKNOWN_CREDENTIAL } from "../../platform/tokens.ts";
import { iso } from "../../rules/game/schemas.ts";
import { DEFAULT_REGION, type Region, regionAt } from "../../rules/regions.ts";
import type { Reader } from "../../store/pages.ts";
import { type Account, cardOf, findAccount, setRegion } from "../../store/players.ts";
import { findRatings } from "../../store/ratings.ts";
import { type AccountWithWebhooks, findAccountWithWebhooks } from "../../store/webhooks.ts";
import { type Ctx, RefusalError } from "../http/context.ts";

/** The account behind a token, read from the primary so that a revocation counts at once. Moves never ask for it. */
export async function accountOf(env: Env, claims: Claims): Promise<Account> {
  return unlessRevoked(await findAccount(env.DB, claims.playerId), claims);
}

function unlessRevoked<T extends Account>(account: T | null, { epoch }: Claims): T {
  if (account?.epoch !== epoch) throw new RefusalError(UNKNOWN_CREDENTIAL);
  return account;
}

export function unlessBanned<T extends Account>(account: T): T {
  if (account.bannedBy === null) return account;
  throw new RefusalError({
    code: "banned",
    detail: `Player ${account.id} is banned. Only the operator or their studio can lift that.`,
  });
}

/** Where the request says it is from, or else where Cloudflare does. A local server only pretends to know. */
export function regionIn(c: Ctx, stated?: Region): Region | undefined {
  return (
    stated ??
    (settingsOf(c.env).LOCAL === "on" ? undefined : regionAt((c.req.raw.cf ?? {}) as IncomingRequestCfProperties))
  );
}

export function regionOf({ region }: Account): Region {
  return region ?? DEFAULT_REGION;
}

/** A player who is about to start something: not banned, and with their region brought up to date. */
export async function admit(c: Ctx, claims: Claims, stated?: Region): Promise<AccountWithWebhooks> {
  const account = unlessBanned(unlessRevoked(await findAccountWithWebhooks(c.env.DB, claims.playerId), claims));
  const region = regionIn(c, stated) ?? account.region;
  if (region !== account.region) await setRegion(c.env.DB, account.id, region);
  return { ...account, region };
}

export async function profileOf(db: Reader, account: Account): Promise<Profile> {
  return { ...cardOf(account), createdAt: iso(account.createdAt), ratings: await findRatings(db, account.id) };
}

export async function signInOf(env: Env, account: Account, refreshToken: string): Promise<SignIn> {
  return { player: await profileOf(env.DB, account), ...(await issueToken(env, account)), refreshToken };
}
