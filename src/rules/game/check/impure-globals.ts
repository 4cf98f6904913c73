const IMPURE_METHODS = [
  ["Math", "random"],
  ["Date", "now"],
  ["performance", "now"],
  ["crypto", "getRandomValues"],
  ["crypto", "randomUUID"],
] as const;

/** Returns a function that undoes the replacement. */
function replace(owner: object, key: string, value: unknown): () => void {
  const original = Object.getOwnPropertyDescriptor(owner, key);
  Object.defineProperty(owner, key, { value, configurable: true, writable: true });
  return () => (original ? Object.defineProperty(owner, key, original) : Reflect.deleteProperty(owner, key));
}

/**
 * Runs `action`, and calls `onUse` whenever it reads the clock or asks for a random number. The globals still work.
 * `action` must be synchronous, so that no other code sees them replaced.
 */
export function watchImpureGlobals(onUse: (name: string) => void, action: () => void): void {
  const restores = IMPURE_METHODS.map(([name, key]) => {
    const owner: object = Reflect.get(globalThis, name);
    const method = Reflect.get(owner, key);
    return replace(owner, key, (...args: unknown[]) => {
      onUse(`${name}.${key}()`);
      return method.apply(owner, args);
    });
  });
  const watchedDate = new Proxy(Date, {
    apply(date) {
      onUse("Date()");
      return date();
    },
    construct(date, args, target) {
      if (args.length === 0) onUse("new Date()");
      return Reflect.construct(date, args, target);
    },
  });
  restores.push(replace(globalThis, "Date", watchedDate));
  try {
    action();
  } finally {
    for (const restore of restores) restore();
  }
}
