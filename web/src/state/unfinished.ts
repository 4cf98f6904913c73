// The player's unfinished matches, kept up to date on every screen.
import { computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { TeamMatchSummary } from "tiltyard/client";
import type { MatchView } from "../api-types.ts";
import { client, keepWatching } from "./client.ts";
import { reconnections } from "./connection.ts";
import { me } from "./session.ts";

/** The feed reports turns only in a match with at least this long for each. */
const SLOW_STEP_SECONDS = 120;
const SOON_MS = 3_600_000;

/** A summary from `me`, or a whole view if there is one as new. */
export type Unfinished = Omit<TeamMatchSummary, "invited"> & Partial<Pick<MatchView, "origin" | "now">>;

/** The match on screen, as of the start of its step or the player's move. */
export const shownMatch: Signal<MatchView | null> = signal(null);
const watched: Signal<Record<string, MatchView>> = signal({});

/** How far the server's clock is ahead of this device's, by the latest view. */
let serverAheadMs = 0;

export function serverNow(): number {
  return Date.now() + serverAheadMs;
}

/** A live step has many views a second, which differ in nothing that matters here. */
function isNews(view: MatchView, known: MatchView | null | undefined): boolean {
  const isSameLiveStep = view.id === known?.id && view.step?.live && view.step.number === known.step?.number;
  // A seat that leaves has nothing more to do, though the step goes on.
  const isSameTask = view.step?.todo === known?.step?.todo;
  // A delayed view's `now` is as far behind as the rest of it.
  if (view !== known && !view.delaySeconds) serverAheadMs = Date.parse(view.now) - Date.now();
  return !(isSameLiveStep && isSameTask);
}

function remember(view: MatchView): void {
  if (isNews(view, watched.peek()[view.id])) watched.value = { ...watched.peek(), [view.id]: view };
}

export function showMatch(view: MatchView): void {
  if (!isNews(view, shownMatch.peek())) return;
  if (view.you) remember(view);
  shownMatch.value = view;
}

export const unfinished: ReadonlySignal<Unfinished[]> = computed(() => {
  const listed = me.value?.matches ?? [];
  const shown = shownMatch.value;
  const unlisted = shown?.you && !listed.some(({ id }) => id === shown.id) ? [shown] : [];
  return [...unlisted, ...listed]
    .map((match): Unfinished => {
      const view = watched.value[match.id];
      return view && view.version >= match.version ? view : { origin: view?.origin, ...match };
    })
    .filter(({ status }) => status === "open" || status === "active");
});

export function isInvited({ you, seats }: Unfinished): boolean {
  return you !== null && !seats[you]?.joined;
}

/** The player's own deadline, if their clock is running. */
export function ownDeadline(match: Unfinished): string | null {
  if (isInvited(match)) return match.joinBy;
  return match.step?.todo ? match.step.deadline : null;
}

export function isSoon(deadline: string | null | undefined): boolean {
  return Boolean(deadline) && Date.parse(deadline ?? "") - serverNow() < SOON_MS;
}

/** The matches in which the player's clock is running, the most urgent first. */
export const dueMatches: ReadonlySignal<Unfinished[]> = computed(() =>
  unfinished.value
    .filter(ownDeadline)
    .sort((x, y) => Date.parse(ownDeadline(x) ?? "") - Date.parse(ownDeadline(y) ?? "")),
);

async function watch(id: string, signal: AbortSignal): Promise<void> {
  const match = await client.match(id);
  remember(match.view);
  match.onView(remember);
  if (match.view.step && match.view.options.stepSeconds < SLOW_STEP_SECONDS) await keepWatching(match, signal);
}

/** Follows the quick matches that are not on screen. */
export function watchOtherMatches(): void {
  const running = new Map<string, AbortController>();
  effect(() => {
    const others = unfinished.value.filter(
      ({ id, step, joinBy }) => id !== shownMatch.value?.id && isSoon(step?.deadline ?? joinBy),
    );
    const wanted = new Map(others.map(({ id, status }) => [`${id} ${status} ${reconnections.value}`, id]));
    for (const [key, stop] of running) {
      if (wanted.has(key)) continue;
      stop.abort();
      running.delete(key);
    }
    for (const [key, id] of wanted) {
      if (running.has(key)) continue;
      const stop = new AbortController();
      running.set(key, stop);
      watch(id, stop.signal).catch(() => undefined);
    }
  });
}
