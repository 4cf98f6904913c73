import { type Signal, signal } from "@preact/signals";
import { Tiltyard, TiltyardError } from "tiltyard/client";
import { store } from "./store.ts";

/** False from a request that got no answer until one that does. The client retries by itself meanwhile. */
export const connected: Signal<boolean> = signal(true);

addEventListener("offline", () => {
  connected.value = false;
});
addEventListener("online", () => {
  connected.value = true;
});

export const client: Tiltyard = new Tiltyard({
  url: location.origin,
  store,
  async fetch(url, init) {
    try {
      const response = await fetch(url, init);
      connected.value = true;
      return response;
    } catch (error) {
      if (!init?.signal?.aborted) connected.value = false;
      throw error;
    }
  },
});

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof TiltyardError && codes.includes(error.code);
}

/** The client gives up on a server after two minutes. A screen that is still open goes on trying. */
export async function follow<T>(changes: () => AsyncIterable<T>, show: (change: T) => void): Promise<void> {
  for (;;) {
    try {
      for await (const change of changes()) show(change);
      return;
    } catch (error) {
      if (!hasCode(error, "unreachable")) throw error;
    }
  }
}
