import { createHash } from "node:crypto";
import type { WranglerToml } from "./read.ts";

type RateLimit = WranglerToml["ratelimits"][number];

/** Workers in one account share a rate limit's counters if they share its namespace, so each name gets its own. */
export function withOwnNamespace(limit: RateLimit, workerName: string): RateLimit {
  const prefix = 1 + createHash("sha256").update(workerName).digest().readUInt16BE();
  return { ...limit, namespace_id: `${prefix}${limit.namespace_id}` };
}
