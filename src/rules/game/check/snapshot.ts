// Deep copies and comparisons of any value that a game might use as its state. Neither is recursive, because a state
// may link to the one before it, thousands deep.
import { quote } from "./error.ts";

/** The contents of one object. In a snapshot, each value that was an object is itself a `Contents`. */
class Contents {
  constructor(
    /** "an object", "an array", "a Map" and so on. */
    readonly kind: string,
    /** Null if the values are in a list. */
    readonly keys: string[] | null,
    readonly values: unknown[],
  ) {}
}

export interface Snapshot {
  root: unknown;
  /** How many values it holds. */
  size: number;
}

export interface Difference {
  /** Such as `.units[2].health`. Empty if the values differ at the top. */
  path: string;
  was: string;
  now: string;
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** Private and non-enumerable fields are left out, so that a cache may be kept in one. */
function contentsOf(value: object): Contents {
  if (Array.isArray(value)) return new Contents("an array", null, value.slice());
  if (value instanceof Map) return new Contents("a Map", null, [...value]);
  if (value instanceof Set) return new Contents("a Set", null, [...value]);
  if (value instanceof Date) return new Contents("a Date", null, [value.getTime()]);
  if (ArrayBuffer.isView(value)) return new Contents("a typed array", null, Array.from(value as Uint8Array));
  const keys = Object.keys(value);
  const values = keys.map((key) => (value as Record<string, unknown>)[key]);
  return new Contents("an object", keys, values);
}

export function snapshotOf(value: unknown): Snapshot {
  const copies = new Map<object, Contents>();
  const copy = (each: unknown) => {
    if (!isObject(each)) return each;
    if (!copies.has(each)) copies.set(each, contentsOf(each));
    return copies.get(each);
  };
  const root = copy(value);
  let size = 1;
  // A Map's iterator also visits what is added during the loop.
  for (const { values } of copies.values()) {
    size += values.length;
    for (let i = 0; i < values.length; i++) values[i] = copy(values[i]);
  }
  return { root, size };
}

/** Two calls that build the same state make different closures and symbols, so those are compared loosely. */
function isSameLeaf(was: unknown, now: unknown): boolean {
  if (was === now || Object.is(was, now)) return true;
  if (typeof was === "symbol" && typeof now === "symbol") return was.description === now.description;
  return typeof was === "function" && typeof now === "function";
}

interface Pair {
  was: unknown;
  now: unknown;
  key?: string | number;
  parent?: Pair;
}

/** The shallowest difference, or null. Like JSON, it takes an undefined field for an absent one, and -0 for 0. */
export function differenceFrom({ root }: Snapshot, value: unknown): Difference | null {
  const compared = new Map<Contents, unknown[]>();
  const queue: Pair[] = isSameLeaf(root, value) ? [] : [{ was: root, now: value }];
  for (const pair of queue) {
    const { was, now } = pair;
    if (!(was instanceof Contents) || !isObject(now)) return describe(pair);
    const partners = compared.get(was) ?? [];
    if (partners.includes(now)) continue;
    partners.push(now);
    compared.set(was, partners);
    const current = contentsOf(now);
    if (was.kind !== current.kind || (!was.keys && was.values.length !== current.values.length)) return describe(pair);
    const [keys, before, after] = aligned(was, current);
    for (let i = 0; i < before.length; i++) {
      if (!isSameLeaf(before[i], after[i])) {
        queue.push({ was: before[i], now: after[i], key: keys?.[i] ?? i, parent: pair });
      }
    }
  }
  return null;
}

/** The keys that either has, and the values of each in that order. */
function aligned(was: Contents, now: Contents): [string[] | null, unknown[], unknown[]] {
  const [before, after] = [was.keys, now.keys];
  if (!before || !after || (before.length === after.length && before.every((key, i) => key === after[i]))) {
    return [before, was.values, now.values];
  }
  const keys = [...new Set([...before, ...after])];
  return [keys, keys.map((key) => was.values[before.indexOf(key)]), keys.map((key) => now.values[after.indexOf(key)])];
}

export function pathStep(key: PropertyKey): string {
  return typeof key === "string" && /^[a-z_$][\w$]*$/i.test(key) ? `.${key}` : `[${quote(key)}]`;
}

function describe(pair: Pair): Difference {
  let path = "";
  for (let at: Pair | undefined = pair; at?.key !== undefined; at = at.parent) path = pathStep(at.key) + path;
  return { path, was: summary(pair.was), now: summary(isObject(pair.now) ? contentsOf(pair.now) : pair.now) };
}

function summary(value: unknown): string {
  if (!(value instanceof Contents)) return quote(value);
  const { kind, values } = value;
  const counted = kind === "an array" || kind === "a Map" || kind === "a Set";
  return counted ? `${kind} of ${values.length} ${values.length === 1 ? "item" : "items"}` : kind;
}

export function differenceBetween(was: unknown, now: unknown): Difference | null {
  return differenceFrom(snapshotOf(was), now);
}
