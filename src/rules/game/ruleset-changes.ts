import type { Ruleset } from "./contract.ts";

type PlainObject = Record<string, unknown>;

function isPlainObject(value: unknown): value is PlainObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function merged(base: unknown, changes: unknown): unknown {
  if (!isPlainObject(base) || !isPlainObject(changes)) return changes;
  // An object with a single field is a union, such as `{stamina}` or `{shareOfStart}`, so another field replaces it.
  const [only, ...more] = Object.keys(base);
  const switches = only !== undefined && more.length === 0 && Object.keys(changes).length > 0 && !(only in changes);
  if (switches) return changes;
  const changed = Object.entries(changes).map(([key, value]) => [
    key,
    merged(Object.hasOwn(base, key) ? base[key] : undefined, value),
  ]);
  return { ...base, ...Object.fromEntries(changed) };
}

/** Merges objects field by field, and replaces any other value. Validate the result with the game's `rulesetSchema`. */
export function withChanges(base: Ruleset, changes: PlainObject, id: string): unknown {
  return { ...(merged(base, changes) as PlainObject), id };
}
