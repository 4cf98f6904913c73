import { computed, effect, type Signal, signal } from "@preact/signals";
import { client } from "./client.ts";
import { me, refreshSession } from "./session.ts";

/** Rises whenever the player's matches or ratings may have changed, once `me` has been loaded again. */
export const feedVersion: Signal<number> = signal(0);

const playerId = computed(() => me.value?.id);

let reloading = false;
let reloadAgain = false;

/** Events come in bursts, such as a result and its rating. A burst causes at most two requests. */
async function reload(): Promise<void> {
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

async function follow(signal: AbortSignal): Promise<void> {
  // Nobody is looking at a hidden tab, so its events must still be pushed to the player's devices.
  const feed = client.events({ signal, acknowledge: () => !document.hidden });
  try {
    await feed.live();
    void reload();
    for await (const _ of feed) void reload();
  } catch {
    // The feed outlasts outages, so the server has refused the player. Loading `me` finds out why.
    if (!signal.aborted) void reload();
  }
}

/** Keeps `me` up to date for as long as the page is open. */
export function followFeed(): void {
  effect(() => {
    if (!playerId.value) return;
    const stop = new AbortController();
    void follow(stop.signal);
    return () => stop.abort();
  });
}
