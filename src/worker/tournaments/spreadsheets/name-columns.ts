import { accept, type Outcome } from "../../../api/problems.ts";
import { chosenColumns, type Heading, headerKey, headingOf } from "./headers.ts";
import { textAt } from "./lines.ts";
import { quoted, refuseRow } from "./refusals.ts";
import type { Table } from "./table.ts";

/** With `surname`, the two columns are joined. */
export interface NameColumns {
  name?: number;
  surname?: number;
}

export const CHOOSE_NAME = "Choose with ?name=HEADER, or join two columns with ?name=FIRST,LAST";

/** Headers that mean the whole name in one file, and half of it in another. */
const VAGUE = ["name", "names", "nom", "nombre", "naam", "nome"];
/** Beside one of these, a vague header means the surname. */
const BESIDE_SURNAME = ["vorname", "prénom", "prenom", "voornaam"];

export function chosenName({ header }: Table, choice: string): Outcome<NameColumns> {
  const found = chosenColumns(header.cells, choice);
  if (found.some((columns) => columns.length > 1)) {
    return refuseRow(header.row, `Two columns match ?name=${quoted(choice)}. Delete or rename one.`);
  }
  const [name, surname] = new Set(found.flat());
  return accept({ name, surname });
}

/** `named` is the column that is headed "name", or a "player" column that holds names. */
export function findName(table: Table, named: number | undefined): Outcome<NameColumns> {
  const { header, body } = table;
  const filled = (heading: Heading) =>
    header.cells.flatMap((cell, column) =>
      headingOf(cell) === heading && body.some((line) => textAt(line, column)) ? column : [],
    );
  const [aliases, firsts, surnames] = [filled("alias"), filled("firstName"), filled("surname")];
  const ambiguous = (columns: number[]) => {
    const titles = columns.slice(0, 3).map((column) => quoted(textAt(header, column)));
    return refuseRow(header.row, `The name could be in ${titles.join(" or ")}. ${CHOOSE_NAME}.`);
  };
  const [[first], [surname]] = [firsts, surnames];
  const parts = [...firsts, ...surnames];

  const vagueAlias = aliases.find((column) => VAGUE.includes(headerKey(textAt(header, column))));
  const whole = named ?? vagueAlias;
  if (whole === undefined) {
    if (aliases.length + Math.max(firsts.length, surnames.length) > 1) return ambiguous([...aliases, ...parts]);
    if (first !== undefined) return accept({ name: first, surname });
    return accept({ name: aliases[0] });
  }

  const [part] = parts;
  const isVague = VAGUE.includes(headerKey(textAt(header, whole)));
  if (!isVague || part === undefined || parts.length > 1 || includesPart(table, whole, part)) {
    return accept({ name: whole });
  }
  if (part === surname) return accept({ name: whole, surname });
  if (BESIDE_SURNAME.includes(headerKey(textAt(header, part)))) return accept({ name: part, surname: whole });
  return ambiguous([whole, part]);
}

/** Whether most names already contain the part, as "Ida Marsh" contains "Ida". */
function includesPart({ body }: Table, whole: number, part: number): boolean {
  const words = (text: string) => ` ${text.toLowerCase().replace(/[\s,]+/g, " ")} `;
  const pairs = body
    .map((line) => [words(textAt(line, whole)), words(textAt(line, part))] as const)
    .filter((pair) => pair.every((text) => text.trim()));
  return 2 * pairs.filter(([name, piece]) => name.includes(piece)).length > pairs.length;
}
