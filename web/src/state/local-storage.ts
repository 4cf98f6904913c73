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

/** A signal whose value is saved in localStorage. */
export function storedSignal<T>(name: string, initial: T): Signal<T> {
  const key = `tiltyard-page:${name}`;
  const choice = signal(initial);
  try {
    choice.value = JSON.parse(store.getItem(key) as string) ?? initial;
  } catch {
    store.removeItem(key);
  }
  choice.subscribe((value) => store.setItem(key, JSON.stringify(value)));
  return choice;
}
