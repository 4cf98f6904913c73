import { accept, type Outcome } from "../../../api/problems.ts";
import { refuseFile } from "./refusals.ts";

/** Replaces bytes that could not be decoded, so that the error can name their row. */
export const UNREADABLE = "\ufffd";

const SAVE_AS = 'Save it as "CSV UTF-8" and upload that.';

const OTHER_FORMATS: [RegExp, string][] = [
  [/^504b0304/, "an .xlsx, .ods or other zipped file"],
  [/^d0cf11e0/, "an .xls workbook"],
  [/^25504446/, "a PDF"],
  [/^1f8b/, "a gzip archive"],
  [/^(fffe0000|0000feff)/, "UTF-32 text"],
];

// The characters for bytes 0x80 to 0x9f. Some runtimes decode "windows-1252" as Latin-1, which lacks them.
const WINDOWS_1252 = "€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";

// What other encodings look like when read as Windows-1252: a non-Latin script, Mac or DOS accents,
// Central European letters, and UTF-8 pasted into the same file.
const MISREAD =
  /[¡-ÿ]{4,}|[ƒˆ˜‡‰]|(?<=[a-z])[ŠŒŽŸ‚†]|(?<=[A-Z])[ŠŽŸ‚](?=[a-z])|(?<=[A-Za-z])[„•¡-³¹-¿](?=[a-z])|[ÃÅ][¡-¿€-™Œ-˜]|â€/g;

export function decode(bytes: Uint8Array): Outcome<string> {
  const magic = Array.from(bytes.subarray(0, 4), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const other = OTHER_FORMATS.find(([start]) => start.test(magic));
  if (other) return refuseFile(`This is ${other[1]}. ${SAVE_AS}`);

  const text = textOf(bytes, magic);
  return text.includes("\0") ? refuseFile(`This is not a text file. ${SAVE_AS}`) : accept(text);
}

function textOf(bytes: Uint8Array, magic: string): string {
  if (magic.startsWith("efbbbf")) return new TextDecoder().decode(bytes);
  if (magic.startsWith("fffe")) return utf16(bytes, "le");
  if (magic.startsWith("feff")) return utf16(bytes, "be");
  if (bytes.includes(0)) {
    // Only the correct byte order produces line breaks. Counting zero bytes instead would fail on CJK names.
    return [utf16(bytes, "le"), utf16(bytes, "be")].find((text) => /[ -~][\r\n]/.test(text)) ?? "\0";
  }
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: false }).decode(bytes);
  } catch {
    return windows1252(bytes).replace(MISREAD, UNREADABLE);
  }
}

function utf16(bytes: Uint8Array, order: "le" | "be"): string {
  return new TextDecoder(`utf-16${order}`).decode(bytes);
}

function windows1252(bytes: Uint8Array): string {
  return new TextDecoder("latin1")
    .decode(bytes)
    .replace(/[\x80-\x9f]/g, (c) => WINDOWS_1252.charAt(c.charCodeAt(0) - 0x80));
}
