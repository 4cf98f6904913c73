import type { TournamentView } from "tiltyard/client";
import { bidiIsolated, formatTime, plural } from "../format.ts";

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

/** Why a tournament has no more matches for this player. Null if it may have. */
export function whyNoMoreMatches(tournament: TournamentView, playerId: string): string | null {
  const { status, format, entrants, pairings, standings, rounds } = tournament;
  if (status === "cancelled") return "The tournament was cancelled.";
  const own = entrants.find(({ player }) => player.id === playerId);
  if (own?.status !== "in") return DEPARTURES[own?.status ?? "withdrawn"] ?? null;
  if (status === "finished") return "The tournament is over.";
  if (status === "registering") return null;
  const losses = standings.find(({ player }) => player.id === playerId)?.losses ?? 0;
  if (format.endsWith("elimination"))
    return losses >= (format === "single-elimination" ? 1 : 2) ? "You are out of the tournament." : null;
  const hasPairing = pairings.some(({ a, b, status }) => status !== "finished" && [a, b].includes(playerId));
  const isFullyPaired = format === "round-robin" || pairings.some(({ round }) => round === rounds);
  return isFullyPaired && !hasPairing ? "You have played all your matches." : null;
}
