import { type Card, placeholderCard } from "../../api/players.ts";
import type {
  EntrantView,
  PairingView,
  StandingView,
  TournamentPreview,
  TournamentSummary,
  TournamentView,
} from "../../api/tournaments.ts";
import { iso } from "../../rules/game/schemas.ts";
import { bySeat } from "../../rules/game/seats.ts";
import { standingsOf } from "../../rules/tournament/standings.ts";
import type { Entrant, Pairing, Standing, Tournament } from "../../rules/tournament/tournament.ts";
import type { EntryDetails } from "./entry-details.ts";
import { checkInOpensAt } from "./options.ts";
import type { StoredTournament, TournamentConfig } from "./storage.ts";

/** The player data to show in a view. `details` is passed only for the organizer. */
export interface PlayerDetails {
  cards: Map<string, Card>;
  details?: Map<string, EntryDetails>;
}

export type EntrantPlace = Omit<EntrantView, "player" | "ref">;

function entryFor(playerId: string, { cards, details }: PlayerDetails): { player: Card; ref?: string } {
  const ref = details?.get(playerId)?.ref;
  return { player: cards.get(playerId) ?? placeholderCard(playerId), ...(ref && { ref }) };
}

/** The fields of an entrant's view that anyone may see, apart from their card. */
export function placeOf({ seed, status, checkedIn = false }: Entrant, { structure }: Tournament): EntrantPlace {
  return { seed, status, ...(structure.checkIn && { checkedIn }) };
}

function entrantViews(tournament: Tournament, players: PlayerDetails): EntrantView[] {
  return tournament.entrants.map((entrant) => ({
    ...entryFor(entrant.playerId, players),
    ...placeOf(entrant, tournament),
  }));
}

function timesOf(config: TournamentConfig): Pick<TournamentView, "createdAt" | "startsAt" | "checkInOpensAt"> {
  const isoOrNull = (time: number | null) => (time === null ? null : iso(time));
  return {
    createdAt: iso(config.createdAt),
    startsAt: isoOrNull(config.startsAt),
    checkInOpensAt: isoOrNull(checkInOpensAt(config)),
  };
}

export function standingView(
  { rank, playerId, wins, losses, draws, points, buchholz, group }: Standing,
  players: PlayerDetails,
): StandingView {
  return { rank, ...entryFor(playerId, players), wins, losses, draws, points, buchholz, ...(group && { group }) };
}

/** `matchIdOf` returns null for a match that should not be listed yet. */
export function pairingView(pairing: Pairing, matchIdOf: (legKey: string) => string | null): PairingView {
  const { id, side, round, group, a, b, status, legs, winner, decision, winnerTo, loserTo } = pairing;
  const matchIds = legs
    .filter(({ report }) => report?.kind !== "void" || report.awarded)
    .flatMap(({ key }) => matchIdOf(key) ?? []);
  const score = bySeat(
    (seat) => legs.filter(({ report }) => report?.kind === "played" && report.winner === seat).length,
  );
  return {
    id,
    side,
    round,
    ...(group && { group }),
    a,
    b,
    status,
    matchIds,
    score,
    winner,
    decision,
    winnerTo,
    loserTo,
  };
}

export function tournamentView(
  { config, tournament, notes }: StoredTournament,
  players: PlayerDetails,
  matchIdOf: (legKey: string) => string,
): TournamentView {
  const { id, conditions, terms } = config;
  const listedIdOf = (legKey: string) => (legKey in notes.unmade ? null : matchIdOf(legKey));
  return {
    id,
    ...conditions,
    rounds: tournament.structure.rounds,
    rulesVersion: tournament.structure.rulesVersion,
    game: terms.game,
    ruleset: terms.ruleset.id,
    options: terms.options,
    status: tournament.status,
    version: notes.version,
    ...timesOf(config),
    entrants: entrantViews(tournament, players),
    pairings: tournament.pairings.map((pairing) => pairingView(pairing, listedIdOf)),
    standings: standingsOf(tournament).map((standing) => standingView(standing, players)),
  };
}

export function previewView(preview: Tournament, players: PlayerDetails): TournamentPreview {
  return {
    rounds: preview.structure.rounds,
    entrants: entrantViews(preview, players),
    pairings: preview.pairings.map((pairing) => pairingView(pairing, () => null)),
  };
}

export function summaryView({ config, tournament: { status, entrants } }: StoredTournament): TournamentSummary {
  const { name, format, listed, description, entry, maxEntrants } = config.conditions;
  return {
    ...{ id: config.id, name, format, status, listed, description, entry, maxEntrants },
    game: config.terms.game,
    ruleset: config.terms.ruleset.id,
    ...timesOf(config),
    entrantCount: entrants.filter((entrant) => entrant.status !== "waiting").length,
  };
}
