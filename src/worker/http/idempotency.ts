import { invalidField, KEY_REUSED } from "../../api/problems.ts";
import { derive, hashOf, randomHex } from "../../platform/secrets.ts";
import { type Ctx, RefusalError } from "./context.ts";

/** The header's draft standard quotes its value; most clients do not. */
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
const FEWEST_DISTINCT_CHARACTERS = 8;

/** For a request whose repeat is given a credential: whoever can guess the key can repeat it. */
export function requireRandomKey(c: Ctx): void {
  const key = idempotencyKeyOf(c) ?? "";
  if (RANDOM_FORMS.some((form) => form.test(key)) && new Set(key).size >= FEWEST_DISTINCT_CHARACTERS) return;
  throw new RefusalError(
    invalidField("Idempotency-Key", "Required here, and nobody must be able to guess it: send a random UUID"),
  );
}

/** Takes a parsed body, whose keys zod has put in the schema's order. */
export function requestHashOf(request: unknown): string {
  return hashOf(JSON.stringify(request));
}

/** Where a new thing's id and secrets come from. With a key a repeat gets the same ones, so repeats need no table. */
export interface Idempotency {
  /** Undefined without a key. */
  name: string | undefined;
  requestHash: string;
  /** 64 hex digits. */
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

export function checkRepeat(storedHash: string | null, requestHash: string): void {
  if (storedHash !== requestHash) throw new RefusalError(KEY_REUSED);
}
