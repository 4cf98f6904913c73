import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Match, MatchView } from "../api-types.ts";
import type { Play } from "../games/contract.ts";
import { follow, hasCode, retryUntilAnswered } from "../state/client.ts";
import { feedVersion } from "../state/feed.ts";
import { ignoreTapsBriefly } from "../state/tap-guard.ts";

export interface MatchState {
  view: MatchView;
  /** The move that this tab sent for the current step. */
  chosen: string | null;
  error: unknown;
  play: Play;
}

/** Follows one match while the component is mounted. */
export function useMatch(match: Match): MatchState {
  const [view, setView] = useState(match.view);
  const [sent, setSent] = useState<{ step?: number; move: string } | null>(null);
  const [error, setError] = useState<unknown>(null);
  const unmounted = useMemo(() => new AbortController(), []);
  const { signal } = unmounted;
  const fail = (failure: unknown) => signal.aborted || setError(failure);

  useEffect(() => {
    // A long poll can hang for half a minute after a change of network, while the player's clock runs.
    const catchUp = () => document.hidden || match.refresh().then(setView, fail);
    addEventListener("online", catchUp, { signal });
    document.addEventListener("visibilitychange", catchUp, { signal });
    const stop = match.onView(setView);
    follow(() => match.watch({ signal }), setView).catch(fail);
    return () => {
      stop();
      unmounted.abort();
    };
  }, []);

  const chosen = sent && sent.step === view.step?.number ? sent.move : null;

  // `play` reveals its own move. This reveals a move that was committed before a reload.
  const mustReveal = view.step?.todo === "reveal" && chosen === null;
  useEffect(() => {
    if (mustReveal) retryUntilAnswered(() => match.turn({ signal })).catch(fail);
  }, [mustReveal]);

  // `watch` ends with the match. A rematch offer then arrives in the feed, as an invitation.
  useEffect(() => {
    if (match.over && view.you && !view.rematchId) match.refresh().catch(() => undefined);
  }, [feedVersion.value]);

  // The player may still be tapping when a live step ends and other buttons appear.
  useLayoutEffect(() => (view.step?.live ? ignoreTapsBriefly : undefined), [view.step?.number]);

  async function play(move: string) {
    const { step } = match.view;
    // If the step on screen has closed, the client would play this move in the next one.
    if (!step?.todo || step.number !== view.step?.number) return null;
    setError(null);
    if (!step.live) {
      ignoreTapsBriefly();
      setSent({ step: step.number, move });
    }
    try {
      await match.play(move, { signal });
    } catch (failure) {
      if (step.live && hasCode(failure, "illegal_move", "rate_limited", "unreachable"))
        return (failure as Error).message;
      setSent(null);
      fail(failure);
    }
    return null;
  }

  return { view, chosen, error, play };
}
