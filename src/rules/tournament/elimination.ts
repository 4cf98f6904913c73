import { startOrSettle } from "./legs.ts";
import { loserOf, newPairing } from "./pairing.ts";
import type { Pairing, SeatSource, Tournament } from "./tournament.ts";
import { pairingAt, updatePairing, type WorkingCopy } from "./working-copy.ts";

/** Each pairing is listed after those that feed it, so one pass resolves any chain of byes and walkovers. */
export function advanceBracket(copy: WorkingCopy, first = 0): void {
  for (let index = first; index < copy.pairings.length; index++) {
    const { status, from } = pairingAt(copy, index);
    if (status === "finished") continue;
    if (status === "playing" || !from) {
      startOrSettle(copy, index);
      continue;
    }

    const pairing = pairingAt(copy, index);
    const a = playerFromSource(copy, from.a, pairing);
    const b = playerFromSource(copy, from.b, pairing);
    if (a !== pairing.a || b !== pairing.b) updatePairing(copy, index, { a, b });
    if (!isKnown(copy, from.a) || !isKnown(copy, from.b)) continue;

    const bye = (a !== null || isByeSeat(copy, from.a)) && (b !== null || isByeSeat(copy, from.b));
    startOrSettle(copy, index, bye ? "bye" : "walkover");
  }
  if (needsReset(copy)) addReset(copy);
}

function isKnown(copy: WorkingCopy, { index }: SeatSource): boolean {
  return pairingAt(copy, index).status === "finished";
}

/** The winner or loser that a source names, whatever their status. */
export function playerDue(tournament: Tournament, { index, takes }: SeatSource): string | null {
  const source = pairingAt(tournament, index);
  return takes === "winner" ? source.winner : loserOf(source);
}

/** The player that a source sends to a seat. An inactive player keeps a seat they already have, but gets no new one. */
function playerFromSource(copy: WorkingCopy, source: SeatSource, { a, b }: Pairing): string | null {
  const player = playerDue(copy, source);
  if (player === null || player === a || player === b) return player;
  return copy.inactive.has(player) ? null : player;
}

/** Whether the seat is empty because there were too few entrants, and not because somebody left. */
function isByeSeat(copy: WorkingCopy, { index, takes }: SeatSource): boolean {
  const { decision, a } = pairingAt(copy, index);
  return decision === "bye" && (takes === "loser" || a === null);
}

/** The final is replayed if seat a loses it, since seat a won the upper bracket and has not lost before. */
function needsReset(copy: WorkingCopy): boolean {
  const { side, round, a, b, winner } = pairingAt(copy, copy.pairings.length - 1);
  return side === "final" && round === 1 && a !== null && b !== null && winner === b && !copy.inactive.has(a);
}

function addReset(copy: WorkingCopy): void {
  const index = copy.pairings.length - 1;
  const { a, b } = pairingAt(copy, index);
  const reset = newPairing("final", 2, 0, { a, b });
  updatePairing(copy, index, { winnerTo: reset.id, loserTo: reset.id });
  copy.pairings.push(reset);
  startOrSettle(copy, index + 1);
}

/** Removes the replay of the final. It is added again if the final's new result needs it. */
export function dropReset(copy: WorkingCopy): void {
  const { side, round } = pairingAt(copy, copy.pairings.length - 1);
  if (side !== "final" || round !== 2) return;
  copy.pairings.pop();
  updatePairing(copy, copy.pairings.length - 1, { winnerTo: null, loserTo: null });
}
