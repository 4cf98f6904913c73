import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Match } from "tiltyard/client";
import { useAction } from "../shell/action.ts";
import { Trouble } from "../shell/trouble.tsx";

export function Resign({ match }: { match: Match }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const action = useAction();
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        Resign
      </button>
      <dialog ref={dialog} class="card" aria-labelledby="resign">
        <div class="stack">
          <h2 id="resign">Resign this match?</h2>
          <p>It counts as a loss.</p>
          <Trouble error={action.error} />
          <div class="row">
            <button type="button" onClick={() => dialog.current?.close()}>
              Play on
            </button>
            <button
              type="button"
              class="primary"
              aria-busy={action.busy}
              onClick={() => action.run(() => match.resign())}
            >
              Yes, resign
            </button>
          </div>
        </div>
      </dialog>
    </>
  );
}
