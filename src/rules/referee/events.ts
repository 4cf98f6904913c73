import { type ByAnySeat, mapSeats } from "../game/seats.ts";
import { awaited, type Match, outcomeOf, seatState, seatsOf, statusOf } from "./match.ts";
import { stepView } from "./view.ts";

export interface MatchEvent {
  /** The event's place in its match, from 1. */
  sequence: number;
  type: string;
  at: number;
  players: ByAnySeat<string | null>;
  data: object;
}

const playersOf = (match: Match) => mapSeats(match.seats, ({ player }) => player);

export function creationOf(match: Match): MatchEvent {
  return { sequence: 1, type: "match.created", at: match.setup.createdAt, players: playersOf(match), data: {} };
}

function spectate(match: Match): unknown {
  return match.game.view(match.state, null, statusOf(match) === "finished");
}

/** The events that one entry caused, as a spectator saw them then. They are numbered from `first`. */
export function eventsBetween(before: Match, after: Match, first: number): MatchEvent[] {
  const happened: { type: string; data: object }[] = [];
  if (before.state === null && after.state !== null) happened.push({ type: "match.started", data: {} });
  else if (before.state !== after.state) {
    for (const [type, { between }] of Object.entries(after.game.events)) {
      happened.push(...between(spectate(before), spectate(after)).map((data) => ({ type, data })));
    }
  }
  for (const seat of after.setup.teams ? seatsOf(after.setup) : []) {
    const { left: reason } = seatState(after, seat);
    if (reason && !seatState(before, seat).left) happened.push({ type: "seat.left", data: { seat, reason } });
  }
  const due = after.step && !after.ending && awaited(after.step);
  if (due && (before.step?.number !== after.step?.number || (before.step && awaited(before.step).todo !== due.todo))) {
    const awaiting = due.seats.map((seat) => seatState(after, seat).player);
    happened.push({ type: "step.opened", data: { step: stepView(after, null), todo: due.todo, awaiting } });
  }
  if (after.ending && !before.ending) {
    const { result, abortReason } = outcomeOf(after);
    happened.push(
      result ? { type: "match.finished", data: { result } } : { type: "match.aborted", data: { abortReason } },
    );
  }
  return happened.map((event, i) => ({
    ...event,
    sequence: first + i,
    at: after.updatedAt,
    players: playersOf(after),
  }));
}
