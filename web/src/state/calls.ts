// Takes the player to a match that somebody else has started the clock of: a tournament's, or the ladder's.
import { effect, type Signal, signal } from "@preact/signals";
import { navigate } from "wouter-preact/use-browser-location";
import { hasLeft } from "../match/seats.ts";
import { ignoreTapsBriefly } from "./tap-guard.ts";
import { dueMatches, isSoon, ownDeadline, shownMatch, type Unfinished } from "./unfinished.ts";

/** Time to read a result, before the next match of a series replaces it. */
const RESULT_MS = 4000;

export const hasUnsavedEdits: Signal<boolean> = signal(false);

/** The player is taken to a match once to join it, and once when it starts. After that they may leave it. */
const answered = new Set<string>();
const callOf = ({ id, status }: Unfinished) => `${id} ${status}`;

function isCall(match: Unfinished): boolean {
  const { tournamentId, origin, step } = match;
  const isPaired = tournamentId !== null || origin === "ladder";
  return isPaired && (step?.number ?? 1) === 1 && isSoon(ownDeadline(match)) && !answered.has(callOf(match));
}

/** Whether leaving the screen would cost the player something. */
function isBusy(): boolean {
  const shown = shownMatch.value;
  const isNeeded =
    shown?.you && shown.origin !== "bot" && !hasLeft(shown) && isSoon(shown.step?.deadline ?? shown.joinBy);
  return hasUnsavedEdits.value || Boolean(isNeeded);
}

export function takeToMatch(id: string): void {
  const address = `/matches/${id}`;
  const isEquipping = new URLSearchParams(location.search).get("for") === id;
  // Leaving a sign-in link would drop its code.
  if (isBusy() || isEquipping || [address, "/enter"].includes(location.pathname)) return;
  ignoreTapsBriefly();
  navigate(address);
}

export function answerCalls(): void {
  effect(() => {
    const shown = shownMatch.value;
    if (shown) answered.add(callOf(shown));
    const call = dueMatches.value.find(isCall);
    if (!call || isBusy()) return;
    const timer = setTimeout(
      () => {
        answered.add(callOf(call));
        takeToMatch(call.id);
      },
      shown?.you && shown.result ? RESULT_MS : 0,
    );
    return () => clearTimeout(timer);
  });
}
