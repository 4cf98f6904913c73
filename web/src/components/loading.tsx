import type { ComponentChildren, ComponentType, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { hasCode } from "../state/client.ts";
import { ErrorNotice } from "./error-notice.tsx";
import { Title } from "./headings.tsx";

export interface Load<T> {
  outcome: { value: T } | { error: unknown } | null;
  /** Undefined while loading, and after a failure. */
  value: T | undefined;
  retry(): void;
}

/** Runs `work` on mount, and again on a retry. Long-running work can call `show` with intermediate values. */
export function useLoad<T>(work: (signal: AbortSignal, show: (value: T) => void) => Promise<T>): Load<T> {
  const [outcome, setOutcome] = useState<Load<T>["outcome"]>(null);
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const unmounted = new AbortController();
    const settle = (next: Load<T>["outcome"]) => unmounted.signal.aborted || setOutcome(next);
    const show = (value: T) => settle({ value });
    work(unmounted.signal, show).then(show, (error) => settle({ error }));
    return () => unmounted.abort();
  }, [attempt]);
  return {
    outcome,
    value: outcome && "value" in outcome ? outcome.value : undefined,
    retry() {
      setOutcome(null);
      setAttempt(attempt + 1);
    },
  };
}

interface Props<T> {
  from: Load<T>;
  /** True inside a screen that already has a title. */
  inline?: boolean;
  children(value: T): ComponentChildren;
}

export function Loaded<T>({ from: { outcome, retry }, inline, children }: Props<T>): VNode {
  if (!outcome) return <p class="loading">Loading…</p>;
  if ("value" in outcome) return <>{children(outcome.value)}</>;
  const missing = hasCode(outcome.error, "not_found");
  // A browser does not fetch a script again once that has failed, and after a deployment the script may be gone.
  const isMissingCode = outcome.error instanceof TypeError;
  return (
    <div class="narrow stack">
      {!inline && <Title>{missing ? "Not found" : "That did not load"}</Title>}
      <ErrorNotice error={outcome.error} />
      <div class="row">
        {!missing && (
          <button type="button" onClick={isMissingCode ? () => location.reload() : retry}>
            Try again
          </button>
        )}
        <Link href="/" class="button">
          Back to the lobby
        </Link>
      </div>
    </div>
  );
}

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  inline?: boolean,
): (props: Props) => VNode {
  return (props) => (
    <Loaded from={useLoad(load)} inline={inline}>
      {(Component) => <Component {...props} />}
    </Loaded>
  );
}
