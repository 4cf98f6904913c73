import { strFromU8, unzipSync } from "fflate";
import { readXml } from "hucre/xml";
import { accept, type Outcome } from "../../../api/problems.ts";
import { refuseFile, type Warning } from "./refusals.ts";

export interface Outline {
  sheets: { name: string; isHidden: boolean }[];
  warnings: Warning[];
}

export const COPY_IT = "Copy the roster's cells into a new workbook, or save it as CSV";

const MAX_UNZIPPED_BYTES = 8 * 1024 * 1024;
const MAX_SHEETS = 20;
/** The reader makes every row as wide as its last cell, so a few far cells could fill the Worker's memory. */
const BEYOND_COLUMN_ZZ = /\sr\s*=\s*["']\$?[a-z]{3}/i;

/** What the reader passes over without a sign. */
const UNREAD: [RegExp, string][] = [
  [
    /formatCode="0{2,}"/,
    "The workbook shows some numbers with leading zeros that they do not have, so 007 is read as 7. If refs need their zeros, format them as text and enter them again.",
  ],
  [
    /<c (?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*<\/f>(<v ?\/>|<v><\/v>)?<\/c>/,
    "Some formulas have no saved result, so their cells were read as empty. Open the workbook in a spreadsheet and save it again.",
  ],
];

/** Checks a workbook's sizes before any sheet is parsed, and lists its sheets. Throws if the archive is damaged. */
export function outlineOf(bytes: Uint8Array): Outcome<Outline> {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter: (entry) => {
      // The reader holds each part to its stated size, but takes a size of 0 for no limit.
      if (entry.originalSize === 0 && (entry.size > 8 || entry.name.endsWith(".xml"))) throw new Error("No size");
      size += entry.originalSize;
      return size <= MAX_UNZIPPED_BYTES;
    },
  });
  if (size > MAX_UNZIPPED_BYTES) return refuseFile(`It is over 8 MiB when unzipped. ${COPY_IT}.`);
  const index = parts["xl/workbook.xml"];
  if (!index) return refuseFile('This is an .ods or other zipped file. Save it as .xlsx or "CSV UTF-8".');

  const { data } = readXml(index, { rowTag: "sheet", stripNamespaces: true, maxRows: MAX_SHEETS + 1 });
  if (data.length > MAX_SHEETS) return refuseFile(`It has more than ${MAX_SHEETS} sheets. ${COPY_IT}.`);
  const texts = Object.entries(parts).flatMap(([name, part]) => (/^xl\/.*\.xml$/.test(name) ? strFromU8(part) : []));
  if (texts.some((text) => text.includes("sheetData") && BEYOND_COLUMN_ZZ.test(text))) {
    return refuseFile(`It has values or formatting beyond column ZZ, the 702nd. ${COPY_IT}.`);
  }
  return accept({
    sheets: data.map((sheet) => ({ name: String(sheet["@name"]), isHidden: /hidden/i.test(String(sheet["@state"])) })),
    warnings: UNREAD.filter(([sign]) => texts.some((text) => sign.test(text))).map(([, message]) => ({
      path: "file",
      message,
    })),
  });
}
