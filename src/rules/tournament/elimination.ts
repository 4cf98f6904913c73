import { type Draft, pairingAt, updatePairing } from "./draft.ts";
import { startOrSettle } from "./legs.ts";
import { loserOf, newPairing } from "./pairing.ts";
import type { Pairing, SeatSource } from "./tournament.ts";

/** Each pairing is listed after those that feed it, so one pass resolves any chain of byes and walkovers. */
export function advanceBracket(draft: Draft): void {
  for (let index = 0; index < draft.pairings.length; index++) {
    const { status, from } = pairingAt(draft, index);
    if (status === "finished") continue;
    if (status === "playing" || !from) {
      startOrSettle(draft, index);
      continue;
    }

    const pairing = pairingAt(draft, index);
    const a = playerFromSource(draft, from.a, pairing);
    const b = playerFromSource(draft, from.b, pairing);
    if (a !== pairing.a || b !== pairing.b) updatePairing(draft, index, { a, b });
    if (!isKnown(draft, from.a) || !isKnown(draft, from.b)) continue;

    const bye = (a !== null || isByeSeat(draft, from.a)) && (b !== null || isByeSeat(draft, from.b));
    startOrSettle(draft, index, bye ? "bye" : "walkover");
  }
  if (needsReset(draft)) addReset(draft);
}

function isKnown(draft: Draft, { index }: SeatSource): boolean {
  return pairingAt(draft, index).status === "finished";
}

/** The player that a source sends to a seat. An inactive player keeps a seat they already have, but gets no new one. */
function playerFromSource(draft: Draft, { index, takes }: SeatSource, { a, b }: Pairing): string | null {
  const source = pairingAt(draft, index);
  const player = takes === "winner" ? source.winner : loserOf(source);
  if (player === null || player === a || player === b) return player;
  return draft.inactive.has(player) ? null : player;
}

/** Whether the seat is empty because there were too few entrants, and not because somebody left. */
function isByeSeat(draft: Draft, { index, takes }: SeatSource): boolean {
  const { decision, a } = pairingAt(draft, index);
  return decision === "bye" && (takes === "loser" || a === null);
}

/** The final is replayed if seat a loses it, since seat a won the upper bracket and has not lost before. */
function needsReset(draft: Draft): boolean {
  const { side, round, a, b, winner } = pairingAt(draft, draft.pairings.length - 1);
  return side === "final" && round === 1 && a !== null && b !== null && winner === b && !draft.inactive.has(a);
}

function addReset(draft: Draft): void {
  const index = draft.pairings.length - 1;
  const { a, b } = pairingAt(draft, index);
  const reset = newPairing("final", 2, 0, { a, b });
  updatePairing(draft, index, { winnerTo: reset.id, loserTo: reset.id });
  draft.pairings.push(reset);
  startOrSettle(draft, index + 1);
}

/** Removes the replay of the final. It is added again if the final's new result needs it. */
export function dropReset(draft: Draft): void {
  const { side, round } = pairingAt(draft, draft.pairings.length - 1);
  if (side !== "final" || round !== 2) return;
  draft.pairings.pop();
  updatePairing(draft, draft.pairings.length - 1, { winnerTo: null, loserTo: null });
}
