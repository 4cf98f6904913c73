import { DAILY_QUOTAS, type DailyQuota } from "../../api/limits.ts";
import { accept, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { isLimited } from "../../platform/settings.ts";
import { DAY_MS } from "../../platform/time.ts";
import type { DailyUse, PlayerStorage } from "./storage.ts";

/** How many uses one write stands for, where a request has no write of its own. */
export const USES_PER_WRITE = 10;

function today(use: DailyUse): DailyUse {
  const day = Math.floor(Date.now() / DAY_MS);
  return use.day === day ? use : { day, counts: {} };
}

/** Adds to today's count, or takes from it. */
export function withUse(use: DailyUse, quota: DailyQuota | null, change: number): DailyUse {
  if (!quota) return use;
  const { day, counts } = today(use);
  return { day, counts: { ...counts, [quota]: Math.max(0, (counts[quota] ?? 0) + change) } };
}

function refusalOf(use: DailyUse, quota: DailyQuota, unsaved = 0): Refusal | null {
  const { day, counts } = today(use);
  const { limit, name } = DAILY_QUOTAS[quota];
  if ((counts[quota] ?? 0) + unsaved < limit) return null;
  return {
    code: "quota_exceeded",
    detail: `You have had today's ${limit} ${name}. The count starts again at midnight UTC.`,
    retryAfter: Math.ceil(((day + 1) * DAY_MS - Date.now()) / 1000),
  };
}

/** Counts one use, for the caller to store in a write that it makes anyway. */
export function countUse(env: Env, use: DailyUse, quota: DailyQuota | null): Outcome<DailyUse> {
  const refusal = quota && isLimited(env) && refusalOf(use, quota);
  return refusal ? refuse(refusal) : accept(withUse(use, quota, 1));
}

/**
 * Counts uses in memory, and stores ten at a time. The count is exact while the object stays awake. The first write comes
 * after a random number of uses, so the count is also right on average for a player who pauses until memory is lost.
 */
export class BatchedUses {
  private readonly saveAt = 1 + Math.floor(Math.random() * USES_PER_WRITE);
  /** Today's true count minus the stored one. */
  private unsaved: DailyUse = { day: 0, counts: {} };

  constructor(private readonly storage: PlayerStorage) {}

  count(quota: DailyQuota): Outcome<null> {
    const { dailyUse } = this.storage.data;
    this.unsaved = today(this.unsaved);
    const { counts } = this.unsaved;
    const before = counts[quota] ?? 0;
    const refusal = refusalOf(dailyUse, quota, before);
    if (refusal) return refuse(refusal);
    const saved = before + 1 >= this.saveAt ? USES_PER_WRITE : 0;
    if (saved) this.storage.write({ dailyUse: withUse(dailyUse, quota, saved) });
    counts[quota] = before + 1 - saved;
    return accept(null);
  }
}
