import type { z } from "zod";
import { LIMITS } from "../../../api/limits.ts";
import { accept, invalidFields, type Outcome, refuse } from "../../../api/problems.ts";
import { archetypeCell, nameCell, playerCell, refCell, seedCell } from "./cells.ts";
import { type Columns, findColumns, textAt } from "./columns.ts";
import { decode } from "./decode.ts";
import { quoted, refuseFile } from "./refusals.ts";
import { rowShapeError } from "./row-checks.ts";
import { type Line, readTable } from "./table.ts";

const ROSTER_ENTRANTS = 1024;

const EXPORTED_HEADER = "player,name,seed,ref,status,link";

export interface RosterRow {
  /** The row number that the organizer's spreadsheet shows. */
  row: number;
  name: string | null;
  playerId: string | null;
  seed: number | null;
  archetype: string | null;
  ref: string | null;
}

interface CellReaders {
  cleanName(name: string): string;
  archetype: z.ZodType<string>;
}

type Report = (message: string) => void;

/** Parses a roster. One bad row refuses the whole file, since a partial roster would be seeded wrongly. */
export function readRoster(bytes: Uint8Array, archetypes: string[]): Outcome<RosterRow[]> {
  if (bytes.length > LIMITS.rosterBytes)
    return refuseFile("It is over 1 MiB. Delete the columns that the roster does not need.");
  const text = decode(bytes);
  if (!text.ok) return text;
  const table = readTable(text.value, ROSTER_ENTRANTS);
  if (!table.ok) return table;
  const columns = findColumns(table.value);
  if (!columns.ok) return columns;

  // Names in a file that Tiltyard exported are kept exactly, since the players chose their spacing.
  const cleanName = table.value.header.cells.join() === EXPORTED_HEADER ? (name: string) => name : normalizeName;
  const archetype = archetypeCell(archetypes);
  const errors: { path: string; message: string }[] = [];
  const entrants: RosterRow[] = [];
  const seen = new Map<string, RosterRow>();
  for (const line of table.value.body) {
    const report: Report = (message) => errors.push({ path: `row ${line.row}`, message });
    const shapeError = rowShapeError(line, table.value, columns.value);
    if (shapeError) {
      report(shapeError);
      continue;
    }
    const entrant = readEntrant(line, columns.value, { cleanName, archetype }, report);
    reportRepeats(entrant, seen, report);
    entrants.push(entrant);
  }
  return errors.length > 0 ? refuse(invalidFields(errors)) : accept(entrants);
}

function normalizeName(name: string): string {
  return name
    .replaceAll("\u200b", "")
    .replace(/\p{Zs}+/gu, " ")
    .trim()
    .normalize();
}

function readEntrant(line: Line, columns: Columns, { cleanName, archetype }: CellReaders, report: Report): RosterRow {
  function read<T>(what: string, text: string, schema: z.ZodType<T>): T | null {
    if (!text) return null;
    const parsed = schema.safeParse(text);
    if (parsed.success) return parsed.data;
    report(`The ${what} ${quoted(text)} is not valid: ${parsed.error.issues[0]?.message}.`);
    return null;
  }

  const id = textAt(line, columns.playerId);
  const name = cleanName(textAt(line, columns.name));
  if (!id && !name) report(`${quoted(line.cells.join(","))} has no name or player. Add one, or delete the row.`);
  return {
    row: line.row,
    name: id ? null : read("name", name, nameCell),
    playerId: read("player", id, playerCell),
    seed: read("seed", textAt(line, columns.seed), seedCell),
    archetype: read("archetype", textAt(line, columns.archetype), archetype),
    ref: read("ref", textAt(line, columns.ref), refCell),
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
