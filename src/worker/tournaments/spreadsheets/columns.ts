import { accept, type Outcome } from "../../../api/problems.ts";
import { PLAYER_ID, resemblesId } from "./cells.ts";
import { type Field, headingOf } from "./headers.ts";
import { quoted, refuseRow } from "./refusals.ts";
import type { Line, Table } from "./table.ts";

export type Columns = Partial<Record<Field, number>>;

export function textAt({ cells }: Line, column: number | undefined): string {
  return column === undefined ? "" : (cells[column] ?? "").trim();
}

export function findColumns({ header, body }: Table): Outcome<Columns> {
  const headings = header.cells.map(headingOf);
  const columns: Columns = {};
  for (const [column, heading] of headings.entries()) {
    if (!heading) continue;
    const title = quoted(textAt(header, column));
    const filled = body.filter((line) => textAt(line, column));
    if (heading === "surname") {
      if (filled.length === 0) continue;
      return refuseRow(
        header.row,
        `${title} holds part of a name. Join the parts under "name" and delete this column.`,
      );
    }

    let field: Field;
    if (heading === "player" && headings.includes("name")) field = "playerId";
    else if (heading === "player" || heading === "id") {
      if (filled.length === 0) continue;
      const other = heading === "player" ? "name" : "ref";
      const isId = heading === "player" ? resemblesId : (text: string) => PLAYER_ID.test(text);
      const id = filled.find((line) => isId(textAt(line, column)));
      const nonId = filled.find((line) => !isId(textAt(line, column)));
      if (id && nonId) {
        return refuseRow(
          Math.max(id.row, nonId.row),
          `${title} could be ${other}s or ids: row ${nonId.row} has ${quoted(textAt(nonId, column))} and row ${id.row} has ${quoted(textAt(id, column))}. Use two columns, "${other}" and "player id".`,
        );
      }
      field = id ? "playerId" : other;
    } else field = heading;

    const taken = columns[field];
    if (taken !== undefined) {
      const both = `${quoted(textAt(header, taken))} and ${title}`;
      const what = field === "playerId" ? "player" : field;
      return refuseRow(header.row, `Two columns, ${both}, give the ${what}. Delete or rename one.`);
    }
    columns[field] = column;
  }
  if (columns.name === undefined && columns.playerId === undefined) {
    return refuseRow(header.row, 'No column holds names or player ids. Head one "name" or "player", and fill it.');
  }
  return accept(columns);
}
