import { effect, type Signal, signal } from "@preact/signals";
import type { Feed, FeedEvent } from "tiltyard/client";
import { client } from "./client.ts";
import { reconnections } from "./connection.ts";
import { playerId, refreshSession } from "./session.ts";

/** Rises whenever the player's matches may have changed, once `me` has been loaded again. */
export const feedVersion: Signal<number> = signal(0);
/** By match, those that the feed has reported since the page was loaded. */
export const ratingChanges: Signal<Record<string, FeedEvent["rating"]>> = signal({});

let reloading = false;
let reloadAgain = false;

/** Events come in bursts, such as a result and its rating. A burst causes at most two requests. */
export async function reloadPlayer(): Promise<void> {
  reloadAgain = true;
  if (reloading) return;
  reloading = true;
  while (reloadAgain) {
    reloadAgain = false;
    await refreshSession().catch(() => undefined);
    feedVersion.value++;
  }
  reloading = false;
}

async function follow(feed: Feed, signal: AbortSignal): Promise<void> {
  try {
    await feed.live();
    void reloadPlayer();
    for await (const { matchId, rating } of feed) {
      if (matchId && rating) ratingChanges.value = { ...ratingChanges.value, [matchId]: rating };
      void reloadPlayer();
    }
  } catch {
    // The feed outlasts outages, so the server has refused the player. Loading `me` finds out why.
    if (!signal.aborted) void reloadPlayer();
  }
}

/** Keeps `me` up to date for as long as the page is open. */
export function followFeed(): void {
  let last: { player: string; feed: Feed } | undefined;
  effect(() => {
    const [player, reconnected] = [playerId.value, reconnections.value > 0];
    // Another tab may have signed in while this one was suspended.
    if (reconnected) void reloadPlayer();
    if (!player) return;
    const stop = new AbortController();
    const after = last?.player === player ? last.feed.cursor : undefined;
    // Nobody is looking at a hidden tab, so its events must still be pushed to the player's devices.
    last = { player, feed: client.events({ after, signal: stop.signal, acknowledge: () => !document.hidden }) };
    void follow(last.feed, stop.signal);
    return () => stop.abort();
  });
}
