// Who has a place in a tournament, and who can still get one.
import type { EntrantView, TournamentView } from "tiltyard/client";

export function entrantOf({ entrants }: TournamentView, playerId: string | undefined): EntrantView | undefined {
  return entrants.find(({ player }) => player.id === playerId);
}

export function waitingList({ entrants }: TournamentView): EntrantView[] {
  return entrants.filter(({ status }) => status === "waiting");
}

/** From 1. It is 0 for a player who is not on the waiting list. */
export function waitingPlace(tournament: TournamentView, playerId: string | undefined): number {
  return waitingList(tournament).findIndex(({ player }) => player.id === playerId) + 1;
}

export function isFull({ entrants, maxEntrants }: TournamentView): boolean {
  return maxEntrants !== null && entrants.filter(({ status }) => status === "in").length >= maxEntrants;
}

export function isOver({ status }: Pick<TournamentView, "status">): boolean {
  return status === "finished" || status === "cancelled";
}

export function takesLateEntries(tournament: TournamentView): boolean {
  const { status, lateEntry, pairings, rounds } = tournament;
  const isUnderWay = status === "running" || status === "paused";
  return isUnderWay && lateEntry && pairings.at(-1)?.round !== rounds && !isFull(tournament);
}

export function hasPreview({ status, entrants }: TournamentView): boolean {
  return status === "registering" && entrants.length >= 2;
}
