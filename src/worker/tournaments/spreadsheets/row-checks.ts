import { type Columns, textAt } from "./columns.ts";
import { headerScore, headingOf } from "./headers.ts";
import { quoted } from "./refusals.ts";
import type { Line, Table } from "./table.ts";

const FOOTER =
  /^(#\s|((grand |sub)?totals?|sum|count)(:.*|\s+\d+)?$|(exported|generated|printed|source|notes?)(:| on | by )|[-=_]{3,}$)/i;
const QUOTE_IT = "Put quotes around a value that holds a comma or semicolon";

/** Returns an error message if a row's cells do not line up with the header, or if the row is not an entrant. */
export function rowShapeError(line: Line, { header, body }: Table, columns: Columns): string | undefined {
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
  if (headerScore(line.cells) > 0 && Object.values(columns).every((column) => headingOf(textAt(line, column)))) {
    return `${quoted(line.cells.join(","))} looks like a second header, after row ${header.row}. Delete one of them.`;
  }
  if (FOOTER.test(name) && !textAt(line, columns.playerId) && !textAt(line, columns.ref)) {
    return `${quoted(name)} looks like a total or a note. Delete the row, or give it a ref if it is an entrant.`;
  }
  return undefined;
}
