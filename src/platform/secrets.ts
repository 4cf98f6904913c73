import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import type { Env } from "./env.ts";
import { settingsOf } from "./settings.ts";

export function randomHex(bytes: number): string {
  return randomBytes(bytes).toString("hex");
}

export function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** An HMAC of `parts` under the token secret, as 64 hex digits. Only this deployment can compute it. */
export function derive(env: Env, ...parts: (string | number)[]): string {
  return createHmac("sha256", settingsOf(env).TILTYARD_TOKEN_SECRET).update(JSON.stringify(parts)).digest("hex");
}

export function sameSecret(offered: string, known: string): boolean {
  const bytes = (text: string) => createHash("sha256").update(text).digest();
  return timingSafeEqual(bytes(offered), bytes(known));
}
