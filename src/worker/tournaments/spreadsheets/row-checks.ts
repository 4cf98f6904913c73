import { type Columns, textAt } from "./columns.ts";
import { headerScore, headingOf } from "./headers.ts";
import { shown } from "./refusals.ts";
import type { Line, Table } from "./table.ts";

const FOOTER =
  /^(#\s|((grand |sub)?totals?|sum|count)(:.*|\s+\d+)?$|(exported|generated|printed|source|notes?)(:| on | by )|[-=_]{3,}$)/i;
const QUOTE_IT = "Put quotes around a value that holds a comma or semicolon";

/** Why a row's cells cannot be trusted to be an entrant's, each under its own header. */
export function shapeFault(line: Line, { header, body }: Table, columns: Columns): string | undefined {
  // Columns left of the first header are let be: that is where row numbers go.
  const left = header.cells.findIndex((cell) => cell.trim());
  const stray = line.cells.find((cell, column) => column > left && cell.trim() && !textAt(header, column));
  if (stray) return `There are more cells than headers: ${shown(stray)} has none. ${QUOTE_IT}, or head its column.`;

  // An unquoted comma in a name pushes the rest along, unseen if the last cell is empty.
  const width = header.cells.length;
  const next = columns.name === undefined ? undefined : columns.name + 1;
  const unchecked = next !== columns.seed && next !== columns.archetype && textAt(line, next);
  if (unchecked && line.cells.length > width && body.some(({ cells }) => cells.length === width)) {
    return `There are more cells than headers, so ${shown(unchecked)} may be part of the name. ${QUOTE_IT}, or remove the last separator.`;
  }

  const name = textAt(line, columns.name);
  if (width > 1 && line.cells.length === 1 && /[,;\t]/.test(name)) {
    return `${shown(name)} is all in one cell. Separate the cells as the header does.`;
  }
  if (headerScore(line.cells) > 0 && Object.values(columns).every((column) => headingOf(textAt(line, column)))) {
    return `${shown(line.cells.join(","))} looks like a second header, after row ${header.row}. Delete one of them.`;
  }
  if (FOOTER.test(name) && !textAt(line, columns.playerId) && !textAt(line, columns.ref)) {
    return `${shown(name)} looks like a total or a note. Delete the row, or give it a ref if it is an entrant.`;
  }
  return undefined;
}
