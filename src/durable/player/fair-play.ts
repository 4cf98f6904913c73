// What keeps a player from wasting opponents' time on a ladder, or from feeding them rating.
import { LIMITS } from "../../api/limits.ts";
import type { Refusal } from "../../api/problems.ts";
import { iso } from "../../rules/game/schemas.ts";
import { waitEndsAt } from "../../rules/ladder/conduct.ts";
import type { PlayerData } from "./storage.ts";

const TOO_MANY_UNMOVED: Refusal = {
  code: "quota_exceeded",
  detail: `You have not moved in ${LIMITS.unmovedLadderMatches} ladder matches. Move in one of them before you queue again.`,
  retryAfter: 10,
};

export function refusalForConduct({ noShows, matches }: PlayerData, now: number): Refusal | null {
  const endsAt = waitEndsAt(noShows);
  if (endsAt > now) {
    const detail = `You did not turn up for a ladder match, so you cannot queue until ${iso(endsAt)}.`;
    return { code: "quota_exceeded", detail, retryAfter: Math.ceil((endsAt - now) / 1000) };
  }
  return matches.filter(({ unmoved }) => unmoved).length >= LIMITS.unmovedLadderMatches ? TOO_MANY_UNMOVED : null;
}

/** On all ladders and in all seasons. Voided matches do not count. */
export function ratedMatchesMovedIn({ ratings, neverMoved }: PlayerData): number {
  return Math.max(0, Object.values(ratings).reduce((sum, { played }) => sum + played, 0) - neverMoved);
}
