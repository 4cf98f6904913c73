// The results that several commands share.
import type { CommandResult, Tournament, TournamentRefusal } from "./tournament.ts";

export function unchanged(tournament: Tournament): CommandResult {
  return { tournament, effects: [] };
}

export function wrongStatus({ status }: Tournament, advice: string): TournamentRefusal {
  return { code: "wrong_status", detail: `The tournament is ${status}. ${advice}` };
}

export function notEntered(playerId: string): TournamentRefusal {
  return { code: "not_found", detail: `Player ${playerId} is not in this tournament. Take an id from its entrants.` };
}
