import { type CommandResult, type Entrant, MAX_ENTRANTS, type Structure, type Tournament } from "./tournament.ts";

export function enter(tournament: Tournament, entries: Omit<Entrant, "status">[]): CommandResult {
  const { status, structure } = tournament;
  if (status !== "registering") {
    return { code: "wrong_status", detail: `Entry has closed: the tournament is ${status}. Enter another one.` };
  }

  const field = new Map(tournament.entrants.map((entrant) => [entrant.playerId, entrant]));
  for (const { playerId, seed, rating } of entries) {
    const known = field.get(playerId);
    if (known?.seed !== seed || known.rating !== rating) field.set(playerId, { playerId, seed, rating, status: "in" });
  }
  const entrants = [...field.values()];

  const max = MAX_ENTRANTS[structure.format];
  if (entrants.length > max) {
    return {
      code: "tournament_full",
      detail: `A ${structure.format} tournament takes ${max} entrants, and this would make ${entrants.length}. Remove some, or split the field.`,
    };
  }

  const seed = repeatedSeed(entrants);
  if (seed !== null) {
    const message = `Two entrants would have seed ${seed}. Give one of them another seed, or none.`;
    return { code: "invalid_request", detail: message, errors: [{ path: "seed", message }] };
  }

  const changed = entrants.some((entrant, index) => entrant !== tournament.entrants[index]);
  return { tournament: changed ? { ...tournament, entrants } : tournament, effects: [] };
}

function repeatedSeed(entrants: Entrant[]): number | null {
  const taken = new Set<number>();
  for (const { seed } of entrants) {
    if (seed === null) continue;
    if (taken.has(seed)) return seed;
    taken.add(seed);
  }
  return null;
}

/** Best first. Sorting is stable, so ties stay in order of entry. */
export function inSeedOrder(entrants: Entrant[], seeding: Structure["seeding"]): Entrant[] {
  return entrants.toSorted((one, another) => {
    if (one.seed !== null && another.seed !== null) return one.seed - another.seed;
    if (one.seed !== null) return -1;
    if (another.seed !== null) return 1;
    return seeding === "rating" ? another.rating - one.rating : 0;
  });
}
