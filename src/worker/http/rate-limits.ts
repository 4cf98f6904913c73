import type { DailyQuota } from "../../api/limits.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import { isLimited, settingsOf } from "../../platform/settings.ts";
import { type Caller, type Ctx, RefusalError, unwrap } from "./context.ts";

async function enforceLimit(c: Ctx, limiter: RateLimit, key: string, what: string, retryAfter = 10): Promise<void> {
  if (!isLimited(c.env) || (await limiter.limit({ key })).success) return;
  throw new RefusalError({ code: "rate_limited", detail: `Too many ${what}. Wait ${retryAfter} seconds.`, retryAfter });
}

/** Reduces an IPv6 address to its /64 prefix, since one customer has that whole range. */
export function networkOf(address: string): string {
  if (!address.includes(":") || address.includes(".")) return address;
  const [head = [], tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const zeros = Array<string>(Math.max(0, 8 - head.length - tail.length)).fill("0");
  return [...head, ...zeros, ...tail].slice(0, 4).join(":");
}

function addressOf(c: Ctx): string {
  // This header can be trusted only on Cloudflare. A local server passes on whatever the client sent.
  return settingsOf(c.env).LOCAL === "on" ? "local" : networkOf(c.req.header("cf-connecting-ip") ?? "unknown");
}

export function limitAddress(c: Ctx): Promise<void> {
  return enforceLimit(c, c.env.RATE_ADDRESS, addressOf(c), "requests from this address without a valid credential");
}

export function limitSignUps(c: Ctx): Promise<void> {
  return enforceLimit(c, c.env.RATE_SIGN_UP, addressOf(c), "sign-ups from this address", 60);
}

/** `key` must identify the credential, so that a revoked credential cannot use up its owner's limit. */
export function limitPlayer(c: Ctx, key: string): Promise<void> {
  return enforceLimit(c, c.env.RATE_PLAYER, key, "requests from this player");
}

export function limitKey(c: Ctx, key: string): Promise<void> {
  return enforceLimit(c, c.env.RATE_KEY, key, "requests with this key");
}

/** Only players have daily quotas, since anyone can make one. */
export async function useDailyQuota(c: Ctx, caller: Caller, quota: DailyQuota): Promise<void> {
  if (caller.kind !== "player" || !isLimited(c.env)) return;
  unwrap(await playerActor(c.env, caller.playerId).useQuota(caller.epoch, quota));
}

/** A player is limited by id, never by address, so that others on their network cannot block their moves. */
export function limitCaller(c: Ctx, caller: Caller): Promise<void> {
  switch (caller.kind) {
    case "anonymous":
      return limitAddress(c);
    case "player":
      return limitPlayer(c, `${caller.playerId}:${caller.epoch}`);
    case "operator":
      return limitKey(c, "operator");
    case "key":
      // Already counted in `authenticate`.
      return Promise.resolve();
  }
}
