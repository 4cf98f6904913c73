import type { z } from "zod";
import { nameSchema, placeholderCard } from "../../../api/players.ts";
import { accept, invalidFields, type Outcome, refuse } from "../../../api/problems.ts";
import type { Roster } from "../../../api/rosters.ts";
import { archetypeCell, exportedRefCell, nameCell, playerCell, refCell, seedCell } from "./cells.ts";
import { type Columns, describeColumns, findColumns, usedColumns } from "./columns.ts";
import { STATE_ENCODING } from "./decode.ts";
import { type Choices, readFile } from "./file.ts";
import { isEntrantHeader } from "./headers.ts";
import { filledCells, type Line, textAt } from "./lines.ts";
import { quoted, type Warning } from "./refusals.ts";
import { isMisplacedEntrant, rowShapeError } from "./row-checks.ts";
import { type Table, tableOf } from "./table.ts";

const EXPORTED_HEADER = "player,name,seed,ref,status,link";

export interface RosterRow {
  /** The row number that the organizer's spreadsheet shows. */
  row: number;
  name: string | null;
  playerId: string | null;
  seed: number | null;
  archetype: string | null;
  ref: string | null;
  /** The row has an id, beside the name that an export gives to a deleted player. */
  mayBeDeleted?: true;
}

export interface RosterFile {
  rows: RosterRow[];
  columns: Roster["columns"];
  warnings: Warning[];
}

interface CellReaders {
  cleanName(name: string): string;
  archetype: z.ZodType<string>;
  ref: z.ZodType<string>;
}

type Report = (message: string) => void;

/** Parses a roster. One bad row refuses the whole file, since a partial roster would be seeded wrongly. */
export async function readRoster(
  bytes: Uint8Array,
  archetypes: string[],
  choices: Choices = {},
): Promise<Outcome<RosterFile>> {
  const file = await readFile(bytes, choices);
  if (!file.ok) return file;
  const table = tableOf(file.value.lines, choices.name);
  if (!table.ok) return table;
  const columns = findColumns(table.value, choices.name);
  if (!columns.ok) return columns;
  const rows = readRows(table.value, columns.value, archetypes);
  if (!rows.ok) return rows;
  const warnings = [
    ...file.value.warnings,
    ...(file.value.isEncodingAssumed ? encodingWarning(table.value, columns.value) : []),
    ...rowWarnings(table.value, columns.value),
  ];
  return accept({ rows: rows.value, columns: describeColumns(table.value, columns.value), warnings });
}

function readRows(table: Table, columns: Columns, archetypes: string[]): Outcome<RosterRow[]> {
  // Names and refs in a file that Tiltyard exported are kept exactly, since they were valid when they were stored.
  const isExport = table.header.cells.join() === EXPORTED_HEADER;
  const readers = {
    cleanName: isExport ? (name: string) => name : normalizeName,
    archetype: archetypeCell(archetypes),
    ref: isExport ? exportedRefCell : refCell,
  };
  const errors = table.above
    .filter((line) => isMisplacedEntrant(line, table, columns))
    .map((line) => ({
      path: `row ${line.row}`,
      message: `${quoted(line.cells.join(","))} looks like an entrant, but the header is below it, in row ${table.header.row}. Move the header up, or delete the row.`,
    }));
  const entrants: RosterRow[] = [];
  const seen = new Map<string, RosterRow>();
  for (const line of table.body) {
    const report: Report = (message) => errors.push({ path: `row ${line.row}`, message });
    const shapeError = rowShapeError(line, table, columns);
    if (shapeError) {
      report(shapeError);
      continue;
    }
    const entrant = readEntrant(line, columns, readers, report);
    reportRepeats(entrant, seen, report);
    entrants.push(entrant);
  }
  return errors.length > 0 ? refuse(invalidFields(errors)) : accept(entrants);
}

function encodingWarning({ body }: Table, columns: Columns): Warning[] {
  const texts = body.flatMap((line) => usedColumns(columns).map((column) => textAt(line, column)));
  const doubtful = texts.filter((text) => /\P{ASCII}/u.test(text)).slice(0, 3);
  if (doubtful.length === 0) return [];
  const message = `The file is not Unicode, so it was read as Windows-1252. Check letters such as those in ${doubtful.map(quoted).join(", ")}. If they are wrong: ${STATE_ENCODING}.`;
  return [{ path: "file", message }];
}

