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

/** One JSON value in a store. */
export class StoredValue<T> {
  constructor(
    private readonly store: Store,
    private readonly key: string,
  ) {}

  async read(): Promise<T | null> {
    const text = await this.store.getItem(this.key);
    return text ? (JSON.parse(text) as T) : null;
  }

  async write(value: T): Promise<void> {
    await this.store.setItem(this.key, JSON.stringify(value));
  }

  async clear(): Promise<void> {
    await this.store.removeItem(this.key);
  }
}
