import type { VNode } from "preact";
import type { TournamentView } from "tiltyard/client";
import { ErrorNotice } from "../components/error-notice.tsx";
import { formatTime } from "../format.ts";
import { useAction } from "../hooks/use-action.ts";
import { checkIn, isCheckInOpen } from "../state/check-ins.ts";
import { playerId } from "../state/session.ts";
import { entrantOf } from "./places.ts";

/** When check-in opens and, for an entrant, its button. Renders nothing if the tournament has none. */
export function CheckIn({ tournament }: { tournament: TournamentView }): VNode | null {
  const action = useAction();
  const { id, checkInOpensAt, status } = tournament;
  if (checkInOpensAt === null || status !== "registering") return null;
  const own = entrantOf(tournament, playerId.value);
  if (own?.checkedIn) {
    return (
      <p role="status" class="notice good">
        You are checked in.
      </p>
    );
  }
  const isOpen = isCheckInOpen(tournament);
  return (
    <>
      <p role="status" class="notice">
        {isOpen ? "Check-in is open." : `Check-in opens on ${formatTime(checkInOpensAt)}.`}{" "}
        {own ? "You play only if you check in before the start." : "Entrants must check in before the start."}
      </p>
      <ErrorNotice error={action.error} />
      {own && isOpen && (
        <button type="button" class="primary" aria-busy={action.busy} onClick={() => action.run(() => checkIn(id))}>
          Check in
        </button>
      )}
    </>
  );
}
