import { useRef, useState } from "preact/hooks";
import { ignoreSecondTap } from "../state/tap-guard.ts";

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
    ignoreSecondTap();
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
