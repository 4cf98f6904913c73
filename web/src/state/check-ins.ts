// The player's tournaments that have not started, so that every screen can remind them to check in.
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { TournamentView } from "tiltyard/client";
import { entrantOf } from "../tournament/places.ts";
import { client, hasCode } from "./client.ts";
import { reconnections } from "./connection.ts";
import { reloadPlayer } from "./feed.ts";
import { me, playerId } from "./session.ts";
import { serverNow } from "./unfinished.ts";

/** The feed does not report check-in, and a long poll would send every entry to every entrant. So they are polled. */
const POLL_MS = 60_000;
const MAX_POLLED = 10;

const views = signal<Record<string, TournamentView>>({});
/** Rises when a check-in may have opened. */
const wakeUps = signal(0);

/** Joined into a string, so that loading the same list again changes nothing. */
const upcomingIds = computed(() =>
  (me.value?.tournaments ?? [])
    .filter(({ status }) => status === "registering")
    .slice(0, MAX_POLLED)
    .map(({ id }) => id)
    .join(" "),
);

function isAwaited(view: TournamentView): boolean {
  return view.status === "registering" && entrantOf(view, playerId.value) !== undefined;
}

export const upcomingTournaments: ReadonlySignal<TournamentView[]> = computed(() =>
  Object.values(views.value).filter(isAwaited),
);

export function noteTournamentView(view: TournamentView): void {
  const known = views.peek()[view.id];
  if (known ? known.version >= view.version : !isAwaited(view)) return;
  views.value = { ...views.peek(), [view.id]: view };
  const isListed = upcomingIds.peek().includes(view.id);
  if (isListed !== isAwaited(view)) void reloadPlayer();
}

async function reload(id: string): Promise<void> {
  try {
    noteTournamentView(await client.tournaments.get(id));
  } catch (error) {
    // After any other failure, the next poll tries again.
    if (!hasCode(error, "not_found")) return;
    views.value = Object.fromEntries(Object.entries(views.peek()).filter(([each]) => each !== id));
    void reloadPlayer();
  }
}

function msUntilCheckIn({ checkInOpensAt }: TournamentView): number {
  return checkInOpensAt ? Date.parse(checkInOpensAt) - serverNow() : Infinity;
}

/** A component that calls this is drawn again when the check-in of one of the player's tournaments opens. */
export function isCheckInOpen(view: TournamentView): boolean {
  void wakeUps.value;
  return view.status === "registering" && msUntilCheckIn(view) <= 0;
}

export const dueCheckIns: ReadonlySignal<TournamentView[]> = computed(() =>
  upcomingTournaments.value.filter((view) => isCheckInOpen(view) && !entrantOf(view, playerId.value)?.checkedIn),
);

export async function checkIn(id: string): Promise<void> {
  await client.tournaments.checkIn(id).finally(() => reload(id));
}

export function watchCheckIns(): void {
  effect(() => {
    const ids = upcomingIds.value.split(" ").filter(Boolean);
    void reconnections.value;
    if (ids.length === 0) return;
    const reloadAll = () => Promise.all(ids.map(reload));
    void reloadAll();
    const timer = setInterval(() => document.hidden || reloadAll(), POLL_MS);
    return () => clearInterval(timer);
  });
  effect(() => {
    void wakeUps.value;
    const waits = upcomingTournaments.value.map(msUntilCheckIn).filter((ms) => ms > 0 && ms < Infinity);
    if (waits.length === 0) return;
    const timer = setTimeout(() => wakeUps.value++, Math.min(POLL_MS, ...waits));
    return () => clearTimeout(timer);
  });
}
