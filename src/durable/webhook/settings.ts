import type { Webhook } from "../../api/webhooks.ts";
import type { Env } from "../../platform/env.ts";
import { settingsOf } from "../../platform/settings.ts";
import { isPlayer, type Owner } from "../../store/webhooks.ts";

/** What a lane needs in order to send. The main object owns them, and every other lane has a copy. */
export interface SendSettings extends Pick<Webhook, "id" | "url" | "status" | "batchSize"> {
  owner: Owner;
  secret: string;
  /** After a rotation, both secrets sign for a while. */
  old: { secret: string; until: number } | null;
  /** From Retry-After, which applies to the whole endpoint. */
  notBefore: number;
  /** Counts resumes and changes of URL. Each makes the backlog due at once, and cancels what the receiver said before. */
  restarts: number;
  /** How many lanes take new events. */
  lanes: number;
  /** Rises whenever any of the above changes. */
  version: number;
}

export function sendSettingsOf(source: SendSettings): SendSettings {
  const { id, url, status, batchSize, owner, secret, old, notBefore, restarts, lanes, version } = source;
  return { id, url, status, batchSize, owner, secret, old, notBefore, restarts, lanes, version };
}

/** Checked on every send too, so that turning the setting off silences the endpoints that players already have. */
export function isBarred(env: Env, owner: Owner): boolean {
  return isPlayer(owner) && settingsOf(env).PLAYER_WEBHOOKS === "off";
}

export function takesEvents(env: Env, { status, owner }: SendSettings): boolean {
  return status !== "disabled" && !isBarred(env, owner);
}

export function isSending(env: Env, { status, owner }: SendSettings): boolean {
  return status === "active" && !isBarred(env, owner);
}

export function secretsAt({ secret, old }: SendSettings, now: number): string[] {
  return old && old.until > now ? [secret, old.secret] : [secret];
}
