import type { VNode } from "preact";
import type { TournamentView } from "tiltyard/client";
import { Link } from "wouter-preact";
import { useAction } from "../hooks/use-action.ts";
import { Clock } from "../match/clock.tsx";
import { checkIn } from "../state/check-ins.ts";
import { errorText } from "./error-text.ts";

export function CheckInReminder({ tournament: { id, name, startsAt } }: { tournament: TournamentView }): VNode {
  const action = useAction();
  return (
    <div class="reminder bar-below">
      <p role="status">
        {action.error ? (
          errorText(action.error)
        ) : (
          <>
            Check-in is open for{" "}
            <Link href={`/tournaments/${id}`}>
              <bdi>{name}</bdi>
            </Link>
          </>
        )}
      </p>
      {startsAt && <Clock deadline={startsAt} own />}
      <button type="button" class="primary" aria-busy={action.busy} onClick={() => action.run(() => checkIn(id))}>
        Check in
      </button>
    </div>
  );
}
