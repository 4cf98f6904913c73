import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Page } from "tiltyard/client";
import { useAction } from "../hooks/use-action.ts";
import { ErrorNotice } from "./error-notice.tsx";
import { Loaded, useLoad } from "./loading.tsx";

interface Props<T> {
  loadPage(cursor?: string): Promise<Page<T>>;
  empty: ComponentChildren;
  children(items: T[]): ComponentChildren;
}

/** A list with a button that loads its next page. */
export function PagedList<T>({ loadPage, empty, children }: Props<T>): VNode {
  const first = useLoad(() => loadPage());
  const [later, setLater] = useState<Page<T>[]>([]);
  const more = useAction();
  return (
    <Loaded from={first} inline>
      {(page) => {
        const items = [page, ...later].flatMap((each) => each.items);
        const { next } = later.at(-1) ?? page;
        if (items.length === 0) return <p class="empty">{empty}</p>;
        return (
          <>
            {children(items)}
            <ErrorNotice error={more.error} />
            {next && (
              <button type="button" onClick={() => more.run(async () => setLater([...later, await loadPage(next)]))}>
                Show more
              </button>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
