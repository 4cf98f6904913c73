import { useRef } from "preact/hooks";

/** A view tells only of the latest events. This adds those seen before, as far back as there is no gap. */
export function useEventHistory<GameEvent extends { number: number }>(latest: GameEvent[]): GameEvent[] {
  const seen = useRef(new Map<number, GameEvent>()).current;
  for (const event of latest) seen.set(event.number, event);
  const history: GameEvent[] = [];
  for (let told = latest.at(-1); told; told = seen.get(told.number - 1)) history.unshift(told);
  return history;
}
