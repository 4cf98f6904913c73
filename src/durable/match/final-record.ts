import { logFailure } from "../../platform/log.ts";
import { type Habits, habitsIn } from "../../rules/bots/habits.ts";
import type { ByAnySeat } from "../../rules/game/seats.ts";
import type { MatchEvent } from "../../rules/referee/events.ts";
import { type Match, outcomeOf, seatsOf } from "../../rules/referee/match.ts";
import { type RecordedEnd, recordedEndOf } from "../../rules/referee/recorded-game.ts";

/** Everything that the game's code computes for a match that is over. It is written with the last entry. */
export interface FinalRecord extends RecordedEnd {
  habits: Partial<ByAnySeat<Habits>>;
  /** For webhooks that have not been sent them yet. */
  events: MatchEvent[];
}

export function finalRecordOf(match: Match, events: () => MatchEvent[]): FinalRecord {
  const { game, state, setup } = match;
  const { result } = outcomeOf(match);

  // A bug in a game's view must not stop a match from ending.
  function orElse<T>(fallback: T, work: () => T): T {
    try {
      return work();
    } catch (error) {
      logFailure("error", "final record", { matchId: setup.id }, error);
      return fallback;
    }
  }

  const seats = seatsOf(setup);
  const states = (state === null ? [] : [...seats, null]).map((viewer) => [
    viewer ?? "spectator",
    orElse(null, () => game.view(state, viewer, result !== null)),
  ]);
  return {
    ...recordedEndOf(match, Object.fromEntries(states)),
    habits: Object.fromEntries(seats.map((seat) => [seat, habitsIn(match, seat)])),
    events: orElse([], events),
  };
}
