import type { VNode } from "preact";
import { useId, useRef } from "preact/hooks";
import { useAction } from "../hooks/use-action.ts";
import { ErrorNotice } from "./error-notice.tsx";

interface Props {
  label: string;
  question: string;
  warning: string;
  no: string;
  yes: string;
  onConfirm(): Promise<unknown>;
}

/** A button that asks for confirmation, for an action that cannot be undone. */
export function ConfirmButton({ label, question, warning, no, yes, onConfirm }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const action = useAction();
  const id = useId();
  async function confirm() {
    await onConfirm();
    dialog.current?.close();
  }
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        {label}
      </button>
      <dialog ref={dialog} class="card" aria-labelledby={id}>
        <div class="stack">
          <h2 id={id}>{question}</h2>
          <p>{warning}</p>
          <ErrorNotice error={action.error} />
          <div class="row">
            <button type="button" onClick={() => dialog.current?.close()}>
              {no}
            </button>
            <button type="button" class="primary" aria-busy={action.busy} onClick={() => action.run(confirm)}>
              {yes}
            </button>
          </div>
        </div>
      </dialog>
    </>
  );
}
