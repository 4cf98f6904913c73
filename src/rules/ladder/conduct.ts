// Whether a player turned up for a ladder match, and how long they must wait if they did not.
import type { AnySeat } from "../game/seats.ts";
import { type Entry, type Match, outcomeOf } from "../referee/match.ts";

export type Conduct = "moved" | "never-moved" | "no-show";

export interface NoShow {
  matchId: string;
  at: number;
}

/** The wait after a day's first no-show, its second, and so on. The last is also for any more. */
export const NO_SHOW_WAIT_MINUTES = [1, 5, 15, 60, 240] as const;
const NO_SHOWS_REMEMBERED_MS = 86_400_000;

export function hasMoved({ log }: Match, seat: AnySeat): boolean {
  return log.some((entry) => "step" in entry && entry.seat === seat);
}

function keptOpponentWaiting({ setup, since }: Match, seat: AnySeat, entry: Entry): boolean {
  if (entry.type === "resign") return entry.seat === seat && entry.at - since > setup.options.stepSeconds * 500;
  return entry.type === "clock" && ["timeout", "silence"].includes(entry.call) && entry.seats.includes(seat);
}

/** A live step has no clock to run out, so a player who sends nothing is there until the game ends it. */
function stoodIdle(match: Match, seat: AnySeat): boolean {
  const { result } = outcomeOf(match);
  const last = match.log.findLast(({ type }) => type !== "rematch");
  const endedInLivePlay = last?.type === "input" || (last?.type === "clock" && last.call === "advance");
  return endedInLivePlay && result !== null && result.winner !== seat;
}

/** For a match that is over. Resigning within half of the step's time is not a no-show, since it costs nobody much. */
export function conductOf(match: Match, seat: AnySeat): Conduct {
  if (hasMoved(match, seat)) return "moved";
  const isNoShow = stoodIdle(match, seat) || match.log.some((entry) => keptOpponentWaiting(match, seat, entry));
  return isNoShow ? "no-show" : "never-moved";
}

/** Newest first, and only those within a day of the newest. Idempotent. */
export function withNoShow(earlier: NoShow[], noShow: NoShow): NoShow[] {
  const all = [noShow, ...earlier.filter(({ matchId }) => matchId !== noShow.matchId)].sort((x, y) => y.at - x.at);
  const newest = (all[0] as NoShow).at;
  return all.filter(({ at }) => newest - at < NO_SHOWS_REMEMBERED_MS).slice(0, NO_SHOW_WAIT_MINUTES.length);
}

/** When the player may queue again. */
export function waitEndsAt(noShows: NoShow[]): number {
  const [newest] = noShows;
  return newest ? newest.at + (NO_SHOW_WAIT_MINUTES[noShows.length - 1] ?? 0) * 60_000 : 0;
}
