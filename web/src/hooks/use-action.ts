import { useEffect, useRef, useState } from "preact/hooks";

export interface Action {
  busy: boolean;
  error: unknown;
  /** Does nothing while an earlier call is running. Disabling the button instead would lose the focus. */
  run(work: () => Promise<unknown>): void;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false, error: null });
  const running = useRef(false);
  async function run(work: () => Promise<unknown>) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, error: null });
    const error = await work().then(
      () => null,
      (failure) => failure,
    );
    running.current = false;
    setState({ busy: false, error });
  }
  return { ...state, run };
}

const POLL_MS = 3000;

/** Polls for what the server cannot push. It pauses while the tab is hidden, and ignores failures. */
export function usePolling(request: () => Promise<unknown>, enabled = true): void {
  useEffect(() => {
    if (!enabled) return;
    let inFlight = false;
    async function poll() {
      if (inFlight || document.hidden) return;
      inFlight = true;
      await request().catch(() => undefined);
      inFlight = false;
    }
    void poll();
    const timer = setInterval(poll, POLL_MS);
    return () => clearInterval(timer);
  }, [enabled]);
}
