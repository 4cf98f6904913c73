import type { Setup } from "./match.ts";

/** The referee's fixed numbers. A replay has to use the ones that its match was played under. */
export interface RefereeLimits {
  /** How long a challenge waits for its second player. */
  challengeMs: number;
  /** A deadline noticed later than this means that the server was down, so the clock starts again. */
  lateMs: number;
  maxExtensions: number;
  /** The same in a live step, where half a second is enough to land a blow that nobody could answer. */
  liveLateMs: number;
  /** The longest gap between clock entries in a live step, so that an outage between two events is noticed. */
  heartbeatMs: number;
  /** For each seat, in any second of game time. This also bounds the size of a transcript. */
  inputsPerSecond: number;
}

/** Version 1 first. To change a number, add a version: released ones must stay as they are. */
const VERSIONS: readonly RefereeLimits[] = [
  { challengeMs: 86_400_000, lateMs: 2000, maxExtensions: 3, liveLateMs: 500, heartbeatMs: 1000, inputsPerSecond: 15 },
];

/** The version that new matches are played under. */
export const REFEREE_VERSION: number = VERSIONS.length;

/** The most entries that a match may log. One that gets there is aborted, so that its transcript can be verified. */
export const MAX_ENTRIES = 20_000;

export function limitsOf({ refereeVersion = 1 }: Setup): RefereeLimits {
  const limits = VERSIONS[refereeVersion - 1];
  if (!limits) throw new Error(`Version ${refereeVersion} of the referee needs a newer Tiltyard`);
  return limits;
}
