import { errors, jwtVerify, SignJWT } from "jose";
import { LIMITS } from "../api/limits.ts";
import type { Token } from "../api/players.ts";
import { accept, type Outcome, type Refusal, refuse } from "../api/problems.ts";
import { iso } from "../rules/game/schemas.ts";
import type { Env } from "./env.ts";
import { derive, sameSecret } from "./secrets.ts";

export interface Claims {
  playerId: string;
  /** The account's epoch when the token was issued. Signing out everywhere raises the epoch. */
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
/** A cache of verified tokens, since a player sends the same token with every move. */
const verifiedTokens = new WeakMap<CryptoKey, Map<string, Claims>>();
const MAX_VERIFIED_TOKENS = 10_000;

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

/** Verifies a token without reading any storage, so that moves stay fast. */
export async function readToken(env: Env, token: string): Promise<Outcome<Claims>> {
  const key = await keyOf(env);
  const known = verifiedTokens.get(key) ?? new Map<string, Claims>();
  const before = known.get(token);
  if (before) return Date.now() < before.expiresAt ? accept(before) : refuse(EXPIRED);
  try {
    const options = { algorithms: ["HS256"], currentDate: new Date(Date.now()) };
    const { payload } = await jwtVerify<{ sub: string; epoch: number; exp: number }>(token, key, options);
    const claims = { playerId: payload.sub, epoch: payload.epoch, expiresAt: payload.exp * 1000 };
    if (known.size >= MAX_VERIFIED_TOKENS) known.clear();
    verifiedTokens.set(key, known.set(token, claims));
    return accept(claims);
  } catch (error) {
    return refuse(error instanceof errors.JWTExpired ? EXPIRED : UNKNOWN_CREDENTIAL);
  }
}

/** "tyr" starts a refresh token, and "tyk" an API key. */
type Prefix = "tyr" | "tyk";

export function credentialOf(env: Env, prefix: Prefix, id: string, secret: string): string {
  return `${prefix}_${id}_${secret}_${derive(env, prefix, id, secret).slice(0, 16)}`;
}

/**
 * Parses a credential. `hasValidChecksum` shows that this deployment issued it, so looking it up need not count against
 * the caller's address. Validity depends only on the stored hash (in D1 for a key, in the Player object for a refresh
 * token), so changing the token secret locks nobody out.
 */
export function readCredential(
  env: Env,
  prefix: Prefix,
  credential: string,
): { id: string; hasValidChecksum: boolean } {
  const [, id = "", secret = ""] = credential.split("_");
  return { id, hasValidChecksum: sameSecret(credential, credentialOf(env, prefix, id, secret)) };
}
