import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { EXIT, Failure, messageOf } from "./failure.ts";

const MAX_BYTES = 16 * 1024 * 1024;

async function textOf(stream: AsyncIterable<Buffer>, source: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Failure(`${source} is over 16 MiB, which no transcript or ruleset is.`);
    chunks.push(chunk);
  }
  // Follows a byte order mark, which Windows tools write. PowerShell redirects in UTF-16.
  return legacyHookDecode(Buffer.concat(chunks));
}

async function download(url: string): Promise<string> {
  const response = await fetch(url, { signal: AbortSignal.timeout(30_000) });
  const text = response.body ? await textOf(Readable.fromWeb(response.body as ReadableStream), url) : "";
  if (response.ok) return text;
  const isProblem = response.headers.get("content-type")?.includes("problem+json");
  throw new Error(isProblem ? JSON.parse(text).detail : `the server answered ${response.status}`);
}

/** From a URL, a file, or standard input for "-". */
export async function readJson(source: string, isUrl: boolean): Promise<unknown> {
  let text: string;
  try {
    text = await (isUrl ? download(source) : textOf(source === "-" ? process.stdin : createReadStream(source), source));
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(`Cannot read ${source}: ${messageOf((error as Error).cause ?? error)}`, EXIT.usage);
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Failure(`${source} is not JSON: ${messageOf(error)}`);
  }
}
