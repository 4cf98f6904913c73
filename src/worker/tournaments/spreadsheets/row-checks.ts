import { PLAYER_ID } from "./cells.ts";
import { type Columns, usedColumns } from "./columns.ts";
import { headerKey, headingOf, isEntrantHeader, isSureHeader } from "./headers.ts";
import { filledCells, type Line, textAt } from "./lines.ts";
import { quoted } from "./refusals.ts";
import type { Table } from "./table.ts";

const FOOTER =
  /^(#\s|((grand |sub)?totals?|sum|count)(:.*|\s+\d+)?$|(exported|generated|printed|source|notes?)(:| on | by )|[-=_]{3,}$)/i;
const PEOPLE = "(players?|entrants?|participants?|riders?|people|names|entries|records|rows|responses|registrations)";
/** Checked only in the last row, since an entrant could have such a name. */
const LAST_LINE = new RegExp(
  String.raw`^\(?((total:? )?\d+ (total )?${PEOPLE}( (in )?total| registered| found)?|\d+ (in )?total|((total|number of) )${PEOPLE}(:? \d+|:)?|${PEOPLE}: ?\d*|page \d+ of \d+|end of (list|report|file))\.?\)?$`,
  "i",
);
const QUOTE_IT = "Put quotes around a value that holds a comma or semicolon";

/** Returns an error message if a row's cells do not line up with the header, or if the row is not an entrant. */
export function rowShapeError(line: Line, table: Table, columns: Columns): string | undefined {
  const { header, body } = table;
  // Columns to the left of the first heading are ignored, since they often hold row numbers.
  const left = header.cells.findIndex((cell) => cell.trim());
  const stray = line.cells.find((cell, column) => column > left && cell.trim() && !textAt(header, column));
  if (stray) return `There are more cells than headers: ${quoted(stray)} has none. ${QUOTE_IT}, or head its column.`;

  // An unquoted comma in a name shifts the later cells right. The check above misses that if the last cell is empty.
  const width = header.cells.length;
  const next = columns.name === undefined ? undefined : columns.name + 1;
  const unchecked = next !== columns.seed && next !== columns.archetype && textAt(line, next);
  if (unchecked && line.cells.length > width && body.some(({ cells }) => cells.length === width)) {
    return `There are more cells than headers, so ${quoted(unchecked)} may be part of the name. ${QUOTE_IT}, or remove the last separator.`;
  }

  const name = textAt(line, columns.name);
  if (width > 1 && line.cells.length === 1 && /[,;\t]/.test(name)) {
    return `${quoted(name)} is all in one cell. Separate the cells as the header does.`;
  }
  if (isSecondHeader(line, table, columns)) {
    return `${quoted(line.cells.join(","))} looks like a second header, after row ${header.row}. Delete one of them, or give the row a ref if it is an entrant.`;
  }
  const isNote = FOOTER.test(name) || (line === body.at(-1) && LAST_LINE.test(name));
  if (isNote && !textAt(line, columns.playerId) && !textAt(line, columns.ref)) {
    return `${quoted(name)} looks like a total or a note. Delete the row, or give it a ref if it is an entrant.`;
  }
  const date = usedColumns(columns).find((column) => line.dates?.includes(column));
  if (date !== undefined) {
    return `The spreadsheet has turned the cell under ${quoted(textAt(header, date))} into the date ${textAt(line, date)}. Format the column as text and enter it again.`;
  }
  return undefined;
}

/** One word such as "Rider" is an entrant's name, unless the row repeats the header. */
function isSecondHeader(line: Line, { header, body }: Table, columns: Columns): boolean {
  const keys = (each: Line) => filledCells(each).map(headerKey).join();
  const repeats = (column: number) => headerKey(textAt(line, column)) === headerKey(textAt(header, column));
  if (usedColumns(columns).every(repeats) && keys(line) === keys(header)) return true;
  const used = usedColumns(columns).map((column) => textAt(line, column));
  // The header that was found may be a title, as "Players" is above "Username".
  const isFirst = line === body[0];
  if (isFirst && keys(line).split(",").includes("name")) return true;
  if (!used.every(headingOf) || !used.some(isEntrantHeader)) return false;
  return used.length > 1 || used.some(isSureHeader) || (isFirst && headerKey(used.join()) !== "rider");
}

/** Whether a row above the header is surely an entrant, as when the header was sorted along with them. */
export function isMisplacedEntrant(line: Line, { above, header, body }: Table, columns: Columns): boolean {
  if (PLAYER_ID.test(textAt(line, columns.playerId))) return true;
  const [name, seed] = [textAt(line, columns.name), textAt(line, columns.seed)];
  const isJoined = header.row - line.row === above.length - above.indexOf(line);
  if (!isJoined || !name || name.endsWith(":") || headingOf(name) || FOOTER.test(name)) return false;
  const isFreeSeed = /^[1-9]\d*$/.test(seed) && !body.some((each) => textAt(each, columns.seed) === seed);
  return isFreeSeed && Number(seed) <= above.length + body.length;
}
