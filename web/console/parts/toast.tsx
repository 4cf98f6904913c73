import { type Signal, signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";

const SHOWN_MS = 4000;

const latest: Signal<{ text: string } | null> = signal(null);

/** Says briefly that something has worked. */
export function toast(text: string): void {
  latest.value = { text };
}

function clear() {
  latest.value = null;
}

export function Toast(): VNode {
  useEffect(() => {
    const timer = setTimeout(clear, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [latest.value]);
  return (
    <div role="status" class="toast">
      {latest.value && <p>{latest.value.text}</p>}
    </div>
  );
}
