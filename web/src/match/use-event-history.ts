import { useRef } from "preact/hooks";

/** A view lists only the latest events. This adds those from earlier views, back to the first gap in their numbers. */
export function useEventHistory<GameEvent extends { number: number }>(latest: GameEvent[]): GameEvent[] {
  const seen = useRef(new Map<number, GameEvent>()).current;
  for (const event of latest) seen.set(event.number, event);
  const history: GameEvent[] = [];
  for (let told = latest.at(-1); told; told = seen.get(told.number - 1)) history.unshift(told);
  return history;
}
