import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "../state/use-action.ts";
import { ErrorNotice } from "./error-notice.tsx";

/** A form's fields, by name. One that is empty or absent reads as undefined. */
export class Values {
  constructor(
    private readonly now: FormData,
    private readonly atFirst: FormData,
  ) {}

  all(name: string): string[] {
    return this.now.getAll(name).map(String);
  }

  text<T extends string = string>(name: string): T | undefined {
    return (this.all(name)[0]?.trim() || undefined) as T | undefined;
  }

  /** For a field that the browser does not let be empty. If it holds only spaces, the server says so. */
  required<T extends string = string>(name: string): T {
    return (this.text(name) ?? "") as T;
  }

  number(name: string): number | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : Number(text);
  }

  /** A local time, as ISO 8601. */
  time(name: string): string | undefined {
    const text = this.text(name);
    return text && new Date(text).toISOString();
  }

  checked(name: string): boolean {
    return this.now.has(name);
  }

  /** Keeps the members whose fields were edited, so that saving does not undo somebody else's change. */
  edited<T extends object>(request: T): Partial<T> {
    const isEdited = ([name]: [string, unknown]) => this.now.get(name) !== this.atFirst.get(name);
    return Object.fromEntries(Object.entries(request).filter(isEdited)) as Partial<T>;
  }
}

interface Props {
  submit: string;
  onSubmit(values: Values): Promise<unknown>;
  /** Adds a button that goes back. */
  onCancel?(): void;
  children?: ComponentChildren;
}

/** Name each field as the request does, so that an error from the server can be shown with the field's label. */
export function Form({ submit, onSubmit, onCancel, children }: Props): VNode {
  const form = useRef<HTMLFormElement>(null);
  const atFirst = useRef(new FormData());
  const action = useAction();
  const read = () => new FormData(form.current ?? undefined);
  useLayoutEffect(() => {
    atFirst.current = read();
  }, []);

  function send(event: Event) {
    event.preventDefault();
    void action.run(() => onSubmit(new Values(read(), atFirst.current)));
  }

  const labelOf = (path: string) =>
    form.current?.querySelector<HTMLElement>(`[name="${CSS.escape(path)}"]`)?.closest<HTMLElement>("[data-label]")
      ?.dataset.label;

  return (
    <form ref={form} class="stack" autocomplete="off" onSubmit={send}>
      {children}
      <ErrorNotice error={action.error} labelOf={labelOf} />
      <div class="actions">
        {onCancel && (
          <button type="button" onClick={onCancel}>
            Go back
          </button>
        )}
        <button type="submit" class="primary" aria-busy={action.busy}>
          {submit}
        </button>
      </div>
    </form>
  );
}
