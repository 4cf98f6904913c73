import { type Signal, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Match, MatchView } from "../api-types.ts";
import type { GameScreens } from "../games/contract.ts";

const SECONDS = 3;
/** The step's clock runs during the countdown, so there is none unless this much time is left for the reveal. */
const SPARE_MS = 5000;

/** The number on show. It is 0 outside a countdown. */
export const countdown: Signal<number> = signal(0);

async function countDown(match: Match): Promise<void> {
  if ((match.msLeft ?? 0) < SECONDS * 1000 + SPARE_MS) return;
  for (let left = SECONDS; left > 0; left--) {
    countdown.value = left;
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
  countdown.value = 0;
}

/** Holds back the game's live step for a countdown. Call it before anything that may play or reveal. */
export function useCountdown(match: Match, { countdownStep }: GameScreens): void {
  useMemo(() => {
    if (!countdownStep || match.view.options.stepSeconds * 1000 < SECONDS * 1000 + SPARE_MS) return;
    // A reveal that is retried must not count down again.
    let counted: Promise<void> | undefined;
    match.countDownIn(countdownStep, () => (counted ??= countDown(match)));
  }, [match]);
}

/** True from when all players are ready until the live step opens. */
export function isAboutToStart({ step }: MatchView, countdownStep: string | undefined): boolean {
  return step !== null && step.name === countdownStep && step.seats.every((seat) => step.commitments[seat]);
}
