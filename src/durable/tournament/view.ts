import { type Card, placeholderCard } from "../../api/players.ts";
import type { EntrantView, PairingView, StandingView, TournamentView } from "../../api/tournaments.ts";
import { iso } from "../../rules/game/schemas.ts";
import { bySeat } from "../../rules/game/seats.ts";
import { standingsOf } from "../../rules/tournament/standings.ts";
import type { Entrant, Pairing, Standing } from "../../rules/tournament/tournament.ts";
import type { EntryDetails } from "./entry-details.ts";
import type { StoredTournament } from "./storage.ts";

/** The player data to show in a view. `details` is passed only for the organizer. */
export interface PlayerDetails {
  cards: Map<string, Card>;
  details?: Map<string, EntryDetails>;
}

function entryFor(playerId: string, { cards, details }: PlayerDetails): { player: Card; ref?: string } {
  const ref = details?.get(playerId)?.ref;
  return { player: cards.get(playerId) ?? placeholderCard(playerId), ...(ref && { ref }) };
}

function entrantView({ playerId, seed, status }: Entrant, players: PlayerDetails): EntrantView {
  return { ...entryFor(playerId, players), seed, status };
}

export function standingView(
  { rank, playerId, wins, losses, draws, points, buchholz }: Standing,
  players: PlayerDetails,
): StandingView {
  return { rank, ...entryFor(playerId, players), wins, losses, draws, points, buchholz };
}

/** `matchIdOf` returns null for a match that should not be listed yet. */
export function pairingView(pairing: Pairing, matchIdOf: (legKey: string) => string | null): PairingView {
  const { id, side, round, a, b, status, legs, winner, decision, winnerTo, loserTo } = pairing;
  const matchIds = legs
    .filter(({ report }) => report?.kind !== "void" || report.awarded)
    .flatMap(({ key }) => matchIdOf(key) ?? []);
  const score = bySeat(
    (seat) => legs.filter(({ report }) => report?.kind === "played" && report.winner === seat).length,
  );
  return { id, side, round, a, b, status, matchIds, score, winner, decision, winnerTo, loserTo };
}

export function tournamentView(
  { config, tournament, notes }: StoredTournament,
  players: PlayerDetails,
  matchIdOf: (legKey: string) => string,
): TournamentView {
  const { id, conditions, terms, createdAt, startsAt } = config;
  const listedIdOf = (legKey: string) => (legKey in notes.unmade ? null : matchIdOf(legKey));
  return {
    id,
    ...conditions,
    rounds: tournament.structure.rounds,
    game: terms.game,
    ruleset: terms.ruleset.id,
    options: terms.options,
    status: tournament.status,
    version: notes.version,
    createdAt: iso(createdAt),
    startsAt: startsAt === null ? null : iso(startsAt),
    entrants: tournament.entrants.map((entrant) => entrantView(entrant, players)),
    pairings: tournament.pairings.map((pairing) => pairingView(pairing, listedIdOf)),
    standings: standingsOf(tournament).map((standing) => standingView(standing, players)),
  };
}
