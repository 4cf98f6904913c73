import type { VNode } from "preact";
import { TiltyardError } from "tiltyard/client";

interface Props {
  error: unknown;
  /** The label on the screen of a request's field. */
  labelOf?(path: string): string | undefined;
}

/** Shows why something failed, in the server's words. Renders nothing if there is no error. */
export function ErrorNotice({ error, labelOf }: Props): VNode | null {
  if (!error) return null;
  const problem = error instanceof TiltyardError ? error.problem : undefined;
  return (
    <div role="alert" class="notice bad">
      {problem?.errors?.length ? (
        <Findings items={problem.errors.map(({ path, message }) => ({ path: labelOf?.(path) ?? path, message }))} />
      ) : (
        <p>{error instanceof Error ? error.message : String(error)}</p>
      )}
      {problem && problem.status >= 500 && <small>In the server's log, this is request {problem.requestId}.</small>}
    </div>
  );
}

/** Errors or warnings, each with the place that it is about. */
export function Findings({ items }: { items: { path: string; message: string }[] }): VNode {
  return (
    <ul class="findings">
      {items.map(({ path, message }) => (
        <li key={path + message}>
          {path && <b>{path}: </b>}
          {message}
        </li>
      ))}
    </ul>
  );
}