function rowWarnings({ above, header, body }: Table, columns: Columns): Warning[] {
  const skipped = above.map((line) => ({
    path: `row ${line.row}`,
    message: `${quoted(filledCells(line).join(","))} was skipped, since it is above the header in row ${header.row}.`,
  }));
  // Only an export gets this far with such a ref.
  const doubtfulRefs = body.flatMap((line) => {
    const ref = textAt(line, columns.ref);
    const message = `The ref ${quoted(ref)} was kept as it is. Check that a spreadsheet has not changed it.`;
    return ref && !refCell.safeParse(ref).success ? { path: `row ${line.row}`, message } : [];
  });
  // With a single column, nothing shows that the last character of "Ida;" is a separator.
  const cut = header.cells.length === 1 ? body.find(({ cells }) => cells.length > 1) : undefined;
  const cuts = (cut ? [cut] : []).map((line) => ({
    path: `row ${line.row}`,
    message: `The separator after ${quoted(textAt(line, 0))} was dropped, as in any row like it. Put quotes around a name that ends in one.`,
  }));
  const possibleHeaders = body.slice(0, 1).flatMap(({ row, cells }) => {
    const word = cells.find(isEntrantHeader);
    const message = `It was read as an entrant. If ${quoted(word ?? "")} is a header, delete the rows above it.`;
    return word ? { path: `row ${row}`, message } : [];
  });
  return [...skipped, ...possibleHeaders, ...cuts, ...doubtfulRefs];
}

function normalizeName(name: string): string {
  return name
    .replaceAll("\u200b", "")
    .replace(/\p{Zs}+/gu, " ")
    .trim()
    .normalize();
}

function readEntrant(line: Line, columns: Columns, readers: CellReaders, report: Report): RosterRow {
  function read<T>(what: string, text: string, schema: z.ZodType<T>): T | null {
    if (!text) return null;
    const parsed = schema.safeParse(text);
    if (parsed.success) return parsed.data;
    report(`The ${what} ${quoted(text)} is not valid: ${parsed.error.issues[0]?.message}.`);
    return null;
  }

  const id = textAt(line, columns.playerId);
  const parts = [columns.name, columns.surname].map((column) => readers.cleanName(textAt(line, column)));
  const hasName = parts.some(Boolean);
  if (!id && !hasName) report(`${quoted(line.cells.join(","))} has no name or player. Add one, or delete the row.`);
  // Each part is read alone first, so that an error such as #REF! in one is noticed.
  const readParts = id ? [] : parts.filter(Boolean).map((part) => read("name", part, nameCell));
  const isJoined = readParts.length > 1 && !readParts.includes(null);
  return {
    row: line.row,
    name: isJoined ? read("name", readParts.join(" "), nameSchema) : (readParts[0] ?? null),
    playerId: read("player", id, playerCell),
    seed: read("seed", textAt(line, columns.seed), seedCell),
    archetype: read("archetype", textAt(line, columns.archetype), readers.archetype),
    ref: read("ref", textAt(line, columns.ref), readers.ref),
    ...(id && parts[0] === placeholderCard(id).name && { mayBeDeleted: true }),
  };
}

function reportRepeats(entrant: RosterRow, seen: Map<string, RosterRow>, report: Report): void {
  const { playerId: player, seed, ref, name } = entrant;
  for (const [what, value] of Object.entries({ player, seed, ref, name })) {
    if (value === null) continue;
    const key = `${what} ${what === "name" ? normalizeName(String(value)).toLowerCase() : value}`;
    const first = seen.get(key);
    if (!first) {
      seen.set(key, entrant);
      continue;
    }
    const repeat = `The ${what} ${quoted(String(value))} is also in row ${first.row}.`;
    if (what !== "name") report(`${repeat} Change one, or delete a row.`);
    else if (ref === null || first.ref === null) report(`${repeat} Delete a row, or give each its own ref.`);
  }
}
