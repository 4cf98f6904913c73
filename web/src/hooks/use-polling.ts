import { useEffect } from "preact/hooks";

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
