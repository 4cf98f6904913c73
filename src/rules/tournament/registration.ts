// Who is in the field: entries, the waiting list, check-in, and changes to the structure.
import { notEntered, unchanged, wrongStatus } from "./results.ts";
import { repeatedSeed } from "./seeding.ts";
import {
  type CommandResult,
  type Entrant,
  type Entry,
  MAX_ENTRANTS,
  MAX_WAITING,
  type Structure,
  type Tournament,
  type TournamentRefusal,
} from "./tournament.ts";
import { entrantOf } from "./working-copy.ts";

export function enter(tournament: Tournament, entries: Entry[]): CommandResult {
  if (tournament.status !== "registering") return enterLate(tournament, entries);

  const field = new Map(tournament.entrants.map((entrant) => [entrant.playerId, entrant]));
  for (const { playerId, seed, rating } of entries) {
    const known = field.get(playerId);
    if (known?.seed !== seed || known.rating !== rating)
      field.set(playerId, { ...known, playerId, seed, rating, status: "in" });
  }
  const entrants = withWaitingList([...field.values()], tournament.structure);
  const refusal = refusalForSize(entrants.length, tournament.structure);
  if (refusal) return refusal;

  const seed = repeatedSeed(entrants);
  if (seed !== null) {
    const message = `Two entrants would have seed ${seed}. Give one of them another seed, or none.`;
    return { code: "invalid_request", detail: message, errors: [{ path: "seed", message }] };
  }

  const changed = entrants.some((entrant, index) => entrant !== tournament.entrants[index]);
  return unchangedUnless(changed, tournament, { entrants });
}

/** Late entrants are seeded last, have no points, and are paired from the next round. */
function enterLate(tournament: Tournament, entries: Entry[]): CommandResult {
  const { status, structure, pairings } = tournament;
  if (!structure.lateEntry || status === "finished" || status === "cancelled") {
    return { code: "wrong_status", detail: `Entry has closed: the tournament is ${status}. Enter another one.` };
  }
  if (entries.some(({ playerId }) => entrantOf(tournament, playerId)))
    return wrongStatus(tournament, "An entry cannot be changed after the start.");
  if (pairings.at(-1)?.round === structure.rounds)
    return { code: "wrong_status", detail: "Entry has closed: the last round has been paired." };

  const entrants = [...tournament.entrants];
  for (const entry of entries) entrants.push({ ...entry, seed: entrants.length + 1, status: "in" });
  const playing = entrants.filter((entrant) => entrant.status === "in").length;
  if (structure.maxEntrants !== null && playing > structure.maxEntrants) {
    const detail = `The tournament takes ${structure.maxEntrants} players, and has no waiting list after the start.`;
    return { code: "tournament_full", detail };
  }
  const refusal = refusalForSize(entrants.length, { ...structure, maxEntrants: null });
  return refusal ?? unchangedUnless(entries.length > 0, tournament, { entrants });
}

/** Takes a player off the list before the start. The first on the waiting list gets their place. */
export function leave(tournament: Tournament, playerId: string): CommandResult {
  const others = tournament.entrants.filter((entrant) => entrant.playerId !== playerId);
  const entrants = withWaitingList(others, tournament.structure);
  return unchangedUnless(entrants.length < tournament.entrants.length, tournament, { entrants });
}

export function checkIn(tournament: Tournament, playerId: string, checkedIn: boolean): CommandResult {
  if (!tournament.structure.checkIn)
    return { code: "wrong_status", detail: "This tournament has no check-in: every entrant plays." };
  const entrant = entrantOf(tournament, playerId);
  if (entrant && (entrant.checkedIn ?? false) === checkedIn) return unchanged(tournament);
  if (tournament.status !== "registering") return wrongStatus(tournament, "Check-in has closed.");
  if (!entrant) return notEntered(playerId);
  const entrants = tournament.entrants.map((each) => (each === entrant ? { ...entrant, checkedIn } : each));
  return { tournament: { ...tournament, entrants }, effects: [] };
}

/** After the start, only `lateEntry` may change. */
export function restructure(tournament: Tournament, structure: Structure): CommandResult {
  const changed = (Object.keys(structure) as (keyof Structure)[]).filter(
    (field) => structure[field] !== tournament.structure[field],
  );
  if (tournament.status === "registering") {
    const entrants = withWaitingList(tournament.entrants, structure);
    const refusal = refusalForSize(entrants.length, structure);
    return refusal ?? unchangedUnless(changed.length > 0, tournament, { structure, entrants });
  }
  if (changed.some((field) => field !== "lateEntry")) return wrongStatus(tournament, "Its format is fixed.");
  return unchangedUnless(changed.length > 0, tournament, { structure });
}

/** Places go to the earliest entries, and the rest wait. */
export function withWaitingList(entrants: Entrant[], { maxEntrants }: Structure): Entrant[] {
  return entrants.map((entrant, place) => {
    const status = place < (maxEntrants ?? Infinity) ? "in" : "waiting";
    return status === entrant.status ? entrant : { ...entrant, status };
  });
}

function refusalForSize(size: number, { format, maxEntrants }: Structure): TournamentRefusal | null {
  if (size <= (maxEntrants === null ? MAX_ENTRANTS[format] : maxEntrants + MAX_WAITING)) return null;
  const limit =
    maxEntrants === null
      ? `A ${format} tournament takes ${MAX_ENTRANTS[format]} entrants`
      : `The tournament takes ${maxEntrants} entrants and ${MAX_WAITING} on its waiting list`;
  return { code: "tournament_full", detail: `${limit}, and this would make ${size}. Remove some, or split the field.` };
}

function unchangedUnless(changed: boolean, tournament: Tournament, change: Partial<Tournament>): CommandResult {
  return changed ? { tournament: { ...tournament, ...change }, effects: [] } : unchanged(tournament);
}
