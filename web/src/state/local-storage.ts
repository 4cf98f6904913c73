import { type Signal, signal } from "@preact/signals";
import { memoryStore, type Store } from "tiltyard/client";

function open(): Store {
  try {
    return localStorage;
  } catch {
    // A browser that blocks site data can still play until the tab is reloaded.
    return memoryStore();
  }
}

export const store: Store = open();

/** A signal whose value is saved in localStorage, and shared with the page's other tabs. */
export function storedSignal<T>(name: string, initial: T): Signal<T> {
  const key = `tiltyard-page:${name}`;
  const choice = signal(initial);
  let storedText: string | null = null;

  function load() {
    const text = store.getItem(key) as string | null;
    if (text === null || text === storedText) return;
    storedText = text;
    try {
      choice.value = JSON.parse(text) ?? initial;
    } catch {
      store.removeItem(key);
    }
  }

  load();
  addEventListener("storage", (event) => event.key === key && load());
  // A tab that was suspended has missed the event.
  document.addEventListener("visibilitychange", load);
  choice.subscribe((value) => {
    const text = JSON.stringify(value);
    if (text === storedText) return;
    try {
      store.setItem(key, text);
      storedText = text;
    } catch {
      // With full storage, the value lasts until a reload.
    }
  });
  return choice;
}
