import { strToU8, zipSync } from "fflate";
import { ARCHETYPES } from "../../src/rules/games/joust/names.ts";
import { readRoster } from "../../src/worker/tournaments/spreadsheets/roster.ts";

export type Upload = string | Uint8Array;

/** One byte for each character, for writing a legacy encoding by hand. */
export const bytes = (text: string) => Uint8Array.from(text, (character) => character.charCodeAt(0));

export function upload(file: Upload, choices = {}) {
  return readRoster(typeof file === "string" ? new TextEncoder().encode(file) : file, [...ARCHETYPES], choices);
}

export async function read(file: Upload, choices = {}) {
  const outcome = await upload(file, choices);
  if (!outcome.ok) throw new Error(outcome.refusal.detail);
  return outcome.value;
}

export async function namesIn(file: Upload, choices = {}) {
  return (await read(file, choices)).rows.map(({ name }) => name);
}

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const STYLES = `<styleSheet ${MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`;

/** A cell with this style shows a date. */
export const DATE_STYLE = 's="1"';

/** Text that starts with "<c" is taken as the cell's XML. */
function cellXml(cell: string | number): string {
  if (typeof cell === "number") return `<c><v>${cell}</v></c>`;
  return cell.startsWith("<c") ? cell : `<c t="inlineStr"><is><t xml:space="preserve">${cell}</t></is></c>`;
}

function relationships(targets: [type: string, path: string][]): string {
  const each = targets.map(
    ([type, path], i) => `<Relationship Id="rId${i}" Type="${RELATIONS}/${type}" Target="${path}"/>`,
  );
  return `<Relationships>${each.join("")}</Relationships>`;
}

/** Writes an .xlsx file. A sheet whose name starts with "Hidden" is hidden. `extra` adds or replaces parts. */
export function workbook(sheets: Record<string, (string | number)[][]>, extra: Record<string, string> = {}) {
  const names = Object.keys(sheets);
  const listed = names.map(
    (name, i) => `<sheet name="${name}" r:id="rId${i}" state="${name.startsWith("Hidden") ? "hidden" : "visible"}"/>`,
  );
  const parts = {
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ...names.map((_, i): [string, string] => ["worksheet", `worksheets/sheet${i}.xml`]),
      ["styles", "styles.xml"],
    ]),
    "xl/styles.xml": STYLES,
    ...Object.fromEntries(
      Object.values(sheets).map((rows, i) => [
        `xl/worksheets/sheet${i}.xml`,
        `<worksheet ${MAIN}><sheetData>${rows.map((row) => `<row>${row.map(cellXml).join("")}</row>`).join("")}</sheetData></worksheet>`,
      ]),
    ),
    ...extra,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
