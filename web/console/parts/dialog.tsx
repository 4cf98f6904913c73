// One dialog serves the whole console, so that a question or a secret outlives the row whose button opened it.
import { type Signal, signal } from "@preact/signals";
import { type ComponentChildren, isValidElement, type VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLocation } from "wouter-preact";
import { reloadScreen } from "../state/use-load.ts";
import { Form, type Values } from "./form.tsx";
import { toast } from "./toast.tsx";

export interface Question {
  title: string;
  /** What will happen. */
  warning?: string;
  fields?: ComponentChildren;
  /** The text of the button that confirms. */
  confirm: string;
  /** If it returns an element, the dialog stays open to show that. */
  run(values: Values): Promise<unknown>;
  /** The message after a success. */
  done?: string;
}

const asked: Signal<Question | null> = signal(null);

function dismiss() {
  asked.value = null;
}

interface AskProps extends Question {
  label: string;
  /** Tells a row's button from those of the other rows, for screen readers. */
  about?: string;
  primary?: boolean;
}

/** A button that asks before it acts. */
export function Ask({ label, about, primary, ...question }: AskProps): VNode {
  function open() {
    asked.value = question;
  }
  return (
    <button type="button" class={primary ? "primary" : ""} aria-label={about && `${label}: ${about}`} onClick={open}>
      {label}
    </button>
  );
}

function OpenDialog({ question }: { question: Question }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const isSending = useRef(false);
  const [outcome, setOutcome] = useState<VNode | null>(null);
  useLayoutEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
    // With the focus on a field or a button, a second press of Enter would answer the question.
    heading.current?.focus();
  }, [outcome]);

  const close = () => isSending.current || dialog.current?.close();

  async function send(values: Values) {
    isSending.current = true;
    try {
      const result = await question.run(values);
      if (isValidElement(result)) setOutcome(result);
      else dialog.current?.close();
      if (question.done) toast(question.done);
    } finally {
      isSending.current = false;
      // A failure may mean that the screen was out of date, or that a part of the work was done.
      reloadScreen();
    }
  }

  return (
    <dialog
      ref={dialog}
      class="card"
      aria-labelledby="question"
      onCancel={(event) => isSending.current && event.preventDefault()}
      onClose={() => asked.peek() === question && dismiss()}
    >
      <div class="stack">
        <h2 ref={heading} id="question" tabIndex={-1}>
          {outcome ? "Done" : question.title}
        </h2>
        {outcome ? (
          <>
            {outcome}
            <div class="actions">
              <button type="button" onClick={close}>
                Close
              </button>
            </div>
          </>
        ) : (
          <Form submit={question.confirm} onSubmit={send} onCancel={close}>
            {question.warning && <p>{question.warning}</p>}
            {question.fields}
          </Form>
        )}
      </div>
    </dialog>
  );
}

export function Dialog(): VNode | null {
  const [location] = useLocation();
  useEffect(() => dismiss, [location]);
  return asked.value && <OpenDialog key={asked.value} question={asked.value} />;
}
