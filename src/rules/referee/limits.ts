import type { Setup } from "./match.ts";

/** The referee's fixed numbers. A replay has to use the ones that its match was played under. */
export interface RefereeLimits {
  /** How long a challenge waits for its second player. */
  challengeMs: number;
  /** If a deadline is noticed more than this late, the server is assumed to have been down, and the clock restarts. */
  lateMs: number;
  maxExtensions: number;
  /** `lateMs` for a live step, where half a second is enough for an attack to land with no chance to respond. */
  liveLateMs: number;
  /** The longest gap between clock entries in a live step, so that an outage between two events is noticed. */
  heartbeatMs: number;
  /** The limit for each seat in any second of game time. It also limits the size of a transcript. */
  inputsPerSecond: number;
}

/** Version 1 first. To change a number, add a version: released ones must stay as they are. */
const VERSIONS: readonly RefereeLimits[] = [
  { challengeMs: 86_400_000, lateMs: 2000, maxExtensions: 3, liveLateMs: 500, heartbeatMs: 1000, inputsPerSecond: 15 },
];

/** The version that new matches are played under. */
export const REFEREE_VERSION: number = VERSIONS.length;

/** A match is aborted when its log reaches this many entries, so that its transcript stays small enough to verify. */
export const MAX_ENTRIES = 20_000;

export function limitsOf({ refereeVersion = 1 }: Setup): RefereeLimits {
  const limits = VERSIONS[refereeVersion - 1];
  if (!limits) throw new Error(`Version ${refereeVersion} of the referee needs a newer Tiltyard`);
  return limits;
}
