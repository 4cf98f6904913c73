import type { LiveClock } from "../game/contract.ts";
import type { AnySeat } from "../game/seats.ts";
import { limitsOf } from "./limits.ts";
import { awaited, type ClockCall, type Entry, type Match, seatState, seatsOf } from "./match.ts";

interface Clock {
  seats: AnySeat[];
  allowedMs: number;
  spendsReserve: boolean;
  /** What happens when the time runs out. */
  call: ClockCall;
}

export function liveClock({ game }: Match): LiveClock<unknown> {
  if (!game.live) throw new Error(`${game.id} has a live step but no live clock`);
  return game.live;
}

export function tickAt(match: Match, at: number): number {
  return Math.floor((at - match.since) / liveClock(match).tickMs);
}

/** The clock that is running in a match that is not over. */
function clockOf(match: Match): Clock {
  const { step, setup } = match;
  const joinMs = setup.options.joinSeconds * 1000;
  if (!step) {
    const seats = seatsOf(setup).filter((seat) => !seatState(match, seat).joined);
    const allowedMs = setup.origin === "tournament" ? joinMs : limitsOf(setup).challengeMs;
    return { seats, allowedMs, spendsReserve: false, call: "no-show" };
  }
  const { todo, seats } = awaited(step);
  if (todo === "input") {
    const live = liveClock(match);
    const tick = Math.min(
      live.nextEventTick(match.state),
      step.tick + Math.ceil(limitsOf(setup).heartbeatMs / live.tickMs),
    );
    return { seats, allowedMs: tick * live.tickMs, spendsReserve: false, call: "advance" };
  }
  const { stepSeconds } = setup.options;
  // A missing reveal always loses, even in a step that has a default move. Otherwise a player could choose between
  // their committed move and the default after seeing the opponent's.
  if (todo === "reveal") return { seats, allowedMs: stepSeconds * 1000, spendsReserve: true, call: "timeout" };
  const playersJoinManually = setup.origin === "challenge" || setup.origin === "tournament";
  if (step.number === 1 && playersJoinManually)
    return { seats, allowedMs: joinMs, spendsReserve: false, call: "no-show" };
  const allowedMs = (step.seconds ?? stepSeconds) * 1000;
  const silent = step.silence !== undefined;
  return { seats, allowedMs, spendsReserve: !silent, call: silent ? "silence" : "timeout" };
}

/** The deadline of each seat that has yet to act, including its reserve time. */
export function deadlines(match: Match): [AnySeat, number][] {
  if (match.ending) return [];
  const { seats, allowedMs, spendsReserve } = clockOf(match);
  return seats.map((seat) => [seat, match.since + allowedMs + (spendsReserve ? seatState(match, seat).reserveMs : 0)]);
}

/** Infinity once the match is over. */
export function nextDeadline(match: Match): number {
  return Math.min(...deadlines(match).map(([, at]) => at));
}

export function reserveSpent(match: Match, at: number): number {
  const { allowedMs, spendsReserve } = clockOf(match);
  return spendsReserve ? Math.max(0, at - match.since - allowedMs) : 0;
}

/** The log entry for a deadline that has passed, or null. Apply it before anything else, and call this again. */
export function overdue(match: Match, now: number): Entry | null {
  const deadline = nextDeadline(match);
  if (now < deadline) return null;
  const { seats, call } = clockOf(match);
  // If the server was down, the clock is extended. A live step has no limit on this, since a pause favours nobody.
  const late = now - deadline;
  const { lateMs, liveLateMs, maxExtensions } = limitsOf(match.setup);
  const wasServerDown = call === "advance" ? late > liveLateMs : late > lateMs && match.extensions < maxExtensions;
  if (wasServerDown) return { type: "clock", at: now, call: "extension", seats };
  // Only the seats with the earliest deadline run out, so that the result does not depend on when it was noticed.
  const out = deadlines(match).filter(([, at]) => at === deadline);
  return { type: "clock", at: now, call, seats: out.map(([seat]) => seat) };
}

/** Whether the match is waiting for a player to show up. Only then may an organizer extend the deadline. */
export function awaitsArrival(match: Match): boolean {
  return !match.ending && clockOf(match).call === "no-show";
}
