import type { VNode } from "preact";
import { useAction } from "../state/use-action.ts";
import { reloadScreen } from "../state/use-load.ts";
import { ErrorNotice } from "./error-notice.tsx";
import { toast } from "./toast.tsx";

interface Props {
  label: string;
  /** Tells a row's button from those of the other rows, for screen readers. */
  about?: string;
  primary?: boolean;
  run(): Promise<unknown>;
  /** The message after a success. */
  done?: string;
}

/** A button that acts at once. For anything destructive, use `Ask`. */
export function ActionButton({ label, about, primary, run, done }: Props): VNode {
  const action = useAction();
  async function act() {
    await run();
    if (done) toast(done);
    reloadScreen();
  }
  return (
    <>
      <button
        type="button"
        class={primary ? "primary" : ""}
        aria-label={about && `${label}: ${about}`}
        aria-busy={action.busy}
        onClick={() => action.run(act)}
      >
        {label}
      </button>
      <ErrorNotice error={action.error} />
    </>
  );
}
