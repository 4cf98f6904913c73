import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import type { SigningKey } from "../rules/referee/signature.ts";
import type { Transcript } from "../rules/referee/transcript.ts";
import { verifyTranscript } from "../rules/verify.ts";
import { EXIT, Failure, messageOf, printable } from "./failure.ts";

const MAX_BYTES = 16 * 1024 * 1024;

/** Windows tools save with a byte order mark, and PowerShell redirects in UTF-16. */
async function textOf(stream: AsyncIterable<Buffer>, source: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Failure(`Not verified. ${source} is over 16 MiB, which no transcript is.`);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.subarray(0, 2).toString("hex")] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

async function download(url: string): Promise<string> {
  const response = await fetch(url, { signal: AbortSignal.timeout(30_000) });
  const text = response.body ? await textOf(Readable.fromWeb(response.body as ReadableStream), url) : "";
  if (response.ok) return text;
  const isProblem = response.headers.get("content-type")?.includes("problem+json");
  throw new Error(isProblem ? JSON.parse(text).detail : `the server answered ${response.status}`);
}

async function readJson(source: string, isUrl: boolean): Promise<unknown> {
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
    throw new Failure(`Not verified. ${source} is not JSON: ${messageOf(error)}`);
  }
}

function outcomeOf({ result, abortReason }: Transcript): string {
  if (!result) return `aborted (${abortReason})`;
  return `${result.winner ? `seat ${result.winner} won` : "drawn"} (${result.reason})`;
}

/** A signature shows only that nothing was changed, unless the key is one that the reader has reason to trust. */
async function whoseKey({ signature }: Transcript, url: string | null, pinned?: string): Promise<string> {
  const { keyId, publicKey } = signature;
  if (pinned) {
    if (pinned.toLowerCase() === publicKey) return "the key that you gave";
    throw new Failure(`Not verified. It is signed by key ${keyId}, which is not the key that you gave.`);
  }
  if (!url) return "not checked offline: compare it with the server's /v1/signing-keys, or pass --key";
  const { origin } = new URL(url);
  const { items } = (await readJson(`${origin}/v1/signing-keys`, true)) as { items?: SigningKey[] };
  if (Array.isArray(items) && items.some((key) => key?.publicKey === publicKey)) return origin;
  throw new Failure(`Not verified. It is signed by key ${keyId}, which ${origin} does not publish.`);
}

export async function verify(source: string, { key }: { key?: string }): Promise<void> {
  const url = /^https?:\/\//i.test(source) ? source.replace(/(\/v1\/matches\/[^/?]+)\/?$/, "$1/transcript") : null;
  const verification = verifyTranscript(await readJson(url ?? source, url !== null));
  if (!verification.ok) throw new Failure(`Not verified. ${verification.fault}`);
  const { transcript, builtInRuleset } = verification;
  const { id, game, ruleset, steps, signature } = transcript;
  const owner = await whoseKey(transcript, url, key);
  console.log(
    printable(`Verified match ${id}
  Game        ${game}, ${ruleset.id} (${builtInRuleset ? "equal to the built-in ruleset" : "a custom ruleset"})
  Replay      ${steps.length} steps; every commitment, loadout and clock holds
  Result      ${outcomeOf(transcript)}
  Signed by   key ${signature.keyId} (${signature.publicKey})
  Whose key   ${owner}`),
  );
}
