import { type Region, roundTripMs } from "../regions.ts";
import { gearFits } from "./brackets.ts";

/** A ticket whose player is there to play. All are in one bracket. */
export interface QueuedPlayer {
  playerId: string;
  gearScore: number;
  rating: number;
  region: Region;
  /** Those who cannot be rated meet only one another. */
  rated: boolean;
  lastOpponent: string | null;
  createdAt: number;
}

/** After this, any two who fit are paired. */
export const LONGEST_WAIT_MS = 3000;
const NEAR_RATING = 100;
const MS_PER_RATING_POINT = 5;
const MS_PER_ROUND_TRIP_MS = 12;

export function canMeet(x: QueuedPlayer, y: QueuedPlayer): boolean {
  return x.playerId !== y.playerId && x.rated === y.rated && gearFits(x.gearScore, y.gearScore);
}

const haveJustMet = (x: QueuedPlayer, y: QueuedPlayer) =>
  x.lastOpponent === y.playerId || y.lastOpponent === x.playerId;

/** How long it is worth waiting for somebody better. */
function waitForBetterMs(x: QueuedPlayer, y: QueuedPlayer): number {
  const gap = Math.abs(x.rating - y.rating);
  return (gap - NEAR_RATING) * MS_PER_RATING_POINT + roundTripMs(x.region, y.region) * MS_PER_ROUND_TRIP_MS;
}

/** Pairs whoever should meet now, and says when to look again if nobody else comes. */
export function pairUp<T extends QueuedPlayer>(queue: T[], now: number): { pairs: [T, T][]; againAt: number } {
  const free = new Set(queue.toSorted((x, y) => x.createdAt - y.createdAt));
  const pairs: [T, T][] = [];
  let againAt = Number.POSITIVE_INFINITY;
  const hasOthers = (x: T) => [...free].some((y) => canMeet(x, y) && !haveJustMet(x, y));
  for (const x of free) {
    let best: { y: T; waitMs: number } | undefined;
    for (const y of free) {
      if (!canMeet(x, y)) continue;
      const rematch = haveJustMet(x, y);
      if (rematch && (hasOthers(x) || hasOthers(y))) continue;
      const waitMs = rematch ? LONGEST_WAIT_MS : waitForBetterMs(x, y);
      const readyAt = Math.min(x.createdAt, y.createdAt) + Math.min(LONGEST_WAIT_MS, waitMs);
      if (readyAt > now) againAt = Math.min(againAt, readyAt);
      else if (!best || waitMs < best.waitMs) best = { y, waitMs };
    }
    if (!best) continue;
    pairs.push([x, best.y]);
    free.delete(x);
    free.delete(best.y);
  }
  if (pairs.length === 0) return { pairs, againAt };
  // A rematch that stood aside for somebody who is now paired may go ahead.
  const rest = pairUp([...free], now);
  return { pairs: [...pairs, ...rest.pairs], againAt: rest.againAt };
}
