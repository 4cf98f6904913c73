import { Tiltyard, TiltyardError } from "tiltyard/client";
import type { Game } from "tiltyard/rules";
import type { Match } from "../api-types.ts";
import { MonitoredSocket, monitoredFetch } from "./connection.ts";
import { store } from "./local-storage.ts";

export const client: Tiltyard<Game[]> = new Tiltyard<Game[]>({
  url: location.origin,
  store,
  fetch: monitoredFetch,
  WebSocket: MonitoredSocket,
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

/**
 * Keeps a match's `onView` listeners supplied until it is over. What `watch` yields is not used, because it starts with
 * the last view again, whose old `now` would set a clock back.
 */
export function keepWatching(match: Match, signal: AbortSignal): Promise<void> {
  return retryUntilAnswered(async () => {
    for await (const _ of match.watch({ signal }));
  });
}
