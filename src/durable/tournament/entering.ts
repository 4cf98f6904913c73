import { accept, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import { runCommand } from "../../rules/tournament/commands.ts";
import { notEntered, unchanged } from "../../rules/tournament/results.ts";
import type { Entrant } from "../../rules/tournament/tournament.ts";
import { entrantOf } from "../../rules/tournament/working-copy.ts";
import { type EntryRequest, withEntries } from "./entry-details.ts";
import type { TournamentRunner } from "./runner.ts";
import type { StoredTournament } from "./storage.ts";
import { type EntrantPlace, placeOf } from "./view.ts";

export interface EntryResult {
  entrant: EntrantPlace;
  ref: string | null;
  isNew: boolean;
}

const UNINVITED: Refusal = {
  code: "forbidden",
  detail: "This tournament is by invitation: its organizer enters the players.",
};
const BARRED: Refusal = { code: "forbidden", detail: "The organizer has disqualified you from this tournament." };

export function enterPlayers(
  runner: TournamentRunner,
  requests: EntryRequest[],
  defaultLoadout: unknown,
  dryRun?: true,
): Outcome<EntryResult[]> {
  const before = runner.stored;
  const known = new Set(before.tournament.entrants.map(({ playerId }) => playerId));
  const newSelfEntries = requests.filter(({ playerId, bySelf }) => bySelf && !known.has(playerId));
  if (newSelfEntries.length > 0 && before.config.conditions.entry === "invited") return refuse(UNINVITED);
  if (newSelfEntries.some(({ playerId }) => before.notes.barred.includes(playerId))) return refuse(BARRED);

  const details = withEntries(before.details, requests, defaultLoadout);
  const isOpen = before.tournament.status === "registering";
  // After the start, a request that changes nothing is a repeat, and is not refused.
  const entrants = requests
    .filter(({ playerId }) => isOpen || details.get(playerId) !== before.details.get(playerId))
    .map(({ playerId, rating }) => ({ playerId, rating, seed: details.get(playerId)?.seed ?? null }));
  const command = { type: "enter", entrants } as const;
  const result = entrants.length === 0 ? unchanged(before.tournament) : runCommand(before.tournament, command);
  if ("code" in result) return refuse(result);
  if (!dryRun) runner.commit(command, result, details);

  const entered = new Map(result.tournament.entrants.map((each) => [each.playerId, each]));
  return accept(
    requests.map(({ playerId: id }) => ({
      entrant: placeOf(entered.get(id) as Entrant, result.tournament),
      ref: details.get(id)?.ref ?? null,
      isNew: !known.has(id),
    })),
  );
}

export function findEntry({ tournament, details }: StoredTournament, playerId: string): Outcome<EntryResult> {
  const entrant = entrantOf(tournament, playerId);
  if (!entrant) return refuse(notEntered(playerId));
  return accept({ entrant: placeOf(entrant, tournament), ref: details.get(playerId)?.ref ?? null, isNew: false });
}
