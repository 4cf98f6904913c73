import { useRef } from "preact/hooks";

/** A view tells only of the latest events. This adds those seen before, as far back as there is no gap. */
export function useHistory<Told extends { number: number }>(latest: Told[]): Told[] {
  const seen = useRef(new Map<number, Told>()).current;
  for (const told of latest) seen.set(told.number, told);
  const history: Told[] = [];
  for (let told = latest.at(-1); told; told = seen.get(told.number - 1)) history.unshift(told);
  return history;
}
