// Each isolate's copy of the ladders, so that queueing and pairing rarely have to call the one object that owns them.
import { waitUntil } from "cloudflare:workers";
import { LADDER_LIMITS } from "../../api/ladder-settings.ts";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import { settingsOf } from "../../platform/settings.ts";
import { withTimeout } from "../../platform/time.ts";
import { type Ladder, laddersAt } from "../../rules/ladder/ladders.ts";
import { ladderActor } from "../base/stubs.ts";
import type { LadderSnapshot } from "./actor.ts";

const KEPT_MS = LADDER_LIMITS.cacheSeconds * 1000;
/** A copy that is used after this long is renewed in the background, so that a busy isolate never waits. */
const RENEW_AFTER_MS = KEPT_MS - 5000;
const TIMEOUT_MS = 2000;

let copy: (LadderSnapshot & { receivedAt: number; isRenewing?: true }) | undefined;

/** Call it with the reply to each change, so that the isolate that made it sees it at once. */
export function rememberLadders({ records, takenAt }: LadderSnapshot): void {
  // Replies can arrive out of order, but only within the timeout.
  const behindMs = (copy?.takenAt ?? 0) - takenAt;
  if (behindMs <= 0 || behindMs > TIMEOUT_MS) copy = { records, takenAt, receivedAt: Date.now() };
}

/** Makes no call, so it may be out of date. An isolate without a copy knows only the built-in ladders. */
export function knownLadders(env: Env): Ladder[] {
  // If this isolate's clock is behind, a season that has just been started must still count as started.
  const now = Math.max(Date.now(), copy?.takenAt ?? 0);
  return laddersAt(env.games, settingsOf(env).LADDER_RULESET.id, copy?.records ?? [], now);
}

/** If the call fails, an old copy is kept for a little longer, since play matters more than the latest settings. */
async function renew(env: Env): Promise<void> {
  try {
    rememberLadders(await withTimeout(TIMEOUT_MS, ladderActor(env).snapshot()));
  } catch (error) {
    if (!copy) throw error;
    logFailure("warn", "ladders", {}, error);
    copy = { ...copy, receivedAt: Date.now() - RENEW_AFTER_MS };
  }
}

/** The ladders, at most `LADDER_LIMITS.cacheSeconds` out of date. */
export async function currentLadders(env: Env): Promise<Ladder[]> {
  const age = Math.abs(Date.now() - (copy?.receivedAt ?? 0));
  if (!copy || age >= KEPT_MS) await renew(env);
  else if (age >= RENEW_AFTER_MS && !copy.isRenewing) {
    copy.isRenewing = true;
    waitUntil(renew(env));
  }
  return knownLadders(env);
}
