import type { MatchView } from "../api-types.ts";
import { plural } from "../format.ts";

const DAY = 86_400;

export type Pace = "live" | "daily";

export type Clocks = Pick<MatchView["options"], "stepSeconds" | "reserveSeconds" | "joinSeconds">;

/** Long, so that a newcomer has time to read the moves. */
export const BOT_CLOCK: Clocks = { stepSeconds: 600, reserveSeconds: 0, joinSeconds: 600 };

export const FRIEND_CLOCKS: Record<Pace, Clocks> = {
  live: { stepSeconds: 60, reserveSeconds: 120, joinSeconds: 300 },
  daily: { stepSeconds: DAY, reserveSeconds: 0, joinSeconds: DAY },
};

/** Whether a player is expected to leave between moves. */
export function isLongMatch({ stepSeconds }: { stepSeconds: number }): boolean {
  return stepSeconds >= 3600;
}

/** In the largest unit that is exact, such as "90 seconds" or "2 minutes". */
export function formatDuration(seconds: number): string {
  if (seconds % DAY === 0) return plural(seconds / DAY, "day");
  if (seconds % 3600 === 0) return plural(seconds / 3600, "hour");
  return seconds % 60 === 0 ? plural(seconds / 60, "minute") : plural(seconds, "second");
}
