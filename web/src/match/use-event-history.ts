import { useEffect, useMemo } from "preact/hooks";
import type { MatchView } from "../api-types.ts";
import { replayed } from "../replay/replayed.ts";
import { store } from "../state/local-storage.ts";

interface Numbered {
  /** From 1, through the whole match. */
  number: number;
}

const KEY = "tiltyard-page:logs";
/** Kept small, because the sign-in shares this storage. */
const MAX_STORED_CHARACTERS = 300_000;

/** The stored logs, the most recent first. */
function storedLogs(): [matchId: string, events: Numbered[]][] {
  try {
    const logs: [string, Numbered[]][] = JSON.parse(store.getItem(KEY) as string);
    return logs.filter(([, events]) => events.every(({ number }) => number > 0));
  } catch {
    return [];
  }
}

function byNumber<GameEvent extends Numbered>(events: GameEvent[]): GameEvent[] {
  return [...new Map(events.map((event) => [event.number, event])).values()].sort((x, y) => x.number - y.number);
}

/** Adds events to a match's stored log, which another tab may also be adding to, and returns the whole log. */
function record<GameEvent extends Numbered>(matchId: string, events: GameEvent[]): GameEvent[] {
  const stored = storedLogs();
  const log = byNumber([...((stored.find(([id]) => id === matchId)?.[1] ?? []) as GameEvent[]), ...events]);
  const logs = [[matchId, log], ...stored.filter(([id]) => id !== matchId)];
  while (JSON.stringify(logs).length > MAX_STORED_CHARACTERS) logs.pop();
  try {
    if (log.length > 0) store.setItem(KEY, JSON.stringify(logs));
  } catch {
    // With full storage, the log lasts until a reload.
  }
  return log;
}

/**
 * A view lists only the latest events. This adds the earlier ones: those that this browser has seen and, once the match
 * is over, all in its transcript. `missing` counts the rest. `kind` names a second series of events, numbered apart.
 */
export function useEventHistory<View extends Pick<MatchView, "id" | "step">, GameEvent extends Numbered>(
  view: View,
  eventsOf: (view: View) => GameEvent[],
  kind = "",
): { events: GameEvent[]; missing: number } {
  const latest = eventsOf(view);
  const count = latest.at(-1)?.number ?? 0;
  const views = replayed.value?.id === view.id ? (replayed.value.views as unknown as View[]) : null;
  const known = useMemo(() => ({ events: byNumber(views?.flatMap(eventsOf) ?? []) }), [views]);
  const events = useMemo(() => {
    if (!views) known.events = record(view.id + kind, [...known.events, ...latest]);
    return known.events.filter(({ number }) => number <= count);
  }, [known, count]);

  const missing = count - events.length;
  const needsTranscript = missing > 0 && !view.step;
  useEffect(() => {
    // If this fails, the log goes on saying how much it lacks.
    if (needsTranscript)
      import("../replay/verify-with-rules.ts").then(({ replayLog }) => replayLog(view.id)).catch(() => undefined);
  }, [needsTranscript]);
  return { events, missing };
}
