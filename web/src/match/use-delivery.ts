import { type Signal, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Match, MatchView } from "../api-types.ts";
import { retryRequests } from "../state/connection.ts";

const OVERDUE_MS = 1500;
/** Doubled after each check, so that a slow request gets through in the end. */
const FIRST_CHECK_MS = 1000;

/** True once the player's move has gone unconfirmed for longer than is normal. */
export const isMoveOverdue: Signal<boolean> = signal(false);

/**
 * While `isSending`, checks that the move arrives. Its request is a long poll, so a lost one looks just like one that
 * is waiting for the opponent.
 */
export function useDelivery(match: Match, { step }: MatchView, isSending: boolean): void {
  useEffect(() => {
    if (!isSending) return;
    let isCurrent = true;
    async function check(waitedMs: number) {
      const now = await match.refresh().catch(() => null);
      if (!isCurrent) return;
      if (now?.step && now.step.number === step?.number && now.step.todo === step.todo) retryRequests("/steps/");
      checking = setTimeout(check, 2 * waitedMs, 2 * waitedMs);
    }
    let checking = setTimeout(check, FIRST_CHECK_MS, FIRST_CHECK_MS);
    const warning = setTimeout(() => {
      isMoveOverdue.value = true;
    }, OVERDUE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(checking);
      clearTimeout(warning);
      isMoveOverdue.value = false;
    };
  }, [isSending, step?.number, step?.todo]);
}
