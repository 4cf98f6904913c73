import { Buffer } from "node:buffer";
import { LIMITS } from "../../api/limits.ts";
import { invalidField } from "../../api/problems.ts";
import { RefusalError } from "./context.ts";

/** An oversized body is read up to this size, because replying first can reset the connection and lose the reply. */
const DRAIN_BYTES = 16 * 1024 * 1024;

/** Returns null if the body is larger than `limit`, whatever its Content-Length says. */
export async function readBytes(request: Request, limit: number): Promise<Uint8Array | null> {
  if (!request.body) return new Uint8Array();
  // Much faster than streaming, and safe because HTTP cuts a body off at its Content-Length.
  if (Number(request.headers.get("content-length") ?? Number.NaN) <= limit) {
    const bytes = new Uint8Array(await request.arrayBuffer());
    return bytes.length > limit ? null : bytes;
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body as AsyncIterable<Uint8Array>) {
    size += chunk.byteLength;
    if (size > DRAIN_BYTES) break;
    if (size <= limit) chunks.push(chunk);
  }
  return size > limit ? null : Buffer.concat(chunks);
}

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });

/** Ignores the Content-Type, since curl and some mobile libraries send a wrong one. An empty body parses as `{}`. */
export function parseJson(bytes: Uint8Array): unknown {
  let json: unknown;
  try {
    json = JSON.parse(utf8.decode(bytes).trim() || "{}");
  } catch (error) {
    const cause = error instanceof SyntaxError ? error.message : "it is not UTF-8";
    throw new RefusalError({ code: "malformed_json", detail: `The body is not JSON: ${cause}.` });
  }
  if (isDeeperThan(LIMITS.jsonDepth, json))
    throw new RefusalError(invalidField("", `Nested more than ${LIMITS.jsonDepth} deep`));
  return json;
}

function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(depth - 1, inner));
}
