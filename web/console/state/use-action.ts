import { useRef, useState } from "preact/hooks";

export interface Action {
  busy: boolean;
  error: unknown;
  /** Does nothing while an earlier call is running. Disabling the button instead would lose the focus. */
  run(work: () => Promise<unknown>): Promise<void>;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false, error: null });
  const running = useRef(false);
  async function run(work: () => Promise<unknown>) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, error: null });
    try {
      await work();
      setState({ busy: false, error: null });
    } catch (error) {
      setState({ busy: false, error });
    } finally {
      running.current = false;
    }
  }
  return { ...state, run };
}
