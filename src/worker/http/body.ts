import { Buffer } from "node:buffer";
import { LIMITS } from "../../api/limits.ts";
import { invalidField } from "../../api/problems.ts";
import { RefusalError } from "./context.ts";

/** Answering before the body has been read can reset the connection, and lose the answer. */
const DRAIN_BYTES = 16 * 1024 * 1024;

/** Null if the body is larger than `limit`, whatever its Content-Length claims. */
export async function readBytes(request: Request, limit: number): Promise<Uint8Array | null> {
  if (!request.body) return new Uint8Array();
  // Much quicker than a stream, and HTTP itself holds a body to its stated length.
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

/** The Content-Type is not consulted, since curl and some mobile stacks send a wrong one. No body means `{}`. */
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
