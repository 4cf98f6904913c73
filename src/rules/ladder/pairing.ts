import { type Region, roundTripMs } from "../regions.ts";
import { gearFits } from "./brackets.ts";

/** A connected player with a ticket. All the players given to `pairUp` are in one bracket. */
export interface QueuedPlayer {
  playerId: string;
  gearScore: number;
  rating: number;
  region: Region;
  /** Players who cannot be rated are paired only with each other. */
  rated: boolean;
  lastOpponent: string | null;
  /** The players whom this one has blocked. */
  blocks?: string[];
  createdAt: number;
  /** The child lobby that forwarded the ticket. Two tickets from the same child are left for that child to pair. */
  via?: string;
}

/** After this wait, any two players who can meet are paired. */
export const LONGEST_WAIT_MS = 3000;
const NEAR_RATING = 100;
const MS_PER_RATING_POINT = 5;
const MS_PER_ROUND_TRIP_MS = 12;

export function canMeet(x: QueuedPlayer, y: QueuedPlayer): boolean {
  return (
    x.playerId !== y.playerId &&
    !(x.via && x.via === y.via) &&
    x.rated === y.rated &&
    gearFits(x.gearScore, y.gearScore) &&
    !x.blocks?.includes(y.playerId) &&
    !y.blocks?.includes(x.playerId)
  );
}

const haveJustMet = (x: QueuedPlayer, y: QueuedPlayer) =>
  x.lastOpponent === y.playerId || y.lastOpponent === x.playerId;

/** How long these two should wait for a better opponent before they are paired. */
function waitForBetterMs(x: QueuedPlayer, y: QueuedPlayer): number {
  const gap = Math.abs(x.rating - y.rating);
  return (gap - NEAR_RATING) * MS_PER_RATING_POINT + roundTripMs(x.region, y.region) * MS_PER_ROUND_TRIP_MS;
}

/** Pairs the players who should meet now. `retryAt` is when to try again if nobody else joins. */
export function pairUp<T extends QueuedPlayer>(queue: T[], now: number): { pairs: [T, T][]; retryAt: number } {
  const free = new Set(queue.toSorted((x, y) => x.createdAt - y.createdAt));
  const pairs: [T, T][] = [];
  let retryAt = Number.POSITIVE_INFINITY;
  const hasOthers = (x: T) => [...free].some((y) => canMeet(x, y) && !haveJustMet(x, y));
  for (const x of free) {
    let best: { y: T; waitMs: number } | undefined;
    for (const y of free) {
      if (!canMeet(x, y)) continue;
      const rematch = haveJustMet(x, y);
      if (rematch && (hasOthers(x) || hasOthers(y))) continue;
      const waitMs = rematch ? LONGEST_WAIT_MS : waitForBetterMs(x, y);
      const readyAt = Math.min(x.createdAt, y.createdAt) + Math.min(LONGEST_WAIT_MS, waitMs);
      if (readyAt > now) retryAt = Math.min(retryAt, readyAt);
      else if (!best || waitMs < best.waitMs) best = { y, waitMs };
    }
    if (!best) continue;
    pairs.push([x, best.y]);
    free.delete(x);
    free.delete(best.y);
  }
  if (pairs.length === 0) return { pairs, retryAt };
  // A rematch may have been held back for an opponent who is now paired, so try the rest again.
  const rest = pairUp([...free], now);
  return { pairs: [...pairs, ...rest.pairs], retryAt: rest.retryAt };
}
