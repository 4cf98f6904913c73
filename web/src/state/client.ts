import { type Signal, signal } from "@preact/signals";
import { Tiltyard, TiltyardError } from "tiltyard/client";
import type { Game } from "tiltyard/rules";
import { store } from "./local-storage.ts";

/** False after a request gets no answer, until another gets one. Meanwhile the client retries by itself. */
export const connected: Signal<boolean> = signal(true);

addEventListener("offline", () => {
  connected.value = false;
});
addEventListener("online", () => {
  connected.value = true;
});

export const client: Tiltyard<Game[]> = new Tiltyard<Game[]>({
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

/** Retries `work` for as long as the server is unreachable or busy. The client alone gives up after two minutes. */
export async function retryUntilAnswered(work: () => Promise<unknown>): Promise<void> {
  for (;;) {
    try {
      await work();
      return;
    } catch (error) {
      if (!hasCode(error, "unreachable", "unavailable", "rate_limited", "quota_exceeded")) throw error;
      const seconds = (error as TiltyardError).problem?.retryAfter ?? 0;
      await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    }
  }
}

export function follow<T>(changes: () => AsyncIterable<T>, show: (change: T) => void): Promise<void> {
  return retryUntilAnswered(async () => {
    for await (const change of changes()) show(change);
  });
}
