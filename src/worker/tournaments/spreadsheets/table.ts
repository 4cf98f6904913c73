import { accept, type Outcome } from "../../../api/problems.ts";
import { findHeader } from "./header-row.ts";
import { type Line, MAX_ENTRANTS } from "./lines.ts";
import { refuseFile, refuseRow } from "./refusals.ts";

export interface Table {
  /** Titles and notes. */
  above: Line[];
  header: Line;
  body: Line[];
}

/** As wide as an Excel sheet. */
const MAX_COLUMNS = 16_384;

/** `choice` is the header of the name column, if the organizer has stated it. */
export function tableOf(lines: Line[], choice?: string): Outcome<Table> {
  if (lines.length === 0) return refuseFile('It is empty. Write the header "name", then one entrant a row.');
  const at = findHeader(lines, choice);
  if (!at.ok) return at;
  const header = lines[at.value] as Line;
  if (header.cells.length > MAX_COLUMNS) {
    return refuseRow(
      header.row,
      `It has more than ${MAX_COLUMNS} columns. Delete those that the roster does not need.`,
    );
  }
  const body = lines.slice(at.value + 1);
  if (body.length === 0) return refuseRow(header.row, "No entrants follow the header. Add one a row.");
  const extra = body[MAX_ENTRANTS];
  if (extra) return refuseRow(extra.row, `A roster holds at most ${MAX_ENTRANTS} entrants. Remove the rows from here.`);
  return accept({ above: lines.slice(0, at.value), header, body });
}
