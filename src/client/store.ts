import { sha256Hex } from "../rules/referee/commitment.ts";

/** Where the client saves its sign-in and salts. `localStorage` and React Native's `AsyncStorage` both work as is. */
export interface Store {
  getItem(key: string): string | null | Promise<string | null>;
  /** Must not resolve before the value would survive a crash. */
  setItem(key: string, value: string): unknown;
  removeItem(key: string): unknown;
}

/** Forgets everything when the program ends. */
export function memoryStore(): Store {
  const items = new Map<string, string>();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/** Returns what is usable of a stored object, or null if nothing is. */
export type Salvage<T> = (stored: Partial<T>) => T | null;

/** One JSON object in a store. A damaged one reads as missing. */
export class StoredValue<T> {
  private readonly key: string;
  /** The key that version 0.1.0 wrote. A keychain throws on it. */
  private readonly oldKey: string;

  constructor(
    private readonly store: Store,
    { prefix, url, name }: { prefix: string; url: string; name: string },
    private readonly salvage: Salvage<T>,
  ) {
    this.oldKey = `${prefix}:${url}:${name}`;
    // A keychain takes only these characters. The hash keeps apart the keys that differ in others.
    this.key = `${prefix}.${name}.${sha256Hex(this.oldKey).slice(0, 16)}`.replace(/[^\w.-]/g, ".");
  }

  /** Rejects if the store does, since a locked keychain must not pass for an empty one. */
  async read(): Promise<T | null> {
    return this.parse(await this.store.getItem(this.key)) ?? this.parse(await this.oldText());
  }

  async write(value: T): Promise<void> {
    await this.store.setItem(this.key, JSON.stringify(value));
  }

  async clear(): Promise<void> {
    // The old copy goes first, so that a crash in between cannot bring it back.
    await this.clearOldCopy();
    await this.store.removeItem(this.key);
  }

  async clearOldCopy(): Promise<void> {
    if (await this.oldText()) await this.store.removeItem(this.oldKey);
  }

  private async oldText(): Promise<string | null> {
    try {
      return await this.store.getItem(this.oldKey);
    } catch {
      return null;
    }
  }

  private parse(text: string | null): T | null {
    try {
      return text ? this.salvage(JSON.parse(text)) : null;
    } catch {
      return null;
    }
  }
}
