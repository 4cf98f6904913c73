// Gives every seat of a live match the same delay, by holding back the inputs of those who are nearer the server. An
// input is stamped when its hold ends, so nothing is backdated and the log replays as any other.
import { seenFields } from "../../api/frames.ts";
import { LIMITS } from "../../api/limits.ts";
import type { MatchView } from "../../api/matches.ts";
import { levelOf } from "../../rules/game/bot-levels.ts";
import type { AnySeat } from "../../rules/game/seats.ts";
import { type Match, seatOf, seatState, seatsOf } from "../../rules/referee/match.ts";

/** Enough for the views of several seconds. */
const SENT_VIEWS_KEPT = 200;

interface Measurements {
  /** By version, when each view was first sent on one of the seat's sockets. */
  sentAt: Map<number, number>;
  /** Only the shortest counts, so that a seat cannot raise the others' delay by turning slow. */
  shortestMs: number | null;
}

function playingPeople(match: Match): AnySeat[] {
  return seatsOf(match.setup).filter((seat) => {
    const { player, left } = seatState(match, seat);
    return player !== null && !levelOf(player) && !left;
  });
}

/** Kept only in memory. A live step keeps its object awake, and after a restart the first answered view measures again. */
export class EvenDelay {
  private readonly seats = new Map<AnySeat, Measurements>();

  viewSent(seat: AnySeat, version: number, now: number): void {
    const measurements = this.seats.get(seat) ?? { sentAt: new Map<number, number>(), shortestMs: null };
    this.seats.set(seat, measurements);
    const { sentAt } = measurements;
    if (!sentAt.has(version)) sentAt.set(version, now);
    if (sentAt.size > SENT_VIEWS_KEPT) sentAt.delete(sentAt.keys().next().value as number);
  }

  /** Takes a round trip from any frame that names a view. Returns false if that view was not sent to this seat. */
  viewSeen(seat: AnySeat, frame: unknown, now: number): boolean {
    const { seen = 0, seenMsAgo = 0 } = seenFields.safeParse(frame).data ?? {};
    const measurements = this.seats.get(seat);
    const sentAt = measurements?.sentAt.get(seen);
    if (!measurements || sentAt === undefined) return false;
    // To overstate `seenMsAgo` only makes a seat look nearer, which is to its own cost.
    const ms = Math.max(0, Math.round(now - sentAt - seenMsAgo));
    measurements.shortestMs = Math.min(measurements.shortestMs ?? ms, ms);
    return true;
  }

  /** An input that names no view gets no credit for its seat's distance, or a quick line could hide behind a slow one. */
  holdMs(match: Match, seat: AnySeat, namesView: boolean): number {
    const people = playingPeople(match);
    if (people.length < 2) return 0;
    const longest = Math.max(0, ...people.map((each) => this.roundTripMs(each) ?? 0));
    return Math.max(0, Math.min(LIMITS.evenDelayMs, longest) - ((namesView && this.roundTripMs(seat)) || 0));
  }

  view(match: Match): MatchView["delays"] {
    const delayOf = (seat: AnySeat) => ({
      roundTripMs: this.roundTripMs(seat),
      heldMs: this.holdMs(match, seat, true),
    });
    return Object.fromEntries(playingPeople(match).map((seat) => [seat, delayOf(seat)]));
  }

  private roundTripMs(seat: AnySeat): number | null {
    return this.seats.get(seat)?.shortestMs ?? null;
  }
}

/** Notes the view that a player's frame names, if any. Returns how long to hold back an input of theirs that arrives now. */
export function measureAndHold(
  { match, evenDelay }: { match: Match; evenDelay?: EvenDelay },
  player: string | null,
  frame?: object,
): number {
  const seat = evenDelay && seatOf(match, player);
  return seat ? evenDelay.holdMs(match, seat, evenDelay.viewSeen(seat, frame, Date.now())) : 0;
}
