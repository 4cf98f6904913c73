import type { Effect, Entrant, Pairing, Tournament } from "./tournament.ts";

/**
 * One command's working copy. Its arrays are copied but their items are shared, so replace an item instead of editing
 * it.
 */
export interface WorkingCopy extends Tournament {
  effects: Effect[];
  /** The players whose status is not `in`. */
  inactive: Set<string>;
}

/** Runs `work` on a copy of the tournament, and returns the copy with its effects. */
export function withWorkingCopy(
  tournament: Tournament,
  work: (copy: WorkingCopy) => void,
): { tournament: Tournament; effects: Effect[] } {
  const copy: WorkingCopy = {
    ...tournament,
    entrants: [...tournament.entrants],
    pairings: [...tournament.pairings],
    effects: [],
    inactive: new Set(tournament.entrants.filter(({ status }) => status !== "in").map(({ playerId }) => playerId)),
  };
  work(copy);
  const { effects, inactive: _, ...updated } = copy;
  return { tournament: updated, effects };
}

export function pairingAt({ pairings }: Tournament, index: number): Pairing {
  const pairing = pairings[index];
  if (!pairing) throw new Error(`No pairing at index ${index}`);
  return pairing;
}

export function entrantOf({ entrants }: Tournament, playerId: string | null): Entrant | undefined {
  return entrants.find((entrant) => entrant.playerId === playerId);
}

export function updatePairing(copy: WorkingCopy, index: number, change: Partial<Pairing>): Pairing {
  const pairing = { ...pairingAt(copy, index), ...change };
  copy.pairings[index] = pairing;
  return pairing;
}

export function setEntrantStatus(copy: WorkingCopy, playerId: string, status: Entrant["status"]): void {
  copy.entrants = copy.entrants.map((entrant) =>
    entrant.playerId === playerId && entrant.status !== status ? { ...entrant, status } : entrant,
  );
  if (status === "in") copy.inactive.delete(playerId);
  else copy.inactive.add(playerId);
}
