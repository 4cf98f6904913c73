import { effect, type Signal, signal } from "@preact/signals";
import { dueCheckIns } from "./check-ins.ts";
import { search } from "./search.ts";
import { dueMatches, isInvited } from "./unfinished.ts";

/** Empty while a screen is loading. */
export const screenTitle: Signal<string> = signal("");

function alertText(): string {
  const [due] = dueMatches.value;
  if (!due && dueCheckIns.value.length > 0) return "● Check in";
  if (!due) return search.value ? "Looking for an opponent" : "";
  if (!isInvited(due)) return "● Your move";
  return due.tournamentId ? "● Your match is ready" : "● You are challenged";
}

export function keepTabTitle(): void {
  effect(() => {
    document.title = [alertText(), screenTitle.value, "Tiltyard"].filter(Boolean).join(" · ");
  });
}
