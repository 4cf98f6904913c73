// A page cannot cancel the Back button. So the first edit adds a second history entry for the same address, and Back
// then only leaves that entry.
import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { navigate } from "wouter-preact/use-browser-location";
import { hasUnsavedEdits } from "../state/calls.ts";

const EXTRA_ENTRY = "unsaved-edits";

function isOnExtraEntry(): boolean {
  return history.state === EXTRA_ENTRY;
}

/** Goes to another screen without asking, and leaves no extra entry behind. */
export function leaveFor(address: string): void {
  navigate(address, { replace: isOnExtraEntry() });
}

/** While there are unsaved edits, asks before a link, the Back button, a reload or closing the tab drops them. */
export function LeaveGuard({ unsaved, onDiscard }: { unsaved: boolean; onDiscard(): void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const leave = useRef<() => void>();
  const id = useId();

  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const { pathname } = location;
    const addEntry = () => isOnExtraEntry() || history.pushState(EXTRA_ENTRY, "");
    function ask(then: () => void) {
      leave.current = then;
      dialog.current?.showModal();
    }

    function onBack() {
      if (location.pathname !== pathname || isOnExtraEntry()) return;
      if (!unsaved) return history.back();
      addEntry();
      ask(() => history.go(-2));
    }

    function onClick(event: MouseEvent) {
      const link = (event.target as Element).closest("a");
      if (!link || link.target || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      event.stopPropagation();
      if (link.pathname === pathname) return;
      ask(() => link.click());
    }

    hasUnsavedEdits.value = unsaved;
    addEventListener("popstate", onBack, { signal });
    if (unsaved) {
      addEntry();
      addEventListener("click", onClick, { signal, capture: true });
      addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    } else {
      // Discarded edits have to be gone, and these listeners with them, before the player can leave.
      leave.current?.();
      leave.current = undefined;
    }
    return () => {
      hasUnsavedEdits.value = false;
      listening.abort();
    };
  }, [unsaved]);

  function stay() {
    leave.current = undefined;
    dialog.current?.close();
  }

  function discard() {
    dialog.current?.close();
    onDiscard();
  }

  return (
    <dialog ref={dialog} class="card" aria-labelledby={id} onCancel={stay}>
      <div class="stack">
        <h2 id={id}>Leave without saving?</h2>
        <p>Your changes in the armoury will be lost.</p>
        <div class="row">
          <button type="button" class="primary" onClick={stay}>
            Keep editing
          </button>
          <button type="button" onClick={discard}>
            Discard changes
          </button>
        </div>
      </div>
    </dialog>
  );
}
