import { startOrSettle } from "./legs.ts";
import { newPairing, playersOf } from "./pairing.ts";
import type { Pairing } from "./tournament.ts";
import { pairingAt, type WorkingCopy } from "./working-copy.ts";

/**
 * The circle method: the top seed stays in place while the rest rotate. In an odd field, one player sits out each
 * round.
 */
export function buildRoundRobin(players: string[]): Pairing[] {
  const circle: (string | null)[] = players.length % 2 === 0 ? [...players] : [...players, null];
  const pairings: Pairing[] = [];
  for (let round = 1; round < circle.length; round++) {
    const meetings = circle
      .slice(0, circle.length / 2)
      .map((a, place) => ({ a, b: circle.at(-1 - place) ?? null }))
      .filter(({ a, b }) => a !== null && b !== null);
    pairings.push(...meetings.map((seats, place) => newPairing("main", round, place, seats)));
    circle.splice(1, 0, ...circle.splice(-1));
  }
  return pairings;
}

/** Nobody waits for a whole round. A pairing starts once neither player has an earlier one to finish. */
export function advanceRoundRobin(copy: WorkingCopy): void {
  const busy = new Set<string>();
  for (const [index, pairing] of copy.pairings.entries()) {
    if (pairing.status === "finished") continue;
    const players = playersOf(pairing);
    if (!players.some((player) => busy.has(player))) startOrSettle(copy, index);
    if (pairingAt(copy, index).status !== "finished") for (const player of players) busy.add(player);
  }
}
