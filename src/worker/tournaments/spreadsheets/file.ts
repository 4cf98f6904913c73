import { Buffer } from "node:buffer";
import { LIMITS } from "../../../api/limits.ts";
import { accept, type Outcome } from "../../../api/problems.ts";
import type { RosterOptions } from "../../../api/rosters.ts";
import { readCsv } from "./csv.ts";
import { decode } from "./decode.ts";
import type { Line } from "./lines.ts";
import { refuseFile, type Warning } from "./refusals.ts";
import { readWorkbook } from "./workbook.ts";

export type Choices = Omit<RosterOptions, "dryRun">;

export interface FileContents {
  lines: Line[];
  warnings: Warning[];
  isEncodingAssumed?: boolean;
}

const ZIP = "504b0304";
const OTHER_FORMATS: [RegExp, string][] = [
  [/^d0cf11e0/, "an .xls workbook, or one with a password"],
  [/^25504446/, "a PDF"],
  [/^1f8b/, "a gzip archive"],
  [/^(fffe0000|0000feff)/, "UTF-32 text"],
];

/** Tells the format from the first bytes, since clients label files carelessly. */
export async function readFile(bytes: Uint8Array, choices: Choices): Promise<Outcome<FileContents>> {
  if (bytes.length > LIMITS.rosterBytes) {
    return refuseFile("It is over 1 MiB. Delete the columns that the roster does not need.");
  }
  const magic = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  if (magic === ZIP) return readWorkbook(bytes, choices);
  const other = OTHER_FORMATS.find(([start]) => start.test(magic));
  if (other) return refuseFile(`This is ${other[1]}. Save it as a plain .xlsx or "CSV UTF-8", and upload that.`);

  const decoded = decode(bytes, choices.charset);
  if (!decoded.ok) return decoded;
  const lines = readCsv(decoded.value.text, choices.name);
  return lines.ok ? accept({ lines: lines.value, warnings: [], isEncodingAssumed: decoded.value.isAssumed }) : lines;
}
