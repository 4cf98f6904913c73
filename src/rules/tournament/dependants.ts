// The pairings that follow from a result, and must be undone if it changes.
import { dropReset } from "./elimination.ts";
import { stopLeg } from "./legs.ts";
import type { Pairing, Tournament } from "./tournament.ts";
import { pairingAt, updatePairing, type WorkingCopy } from "./working-copy.ts";

/** The indices of the pairings that depend on this one's result, in order. */
export function dependantsOf(tournament: Tournament, index: number, { winnerOnly = false } = {}): number[] {
  const { structure, pairings } = tournament;
  const source = pairingAt(tournament, index);
  if (source.status !== "finished" || structure.format === "round-robin") return [];
  if (structure.format === "swiss") return indicesOf(pairings, ({ round }) => round > source.round);
  if (source.side === "group") return indicesOf(pairings, ({ side }) => side !== "group");

  const reached = new Set([source.winnerTo, winnerOnly ? null : source.loserTo]);
  const dependants: number[] = [];
  for (const [each, { id, status, winnerTo, loserTo }] of pairings.entries()) {
    if (!reached.has(id)) continue;
    dependants.push(each);
    if (status === "finished") reached.add(winnerTo).add(loserTo);
  }
  return dependants;
}

export function indicesOf(pairings: Pairing[], test: (pairing: Pairing) => boolean): number[] {
  return pairings.flatMap((pairing, index) => (test(pairing) ? [index] : []));
}

/** The first of these pairings that has been played, forfeited or ruled on, and so cannot be undone. */
export function firstWithResult(tournament: Tournament, indices: number[]): Pairing | undefined {
  return indices
    .map((index) => pairingAt(tournament, index))
    .find(({ decision, legs }) => decision === "ruling" || legs.some(({ report }) => report && report.kind !== "void"));
}

/**
 * Resets these pairings. A Swiss round, or a whole bracket of playoffs, is removed so that it is drawn again. Otherwise
 * the seats are left as they are, since the next `advance` fills them again.
 */
export function undoDependants(copy: WorkingCopy, dependants: number[]): void {
  const [first] = dependants;
  if (first === undefined) return;
  for (const index of dependants) {
    stopLeg(copy, index, null, { undone: true });
    if (pairingAt(copy, index).status === "waiting") continue;
    updatePairing(copy, index, { status: "waiting", legs: [], winner: null, decision: null });
  }
  if (copy.structure.format === "swiss" || copy.pairings[first - 1]?.side === "group") copy.pairings.length = first;
  else dropReset(copy);
}
