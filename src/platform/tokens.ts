import { errors, jwtVerify, SignJWT } from "jose";
import { LIMITS } from "../api/limits.ts";
import type { Token } from "../api/players.ts";
import { accept, type Outcome, type Refusal, refuse } from "../api/problems.ts";
import { iso } from "../rules/schemas.ts";
import type { Env } from "./env.ts";
import { derive, sameSecret } from "./secrets.ts";

export interface Claims {
  playerId: string;
  /** Of the account, when the token was issued. */
  epoch: number;
  expiresAt: number;
}

export const EXPIRED: Refusal = {
  code: "token_expired",
  detail: "The token has expired. Get a new one from POST /v1/tokens with your refresh token.",
};

export const UNKNOWN_CREDENTIAL: Refusal = {
  code: "unauthenticated",
  detail: "The credential is not one that this server gave out, or it has been revoked.",
};

const keys = new WeakMap<Env, CryptoKey>();

async function keyOf(env: Env): Promise<CryptoKey> {
  let key = keys.get(env);
  if (!key) {
    const secret = new TextEncoder().encode(derive(env, "token"));
    key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign", "verify"]);
    keys.set(env, key);
  }
  return key;
}

export async function issueToken(env: Env, { id, epoch }: { id: string; epoch: number }): Promise<Token> {
  const exp = Math.floor(Date.now() / 1000) + LIMITS.tokenSeconds;
  const token = await new SignJWT({ sub: id, epoch, exp }).setProtectedHeader({ alg: "HS256" }).sign(await keyOf(env));
  return { token, expiresAt: iso(exp * 1000), expiresIn: LIMITS.tokenSeconds };
}

/** Needs no database, so that a move never waits for one. */
export async function readToken(env: Env, token: string): Promise<Outcome<Claims>> {
  const key = await keyOf(env);
  try {
    const options = { algorithms: ["HS256"], currentDate: new Date(Date.now()) };
    const { payload } = await jwtVerify<{ sub: string; epoch: number; exp: number }>(token, key, options);
    return accept({ playerId: payload.sub, epoch: payload.epoch, expiresAt: payload.exp * 1000 });
  } catch (error) {
    return refuse(error instanceof errors.JWTExpired ? EXPIRED : UNKNOWN_CREDENTIAL);
  }
}

const tagOf = (env: Env, playerId: string, secret: string) => derive(env, "refresh", playerId, secret).slice(0, 16);

export function refreshTokenOf(env: Env, playerId: string, secret: string): string {
  return `tyr_${playerId}_${secret}_${tagOf(env, playerId, secret)}`;
}

/**
 * Only D1 says whether a refresh token is good, so that changing the token secret locks no guest out.
 * `vouched` says that this deployment wrote it, which is enough to rate-limit it on its own and not by address.
 */
export function readRefreshToken(env: Env, token: string): { playerId: string; vouched: boolean } {
  const [, playerId = "", secret = "", tag = ""] = token.split("_");
  return { playerId, vouched: sameSecret(tag, tagOf(env, playerId, secret)) };
}
