import { accept, type Outcome } from "../../../api/problems.ts";
import type { Roster } from "../../../api/rosters.ts";
import { PLAYER_ID, resemblesId } from "./cells.ts";
import { type Field, headingOf } from "./headers.ts";
import { type Line, textAt } from "./lines.ts";
import { CHOOSE_NAME, chosenName, findName } from "./name-columns.ts";
import { quoted, refuseRow } from "./refusals.ts";
import type { Table } from "./table.ts";

export type Columns = Partial<Record<Field | "surname", number>>;

/** `choice` is the header of the name column, if the organizer has stated it. */
export function findColumns(table: Table, choice?: string): Outcome<Columns> {
  const { header } = table;
  const chosen = choice === undefined ? undefined : chosenName(table, choice);
  if (chosen && !chosen.ok) return chosen;
  const columns: Columns = { ...chosen?.value };
  for (const column of header.cells.keys()) {
    if (column === columns.name || column === columns.surname) continue;
    const found = fieldOf(table, column, chosen !== undefined);
    if (!found.ok) return found;
    const field = found.value;
    if (!field || (chosen && field === "name")) continue;
    const taken = columns[field];
    if (taken !== undefined) {
      const both = `${quoted(textAt(header, taken))} and ${quoted(textAt(header, column))}`;
      const fix = field === "name" ? CHOOSE_NAME : "Delete or rename one";
      return refuseRow(
        header.row,
        `Two columns, ${both}, give the ${field === "playerId" ? "player" : field}. ${fix}.`,
      );
    }
    columns[field] = column;
  }
  const name = chosen ?? findName(table, columns.name);
  // Ids are enough, so an unclear name matters only in rows without one.
  if (!name.ok) return table.body.every((line) => textAt(line, columns.playerId)) ? accept(columns) : name;
  if (name.value.name === undefined && columns.playerId === undefined) {
    return refuseRow(
      header.row,
      'No column holds names or player ids. Head one "name" or "player" and fill it, or choose one with ?name=HEADER.',
    );
  }
  return accept({ ...columns, ...name.value });
}

function fieldOf({ header, body }: Table, column: number, isNameChosen: boolean): Outcome<Field | null> {
  const heading = headingOf(textAt(header, column));
  if (!heading || heading === "alias" || heading === "firstName" || heading === "surname") return accept(null);
  if (heading === "otherSeed") return accept(hasHeading(header, "seed") ? null : "seed");
  if (heading !== "player" && heading !== "id") return accept(heading);
  if (heading === "player" && !isNameChosen && hasHeading(header, "name")) return accept("playerId");

  const filled = body.filter((line) => textAt(line, column));
  const other = heading === "player" ? "name" : "ref";
  const isId = heading === "player" && !isNameChosen ? resemblesId : (text: string) => PLAYER_ID.test(text);
  const id = filled.find((line) => isId(textAt(line, column)));
  const nonId = filled.find((line) => !isId(textAt(line, column)));
  if (id && nonId) {
    return refuseRow(
      Math.max(id.row, nonId.row),
      `${quoted(textAt(header, column))} could be ${other}s or ids: row ${nonId.row} has ${quoted(textAt(nonId, column))} and row ${id.row} has ${quoted(textAt(id, column))}. Use two columns, "${other}" and "player id".`,
    );
  }
  if (id) return accept("playerId");
  return accept(nonId ? other : null);
}

function hasHeading({ cells }: Line, field: Field): boolean {
  return cells.some((cell) => headingOf(cell) === field);
}

export function usedColumns(columns: Columns): number[] {
  return Object.values(columns).filter((column) => column !== undefined);
}

/** Lists the headers in the file's order. A filled column without a header is listed by its number. */
export function describeColumns({ header, body }: Table, columns: Columns): Roster["columns"] {
  const used = usedColumns(columns);
  const report: Roster["columns"] = { used: [], ignored: [] };
  const filled = new Set<number>();
  for (const { cells } of body) for (const [column, cell] of cells.entries()) if (cell.trim()) filled.add(column);
  for (const column of header.cells.keys()) {
    const title = textAt(header, column) || (filled.has(column) ? `column ${column + 1}` : "");
    if (title) report[used.includes(column) ? "used" : "ignored"].push(title);
  }
  return report;
}
