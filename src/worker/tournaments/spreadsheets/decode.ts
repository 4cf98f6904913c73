import { isUtf8 } from "node:buffer";
import { accept, type Outcome } from "../../../api/problems.ts";
import { quoted, refuseFile } from "./refusals.ts";

/** Replaces bytes that could not be decoded, so that the error can name their row. */
export const UNREADABLE = "\ufffd";
export const STATE_ENCODING = 'Save as "CSV UTF-8", or state the encoding, such as ?charset=windows-1250';

const WESTERN = "windows-1252";

// What other encodings look like when read as Windows-1252: a non-Latin script, Mac or DOS accents,
// Central European letters, and UTF-8 pasted into the same file.
const MISREAD =
  /[¡-ÿ]{4,}|[ƒˆ˜‡‰]|(?<=[a-z])[ŠŒŽŸ‚†]|(?<=[A-Z])[ŠŽŸ‚](?=[a-z])|(?<=[A-Za-z])[„•¡-³¹-¿](?=[a-z])|ø[áéíì]|[áéíì]ø|[ÃÅ][¡-¿€-™Œ-˜]|â€|[\x80-\x9f]/g;

export interface Decoded {
  text: string;
  /** Nothing said what the encoding is, and it is not Unicode, so it was taken for Windows-1252. */
  isAssumed: boolean;
}

/**
 * No detection library is used, because each one tried misreads some short Windows-1252 rosters that 0.1.0 reads.
 * A byte-order mark outranks `charset`. So does the content when `charset` is UTF-8 or Latin-1, since HTTP libraries
 * send those two without looking at the file.
 */
export function decode(bytes: Uint8Array, charset?: string): Outcome<Decoded> {
  const stated = charset === undefined ? undefined : encodingNamed(charset);
  const isDefault = stated === "utf-8" || stated === WESTERN;
  const encoding = markedEncoding(bytes) ?? (isDefault ? undefined : stated) ?? unmarkedUnicode(bytes);
  if (!encoding && charset !== undefined && !stated) {
    return refuseFile(`The charset ${quoted(charset)} is not supported. ${STATE_ENCODING}.`);
  }
  const text = new TextDecoder(encoding ?? WESTERN).decode(bytes);
  if (text.includes("\0")) return refuseFile('This is not a text file. Save it as .xlsx or "CSV UTF-8".');
  const isAssumed = !encoding && stated !== WESTERN;
  return accept({ text: isAssumed ? text.replace(MISREAD, UNREADABLE) : text, isAssumed });
}

function encodingNamed(label: string): string | undefined {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

function markedEncoding([a, b, c]: Uint8Array): string | undefined {
  if (a === 0xef && b === 0xbb && c === 0xbf) return "utf-8";
  if (a === 0xff && b === 0xfe) return "utf-16le";
  return a === 0xfe && b === 0xff ? "utf-16be" : undefined;
}

function unmarkedUnicode(bytes: Uint8Array): string | undefined {
  if (!bytes.includes(0)) return isUtf8(bytes) ? "utf-8" : undefined;
  // Only the correct byte order produces line breaks. Counting zero bytes instead would fail on CJK names.
  return ["utf-16le", "utf-16be"].find((order) => /[ -~][\r\n]/.test(new TextDecoder(order).decode(bytes)));
}
