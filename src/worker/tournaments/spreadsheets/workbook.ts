import { streamXlsxRows } from "hucre/xlsx";
import { accept, type Outcome } from "../../../api/problems.ts";
import type { RosterOptions } from "../../../api/rosters.ts";
import { headerScore } from "./headers.ts";
import { HEADER_WITHIN_ROWS, type Line, MAX_LINES } from "./lines.ts";
import { quoted, refuseFile, type Warning } from "./refusals.ts";
import { COPY_IT, outlineOf } from "./workbook-parts.ts";

interface Sheet {
  name: string;
  lines: Line[];
}

type Contents = Outcome<{ lines: Line[]; warnings: Warning[] }>;

/** Counts rows that hold only formatting too. */
const MAX_SHEET_ROWS = 10_000;
/** A spreadsheet keeps 15 digits of a number. */
const FIRST_ROUNDED = 1e15;

/** Reads the chosen sheet of an .xlsx file, or else its only visible sheet that has a roster's header. */
export async function readWorkbook(bytes: Uint8Array, choices: RosterOptions): Promise<Contents> {
  try {
    return await readRosterSheet(bytes, choices);
  } catch {
    return refuseFile("The workbook is damaged or cut short. Open it in a spreadsheet and save it again.");
  }
}

async function readRosterSheet(bytes: Uint8Array, { sheet: chosen, name: choice }: RosterOptions): Promise<Contents> {
  const outline = outlineOf(bytes);
  if (!outline.ok) return outline;
  const { sheets, warnings } = outline.value;
  const wanted = sheets.filter(({ name, isHidden }) => (chosen === undefined ? !isHidden : name === chosen));
  if (chosen !== undefined && wanted.length === 0) {
    return refuseFile(`There is no sheet ${quoted(chosen)}. Give ?sheet= one of ${listed(sheets)}.`);
  }

  const filled: string[] = [];
  let first: Sheet | undefined;
  let roster: Sheet | undefined;
  for (const { name } of wanted) {
    const lines = await linesOf(bytes, name);
    if (!lines.ok) return lines;
    if (lines.value.length === 0) continue;
    const sheet = { name, lines: lines.value };
    filled.push(name);
    first ??= sheet;
    if (!sheet.lines.slice(0, HEADER_WITHIN_ROWS).some(({ cells }) => headerScore(cells, choice) > 0)) continue;
    if (roster)
      return refuseFile(`Sheets ${listed([roster, sheet])} could each be the roster. Choose with ?sheet=NAME.`);
    roster = sheet;
  }
  const read = roster ?? first;
  const skipped = filled
    .filter((name) => name !== read?.name)
    .map((name) => ({ path: "file", message: `Sheet ${quoted(name)} was skipped, since it has no roster's header.` }));
  return accept({ lines: read?.lines ?? [], warnings: [...warnings, ...skipped] });
}

function listed(sheets: { name: string }[]): string {
  return sheets.map(({ name }) => quoted(name)).join(", ");
}

async function linesOf(bytes: Uint8Array, sheet: string): Promise<Outcome<Line[]>> {
  const lines: Line[] = [];
  let rows = 0;
  for await (const { index, values } of streamXlsxRows(bytes, { sheet, maxRows: MAX_SHEET_ROWS + 1 })) {
    rows += 1;
    if (rows > MAX_SHEET_ROWS) {
      return refuseFile(`Sheet ${quoted(sheet)} has over ${MAX_SHEET_ROWS} filled or formatted rows. ${COPY_IT}.`);
    }
    const cells = values.map(textOf);
    cells.length = cells.findLastIndex((cell) => cell.trim()) + 1;
    const dates = values.flatMap((value, column) => (value instanceof Date ? column : []));
    if (cells.length > 0) lines.push({ row: index + 1, cells, dates });
    if (lines.length >= MAX_LINES) break;
  }
  // Every row gets the same width, since a workbook's cells cannot have slipped as a CSV file's can.
  const width = Math.max(0, ...lines.map(({ cells }) => cells.length));
  for (const { cells } of lines) while (cells.length < width) cells.push("");
  return accept(lines);
}

function textOf(value: string | number | boolean | Date | null): string {
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? "#VALUE!";
  if (typeof value === "boolean") return String(value).toUpperCase();
  // Scientific notation makes the cell's reader refuse a number that has lost digits.
  if (typeof value === "number") {
    return Math.abs(value) >= FIRST_ROUNDED ? value.toExponential() : String(Number(value.toPrecision(15)));
  }
  return value ?? "";
}
