import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Match, MatchView } from "../api-types.ts";
import { errorText } from "../components/error-text.ts";
import type { Play } from "../games/contract.ts";
import { hasCode, keepWatching, retryUntilAnswered } from "../state/client.ts";
import { reconnections, wantsHeartbeat } from "../state/connection.ts";
import { reloadPlayer } from "../state/feed.ts";
import { ignoreSecondTap, ignoreTapsBriefly } from "../state/tap-guard.ts";
import { showMatch, shownMatch } from "../state/unfinished.ts";
import { isLongMatch } from "./clocks.ts";
import { countdown } from "./countdown.ts";
import { hasLeft } from "./seats.ts";
import { useDelivery } from "./use-delivery.ts";

export interface MatchState {
  view: MatchView;
  /** The move that this tab sent for the current step. */
  chosen: string | null;
  /** True until the server has the player's move. Their clock is still running. */
  isSending: boolean;
  error: unknown;
  play: Play;
}

/** Follows one match while the component is mounted. */
export function useMatch(match: Match): MatchState {
  const [view, setView] = useState<MatchView>(match.view);
  const [sent, setSent] = useState<{ step?: number; move: string } | null>(null);
  const [error, setError] = useState<unknown>(null);
  const playedStep = useRef<number>();
  const unmounted = useMemo(() => new AbortController(), []);
  const { signal } = unmounted;
  const fail = (failure: unknown) => signal.aborted || setError(failure);

  useLayoutEffect(() => {
    const stop = match.onView(setView);
    return () => {
      stop();
      unmounted.abort();
      shownMatch.value = null;
      // The feed leaves out the player's own challenges and moves.
      if (match.view.you) void reloadPlayer();
    };
  }, []);
  useLayoutEffect(() => showMatch(view), [view]);

  const firstConnection = useMemo(() => reconnections.peek(), []);
  useEffect(() => {
    const stop = new AbortController();
    if (reconnections.value > firstConnection) match.refresh().then(setView, () => undefined);
    keepWatching(match, stop.signal).catch((failure) => stop.signal.aborted || fail(failure));
    return () => stop.abort();
  }, [reconnections.value]);

  const isUrgent = view.you !== null && view.step !== null && !hasLeft(view) && !isLongMatch(view.options);
  useEffect(() => {
    wantsHeartbeat.value = isUrgent;
    return () => {
      wantsHeartbeat.value = false;
    };
  }, [isUrgent]);

  const chosen = sent && sent.step === view.step?.number ? sent.move : null;
  const todo = view.step?.todo;
  const isSending = todo === "reveal" ? countdown.value === 0 : Boolean(todo) && chosen !== null;
  useDelivery(match, view, isSending);

  // `play` reveals its own move. This reveals a move that was committed before a reload.
  const mustReveal = todo === "reveal" && chosen === null;
  useEffect(() => {
    if (mustReveal) retryUntilAnswered(() => match.turn({ signal })).catch(fail);
  }, [mustReveal]);

  // A step can close while the player is still tapping: a live one ends, a clock runs out, or the opponent resigns.
  useLayoutEffect(() => {
    const { step } = view;
    return () => {
      if (step?.todo && playedStep.current !== step.number && !signal.aborted) ignoreTapsBriefly();
    };
  }, [view.step?.number]);

  async function play(move: string) {
    const { step } = match.view;
    if (!step?.todo || step.number !== view.step?.number || playedStep.current === step.number) return null;
    setError(null);
    if (!step.live) {
      ignoreSecondTap();
      playedStep.current = step.number;
      setSent({ step: step.number, move });
    }
    try {
      await match.play(move, { signal, step: step.number });
    } catch (failure) {
      if (step.live && hasCode(failure, "illegal_move", "rate_limited", "unreachable", "step_closed"))
        return errorText(failure);
      // This call also waits for the next turn, by when the player may have moved again.
      if (playedStep.current === step.number) {
        playedStep.current = undefined;
        setSent(null);
      }
      fail(failure);
    }
    return null;
  }

  return { view, chosen, isSending, error, play };
}
