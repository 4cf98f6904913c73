import type { Entrant, Structure } from "./tournament.ts";

export function repeatedSeed(entrants: Entrant[]): number | null {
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
