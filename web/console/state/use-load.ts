import { type Signal, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Page } from "tiltyard/client";

export interface Load<T> {
  /** Undefined until the first answer. It is kept while a later one is on its way, and if that fails. */
  value: T | undefined;
  error: unknown;
  reload(): void;
}

const changeCount: Signal<number> = signal(0);

/** Reads everything on the screen again. Call it after a change, which may show in several places. */
export function reloadScreen(): void {
  changeCount.value++;
}

/** Runs `work` on mount, and again when `inputs` change. Long-running work can call `show` with each new value. */
export function useLoad<T>(
  work: (signal: AbortSignal, show: (value: T) => void) => Promise<T | undefined>,
  inputs: unknown[] = [],
): Load<T> {
  const [state, setState] = useState<Omit<Load<T>, "reload">>({ value: undefined, error: null });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const outdated = new AbortController();
    const { signal } = outdated;
    const show = (value: T | undefined) => signal.aborted || value === undefined || setState({ value, error: null });
    const run = async () => work(signal, show);
    run().then(show, (error) => signal.aborted || setState(({ value }) => ({ value, error })));
    return () => outdated.abort();
  }, [attempt, changeCount.value, ...inputs]);
  function reload() {
    setState({ ...state, error: null });
    setAttempt(attempt + 1);
  }
  return { ...state, reload };
}

/** Joins the first `count` pages of a list into one. */
export async function readPages<T>(
  readPage: (cursor?: string) => Promise<Page<T>>,
  count = Infinity,
): Promise<Page<T>> {
  let all = await readPage();
  for (let read = 1; read < count && all.next !== null; read++) {
    const { items, next } = await readPage(all.next);
    all = { items: [...all.items, ...items], next };
  }
  return all;
}
