import { Buffer } from "node:buffer";
import type { JSONWebKeySet } from "jose";
import { z } from "zod";

export const FETCH_TIMEOUT_MS = 5000;
const MAX_BYTES = 256 * 1024;

/** A set without a public key is a fault, and must not replace the cached keys. */
const keySetSchema = z
  .object({ keys: z.array(z.looseObject({ kty: z.string() })) })
  .refine(({ keys }) => keys.some(({ kty }) => ["RSA", "EC", "OKP"].includes(kty)));

/** `failure` completes the sentence "Its jwksUrl …". */
type Fetched = { keySet: JSONWebKeySet } | { failure: string };

async function readKeys(response: Response): Promise<Fetched> {
  if (response.status !== 200 || !response.body) return { failure: `answered with status ${response.status}` };
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
    size += chunk.byteLength;
    if (size > MAX_BYTES) return { failure: `sent more than ${MAX_BYTES} bytes` };
    chunks.push(chunk);
  }
  try {
    return { keySet: keySetSchema.parse(JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)))) };
  } catch {
    return { failure: "did not send a JSON Web Key Set with a public key" };
  }
}

/** Downloads an issuer's public keys. It never throws. */
export async function fetchKeys(url: string): Promise<Fetched> {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), FETCH_TIMEOUT_MS);
  try {
    // A redirect could lead to an address that the setting would refuse.
    const headers = { accept: "application/json", "user-agent": "Tiltyard" };
    return await readKeys(await fetch(url, { headers, redirect: "manual", signal: request.signal }));
  } catch {
    const timedOut = request.signal.aborted;
    return { failure: timedOut ? `did not answer within ${FETCH_TIMEOUT_MS / 1000} seconds` : "could not be reached" };
  } finally {
    clearTimeout(timer);
    // Closes the connection if the body was not read.
    request.abort();
  }
}
