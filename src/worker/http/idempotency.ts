import { invalidField, KEY_REUSED } from "../../api/problems.ts";
import { derive, hashOf, randomHex } from "../../platform/secrets.ts";
import { type Ctx, RefusalError } from "./context.ts";

/** Quotes are optional: the draft standard puts them around the value, but most clients do not. */
export function idempotencyKeyOf(c: Ctx): string | undefined {
  const key = c.req.header("idempotency-key")?.replace(/^"(.*)"$/, "$1");
  if (key === undefined || /^[\x20-\x7e]{1,255}$/.test(key)) return key;
  throw new RefusalError(invalidField("Idempotency-Key", "Must be 1 to 255 printable ASCII characters"));
}

/** A version 4 UUID, or at least 128 bits in hex or base64. */
const RANDOM_FORMS = [
  /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/i,
  /^[0-9a-f]{32,}$/i,
  /^(?=.*[a-z])(?=.*[A-Z])[\w+/-]{21,}={0,2}$/,
];
const MIN_DISTINCT_CHARACTERS = 8;

/** For routes that return a credential. Anyone who guessed the key could repeat the request and get it too. */
export function requireRandomKey(c: Ctx): void {
  const key = idempotencyKeyOf(c) ?? "";
  if (RANDOM_FORMS.some((form) => form.test(key)) && new Set(key).size >= MIN_DISTINCT_CHARACTERS) return;
  throw new RefusalError(
    invalidField("Idempotency-Key", "Required here, and nobody must be able to guess it: send a random UUID"),
  );
}

/** Pass a parsed body. Zod puts its keys in the schema's order, so equal requests get equal hashes. */
export function requestHashOf(request: unknown): string {
  return hashOf(JSON.stringify(request));
}

/**
 * The source of a new resource's id and secrets. They are derived from the Idempotency-Key, if there is one, so a retry
 * gets the same values and no table of keys is needed.
 */
export interface Idempotency {
  /** A hash of the owner, path and Idempotency-Key. Undefined if the request has no key. */
  name: string | undefined;
  requestHash: string;
  /** Returns 64 hex digits, which differ for each `purpose`. */
  hex(purpose: string): string;
}

export function idempotencyOf(c: Ctx, owner: string, request: unknown): Idempotency {
  const key = idempotencyKeyOf(c);
  const name = key === undefined ? undefined : derive(c.env, "create", owner, c.req.path, key);
  return {
    name,
    requestHash: requestHashOf(request),
    hex: (purpose) => (name === undefined ? randomHex(32) : derive(c.env, name, purpose)),
  };
}

/** Refuses a request that reuses an Idempotency-Key with a different body. */
export function checkRepeat(storedHash: string | null, requestHash: string): void {
  if (storedHash !== requestHash) throw new RefusalError(KEY_REUSED);
}
