// What a match that is not over tells its players' feeds. Only what still holds is sent, so a late notice is never stale.
import { FEED_LIMITS, type FeedEvent } from "../../api/feed.ts";
import type { Env } from "../../platform/env.ts";
import { levelOf } from "../../rules/game/bot-levels.ts";
import { iso } from "../../rules/game/schemas.ts";
import type { AnySeat } from "../../rules/game/seats.ts";
import { deadlines } from "../../rules/referee/clock.ts";
import { type Match, seatsOf, todoOf } from "../../rules/referee/match.ts";
import type { Destination } from "../base/outbox.ts";
import { playerActor } from "../base/stubs.ts";
import type { MatchSnapshot } from "./snapshot.ts";

/** A seat's notices have rising positions, which serve as the outbox's cursor and let the player ignore a repeat. */
export interface Notice {
  position: number;
  event: FeedEvent;
}

const POSITIONS = { invited: 1, started: 2, perStep: 4 };
/** A deadline is near when this share of the time is left, or this long if that is less. */
const NEAR = { share: 0.25, ms: 3 * 3_600_000 };

/** Each seat that has a turn in a slow match: when it runs out, and when that is near. */
function slowTurns(match: Match): { seat: AnySeat; deadline: number; nearAt: number }[] {
  const { step, setup, since } = match;
  if (!step || step.kind === "live" || setup.options.stepSeconds < FEED_LIMITS.slowStepSeconds) return [];
  return deadlines(match).map(([seat, deadline]) => ({
    seat,
    deadline,
    nearAt: Math.round(deadline - Math.min(NEAR.ms, NEAR.share * (deadline - since))),
  }));
}

/** When a `deadline-near` notice is next due. Infinity if none is. */
export function nextReminderAt(match: Match, now: number): number {
  return Math.min(...slowTurns(match).flatMap(({ nearAt }) => (nearAt > now ? [nearAt] : [])));
}

function noticesFor({ match, fixture }: MatchSnapshot, seat: AnySeat, now: number): Notice[] {
  const { setup, step, seats, since } = match;
  const notice = (position: number, type: FeedEvent["type"], at: number, deadline?: number): Notice => ({
    position,
    event: {
      type,
      at: iso(at),
      matchId: setup.id,
      tournamentId: fixture.leg?.tournamentId,
      deadline: deadline === undefined ? undefined : iso(deadline),
    },
  });
  if (!step) {
    const joinBy = deadlines(match).find(([each]) => each === seat)?.[1];
    const type = fixture.leg ? "tournament.call" : "invited";
    return seats[seat]?.joined ? [] : [notice(POSITIONS.invited, type, setup.createdAt, joinBy)];
  }
  const notices: Notice[] = [];
  // A ladder match's players recorded its start when they were paired.
  if (setup.origin !== "ladder") {
    const startedAt = match.log.findLast(({ type }) => type === "join")?.at ?? since;
    notices.push(notice(POSITIONS.started, "match.started", startedAt));
  }
  const turn = slowTurns(match).find((each) => each.seat === seat);
  if (!turn) return notices;
  const position = POSITIONS.perStep * step.number + (todoOf(match, seat) === "reveal" ? 2 : 0);
  notices.push(notice(position, "your-turn", since, turn.deadline));
  if (now >= turn.nearAt) notices.push(notice(position + 1, "deadline-near", turn.nearAt, turn.deadline));
  return notices;
}

/** Whether a player has an invitation or a slow turn, after which the match may sleep for a long time. */
export function hasLastingNotices({ match }: MatchSnapshot): boolean {
  if (match.step) return slowTurns(match).length > 0;
  return seatsOf(match.setup).some((seat) => match.seats[seat]?.player && !match.seats[seat].joined);
}

export function noticeDestinations(env: Env, snapshot: MatchSnapshot): Destination[] {
  const { match } = snapshot;
  if (match.ending) return [];
  return seatsOf(match.setup).flatMap((seat) => {
    const playerId = match.seats[seat]?.player;
    if (!playerId || levelOf(playerId)) return [];
    const notices = noticesFor(snapshot, seat, Date.now());
    return {
      name: `feed:${seat}`,
      upTo: notices.at(-1)?.position ?? 0,
      send: (after) =>
        playerActor(env, playerId).notify(
          match.setup.id,
          notices.filter(({ position }) => position > after),
        ),
    };
  });
}
