import type { BySeat } from "../game/seats.ts";
import { startOrSettle } from "./legs.ts";
import { newPairing, playersOf } from "./pairing.ts";
import type { Pairing, Structure } from "./tournament.ts";
import { pairingAt, type WorkingCopy } from "./working-copy.ts";

export function buildRoundRobin(players: string[], { rulesVersion }: Structure): Pairing[] {
  return roundRobinRounds(players, { balanced: rulesVersion > 1 }).flatMap((meetings, round) =>
    meetings.map((seats, place) => newPairing("main", round + 1, place, seats)),
  );
}

/**
 * The circle method: one place stays fixed while the rest rotate. In an odd field, one player sits out each round.
 *
 * Each rotating player passes both sides of every table but the first, so only that table can unbalance their seats.
 * With `balanced` it swaps sides each round, and in an odd field it is the table that sits out. The other tables face
 * alternate ways, so that a player's seats alternate too.
 */
export function roundRobinRounds(players: string[], { balanced }: { balanced: boolean }): BySeat<string>[][] {
  const circle: (string | null)[] = [...players];
  if (players.length % 2 === 1) circle.splice(balanced ? 0 : players.length, 0, null);
  const rounds: BySeat<string>[][] = [];
  while (rounds.length < circle.length - 1) {
    const meetings = circle.slice(0, circle.length / 2).flatMap((top, table) => {
      const bottom = circle.at(-1 - table);
      if (!top || !bottom) return [];
      const swaps = balanced && (table === 0 ? rounds.length : table) % 2 === 1;
      return swaps ? { a: bottom, b: top } : { a: top, b: bottom };
    });
    rounds.push(meetings);
    circle.splice(1, 0, ...circle.splice(-1));
  }
  return rounds;
}

/** Nobody waits for a whole round. A pairing starts once neither player is playing, or has an earlier one to play. */
export function advanceRoundRobin(copy: WorkingCopy): void {
  // Reinstating a player can reopen a pairing that comes before one in play.
  const busy = new Set(copy.pairings.filter(({ status }) => status === "playing").flatMap(playersOf));
  for (const [index, pairing] of copy.pairings.entries()) {
    if (pairing.status === "finished") continue;
    const players = playersOf(pairing);
    if (pairing.status === "playing" || !players.some((player) => busy.has(player))) startOrSettle(copy, index);
    if (pairingAt(copy, index).status !== "finished") for (const player of players) busy.add(player);
  }
}
