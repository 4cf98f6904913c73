import { type BySeat, bySeat } from "../game/seats.ts";
import { awaited, type Match, outcomeOf, statusOf } from "./match.ts";
import { stepView } from "./view.ts";

export interface MatchEvent {
  type: string;
  at: number;
  players: BySeat<string | null>;
  data: object;
}

const playersOf = (match: Match) => bySeat((seat) => match.seats[seat].player);

export function creationOf(match: Match): MatchEvent {
  return { type: "match.created", at: match.setup.createdAt, players: playersOf(match), data: {} };
}

function spectate(match: Match): unknown {
  return match.game.view(match.state, null, statusOf(match) === "finished");
}

/** What one entry brought about, told as a spectator saw it then. */
export function eventsBetween(before: Match, after: Match): MatchEvent[] {
  const happened: { type: string; data: object }[] = [];
  if (before.state === null && after.state !== null) happened.push({ type: "match.started", data: {} });
  else if (before.state !== after.state) {
    for (const [type, { between }] of Object.entries(after.game.events)) {
      happened.push(...between(spectate(before), spectate(after)).map((data) => ({ type, data })));
    }
  }
  const due = after.step && !after.ending && awaited(after.step);
  if (due && (before.step?.number !== after.step?.number || (before.step && awaited(before.step).todo !== due.todo))) {
    const awaiting = due.seats.map((seat) => after.seats[seat].player);
    happened.push({ type: "step.opened", data: { step: stepView(after, null), todo: due.todo, awaiting } });
  }
  if (after.ending && !before.ending) {
    const { result, abortReason } = outcomeOf(after);
    happened.push(
      result ? { type: "match.finished", data: { result } } : { type: "match.aborted", data: { abortReason } },
    );
  }
  return happened.map((event) => ({ ...event, at: after.log.at(-1)?.at ?? 0, players: playersOf(after) }));
}
