import type { VNode } from "preact";
import { Link, useLocation } from "wouter-preact";
import { useAction } from "../hooks/use-action.ts";
import { Clock } from "../match/clock.tsx";
import { challengersOf, hasLeft, opponentsOf, seatNames } from "../match/seats.ts";
import { dueCheckIns } from "../state/check-ins.ts";
import { search, stopSearch } from "../state/search.ts";
import { dueMatches, isInvited, isSoon, ownDeadline, shownMatch, type Unfinished } from "../state/unfinished.ts";
import { CheckInReminder } from "./check-in-reminder.tsx";

function describe(match: Unfinished): string {
  const rival = seatNames(match, opponentsOf(match));
  if (!isInvited(match)) return `Your move against ${rival}`;
  return match.tournamentId ? `Your match is ready, against ${rival}` : `A challenge from ${challengersOf(match)}`;
}

function DueClock({ match }: { match: Unfinished }) {
  return match.step?.live ? null : <Clock deadline={ownDeadline(match) ?? ""} own />;
}

function Content() {
  const [location] = useLocation();
  const stopping = useAction();
  const others = dueMatches.value.filter(({ id }) => location !== `/matches/${id}`);
  const shown = shownMatch.value;
  const checkIn = dueCheckIns.value.find(({ id }) => location !== `/tournaments/${id}`);
  // In a match, the bottom of the screen belongs to the controls. Only a match against a person is worth the corner.
  if (shown?.you && shown.step && !hasLeft(shown)) {
    const urgent = others.find((each) => each.origin !== "bot" && isSoon(ownDeadline(each)));
    if (checkIn && !urgent) {
      return (
        <Link href={`/tournaments/${checkIn.id}`} class="reminder in-corner">
          Check-in is open
        </Link>
      );
    }
    return urgent ? (
      <Link href={`/matches/${urgent.id}`} class="reminder in-corner">
        Other match <DueClock match={urgent} />
      </Link>
    ) : null;
  }
  const [due] = others;
  if (checkIn && !isSoon(due && ownDeadline(due))) return <CheckInReminder key={checkIn.id} tournament={checkIn} />;
  if (search.value && !isSoon(due && ownDeadline(due))) {
    return (
      <div class="reminder bar-below">
        <p role="status">Looking for an opponent…</p>
        <button type="button" aria-busy={stopping.busy} onClick={() => stopping.run(stopSearch)}>
          Stop
        </button>
      </div>
    );
  }
  if (!due) return null;
  return (
    <div class="reminder bar-below">
      <p role="status">
        {describe(due)}
        {others.length > 1 && `, and ${others.length - 1} more`}
      </p>
      <DueClock match={due} />
      <Link href={`/matches/${due.id}`} class="button primary" aria-label="Go to that match">
        Go
      </Link>
    </div>
  );
}

/** On every screen: a clock that is running against the player elsewhere, a check-in, or their search for an opponent. */
export function Reminder(): VNode {
  return (
    <aside aria-label="Reminder">
      <Content />
    </aside>
  );
}
