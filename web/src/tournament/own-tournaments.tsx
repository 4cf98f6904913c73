import type { VNode } from "preact";
import type { OwnTournament } from "tiltyard/client";
import { Link } from "wouter-preact";
import { formatTime } from "../format.ts";
import { isCheckInOpen, upcomingTournaments } from "../state/check-ins.ts";
import { me, playerId } from "../state/session.ts";
import { entrantOf, isOver, waitingPlace } from "./places.ts";

export const STATUS_NAMES: Record<OwnTournament["status"], string> = {
  registering: "Not started",
  running: "Under way",
  paused: "Paused",
  finished: "Finished",
  cancelled: "Cancelled",
};

function outlookText({ id, status }: OwnTournament): string {
  const view = upcomingTournaments.value.find((each) => each.id === id);
  if (!view || status !== "registering") return STATUS_NAMES[status];
  const { startsAt, checkInOpensAt } = view;
  const place = waitingPlace(view, playerId.value);
  const checkIn = isCheckInOpen(view)
    ? "Check in now"
    : checkInOpensAt && `Check-in opens ${formatTime(checkInOpensAt)}`;
  return [
    startsAt ? `Starts ${formatTime(startsAt)}` : STATUS_NAMES[status],
    place > 0 && `Number ${place} on the waiting list`,
    entrantOf(view, playerId.value)?.checkedIn ? "Checked in" : checkIn,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function OwnTournamentList({ tournaments }: { tournaments: OwnTournament[] }): VNode {
  if (me.value?.tournamentsUnavailable) return <p class="notice">Your tournaments cannot be listed just now.</p>;
  return (
    <ul class="list events">
      {tournaments.map((tournament) => (
        <li key={tournament.id}>
          <Link href={`/tournaments/${tournament.id}`}>
            <bdi>{tournament.name}</bdi>
          </Link>
          <small>{outlookText(tournament)}</small>
        </li>
      ))}
    </ul>
  );
}

/** The lobby's card: the player's tournaments that are not over, and the way to the rest. */
export function OwnTournaments(): VNode {
  const current = (me.value?.tournaments ?? []).filter((each) => !isOver(each));
  const hasList = current.length > 0 || me.value?.tournamentsUnavailable;
  return (
    <section class="card stack tight">
      <div class="spread">
        <h2>{hasList ? "Your tournaments" : "Tournaments"}</h2>
        <Link href="/tournaments" class="button" aria-label="Browse tournaments">
          Browse
        </Link>
      </div>
      {hasList && <OwnTournamentList tournaments={current} />}
    </section>
  );
}
