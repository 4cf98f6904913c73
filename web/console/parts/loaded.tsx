import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Page } from "tiltyard/client";
import { type Load, readPages, useLoad } from "../state/use-load.ts";
import { ErrorNotice } from "./error-notice.tsx";

/** Shows a value once it has loaded. If reading it again fails, the error appears above the old value. */
export function Loaded<T>({ from, children }: { from: Load<T>; children(value: T): ComponentChildren }): VNode {
  return (
    <>
      {Boolean(from.error) && (
        <div class="stack">
          <ErrorNotice error={from.error} />
          <div class="actions">
            <button type="button" onClick={from.reload}>
              Try again
            </button>
          </div>
        </div>
      )}
      {from.value === undefined ? !from.error && <p class="loading">Loading…</p> : children(from.value)}
    </>
  );
}

function ShowMore({ onClick }: { onClick(): void }) {
  return (
    <button type="button" onClick={onClick}>
      Show more
    </button>
  );
}

interface PagedProps<T> {
  readPage(cursor?: string): Promise<Page<T>>;
  empty: string;
  children(item: T): VNode;
}

/** A list from the server. Give it a `key` if `readPage` can change. */
export function PagedList<T>({ readPage, empty, children }: PagedProps<T>): VNode {
  const [count, setCount] = useState(1);
  // Earlier pages are read again too, since their items may have changed or moved.
  const list = useLoad(() => readPages(readPage, count), [count]);
  return (
    <Loaded from={list}>
      {({ items, next }) => (
        <>
          {items.length > 0 ? <ul class="items">{items.map(children)}</ul> : <p class="empty">{empty}</p>}
          {next !== null && <ShowMore onClick={() => setCount(count + 1)} />}
        </>
      )}
    </Loaded>
  );
}

const SHOWN_AT_ONCE = 100;

/** Shows a long list a part at a time, so that an event with a thousand entrants stays quick on a phone. */
export function InParts<T>({ items, children }: { items: T[]; children(shown: T[]): ComponentChildren }): VNode {
  const [count, setCount] = useState(SHOWN_AT_ONCE);
  return (
    <>
      {children(items.slice(0, count))}
      {items.length > count && <ShowMore onClick={() => setCount(count + SHOWN_AT_ONCE)} />}
    </>
  );
}
