import type { TournamentView } from "tiltyard/client";
import { bidiIsolated, formatTime, plural, titled } from "../format.ts";
import { entrantOf, waitingList, waitingPlace } from "./places.ts";

/** Null until the start, unless the organizer has set it. */
function roundCount({ rounds, pairings, format }: TournamentView): number | null {
  if (format === "swiss") return rounds;
  if (format === "double-elimination" || format === "groups") return null;
  return pairings.reduce((most, { round }) => Math.max(most, round), 0) || null;
}

export function entrantsText(count: number, maxEntrants: number | null): string {
  return maxEntrants === null ? plural(count, "entrant") : `${count} of ${maxEntrants} places taken`;
}

/** For example, "Swiss · 3 rounds · best of 3 · 8 entrants". */
export function formatText(tournament: TournamentView): string {
  const { format, bestOf, entrants, maxEntrants, status } = tournament;
  const [rounds, waiting] = [roundCount(tournament), waitingList(tournament).length];
  return [
    format === "groups" ? "Groups, then playoffs" : titled(format),
    rounds !== null && plural(rounds, "round"),
    bestOf > 1 && `best of ${bestOf}`,
    entrantsText(entrants.length - waiting, status === "registering" ? maxEntrants : null),
    waiting > 0 && `${waiting} waiting`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Who has won a finished tournament. Players who stayed away or left can rank first, when nobody did better. */
function championsOf({ standings, entrants, format }: TournamentView): string[] {
  const stayed = new Set(entrants.filter(({ status }) => status === "in").map(({ player }) => player.id));
  const lossesToGoOut = { "single-elimination": 1, "double-elimination": 2 }[format as string] ?? Infinity;
  return standings
    .filter(({ rank, player, losses }) => rank === 1 && stayed.has(player.id) && losses < lossesToGoOut)
    .map(({ player }) => bidiIsolated(player.name));
}

export function progressText(tournament: TournamentView): string {
  const { status, startsAt, pairings } = tournament;
  if (status === "cancelled") return "This tournament was cancelled.";
  if (status === "paused") return "The organizer has paused the tournament.";
  if (status === "registering")
    return startsAt ? `It starts on ${formatTime(startsAt)}.` : "Waiting for the organizer to start it.";
  if (status === "running")
    return `Under way, with ${plural(pairings.filter((each) => each.status === "finished").length, "pairing")} decided.`;
  const champions = championsOf(tournament);
  if (champions.length === 0) return "It is over, with no champion: those who ranked first did not stay to play.";
  return champions.length === 1
    ? `${champions[0]} is the champion.`
    : `It is over, and first place is shared by ${champions.join(", ")}.`;
}

const DEPARTURES: Record<string, string> = {
  withdrawn: "You have withdrawn.",
  disqualified: "The organizer has disqualified you.",
  absent: "You missed a match, and are out of the tournament.",
};

/** Whether the player is in a pairing that is not over, or a result of theirs leads to one. */
function hasPairingToCome({ pairings }: TournamentView, playerId: string): boolean {
  const open = new Set(pairings.filter(({ status }) => status !== "finished").map(({ id }) => id));
  return pairings
    .filter(({ a, b }) => a === playerId || b === playerId)
    .some(
      ({ id, winner, winnerTo, loserTo }) => open.has(id) || open.has((winner === playerId ? winnerTo : loserTo) ?? ""),
    );
}

/** Why a tournament has no more matches for this player. Null if it may have. */
export function whyNoMoreMatches(tournament: TournamentView, playerId: string): string | null {
  const { status, format, pairings, rounds } = tournament;
  if (status === "cancelled") return "The tournament was cancelled.";
  const own = entrantOf(tournament, playerId);
  if (!own) return "You are not among its players.";
  if (own.status === "waiting") return `You are number ${waitingPlace(tournament, playerId)} on the waiting list.`;
  if (own.status !== "in") return DEPARTURES[own.status] ?? null;
  if (status === "finished") return "The tournament is over.";
  if (status === "registering" || hasPairingToCome(tournament, playerId)) return null;
  if (format === "swiss" || format === "round-robin") {
    const isFullyPaired = format === "round-robin" || pairings.some(({ round }) => round === rounds);
    return isFullyPaired ? "You have played all your matches." : null;
  }
  if (pairings.every(({ side }) => side === "group")) return null;
  const wonThirdPlace = pairings.some(({ side, winner }) => side === "third-place" && winner === playerId);
  return wonThirdPlace ? "You have won third place." : "You are out of the tournament.";
}
