import { z } from "zod";
import { labelSchema } from "../../../api/common.ts";
import { nameSchema } from "../../../api/players.ts";
import { STATE_ENCODING, UNREADABLE } from "./decode.ts";
import { unescapeFormulas } from "./formulas.ts";

const REF_CHARACTERS = 100;
const HIGHEST_SEED = 1_000_000;
/** Far longer than any valid value. It limits the time that the regular expressions below can take. */
const MAX_CELL_LENGTH = 1000;

export const PLAYER_ID: RegExp = /^[0-9a-f]{32}$/i;
const SCIENTIFIC = /^\d([.,]\d+)?e\+\d+$/i;
const SHEET_ERROR = /^#(N\/A|NAME\?|(REF|VALUE|NUM|NULL|DIV\/0|ERROR|SPILL)!)$/;

const ROUNDED = "a spreadsheet rounded it into scientific notation. Format the column as text and enter it again";

/** Whether the text is a player id, or one that was mistyped or that a spreadsheet turned into a number. */
export function resemblesId(text: string): boolean {
  return /^([0-9a-f-]{20,}|\d+)$/i.test(text) || SCIENTIFIC.test(text);
}

/** Parses a whole number as spreadsheets write it. Returns NaN otherwise, and for 1.23E+03, which has lost a digit. */
function wholeNumber(text: string): number {
  const plain = text
    .replace(/[０-９]/g, (digit) => digit.normalize("NFKC"))
    .replace(/^'|(?<=\d)[\s'’](?=\d{3}\b)/g, "");
  const [, units, decimals = "", exponent = "0"] = /^(\d+)(?:[.,](\d+))?(?:e\+(\d+))?$/i.exec(plain) ?? [];
  const value = Number(`${units}.${decimals}e${exponent}`);
  return Number.isInteger(value) && Number(exponent) <= decimals.length ? value : Number.NaN;
}

/** ="007" is how many exporters keep Excel from dropping zeros. */
function cellText(text: string): string {
  return unescapeFormulas(/^="([^"]*)"$/.exec(text)?.[1] ?? text);
}

const cell = z
  .string()
  .max(MAX_CELL_LENGTH, "it is far too long. Shorten it")
  .refine((text) => !text.includes(UNREADABLE), `it has unreadable letters. ${STATE_ENCODING}`)
  .refine((text) => !SHEET_ERROR.test(text), "it is a formula's error. Type the value itself")
  .transform(cellText);

export const nameCell: z.ZodType<string> = cell
  .refine((text) => !PLAYER_ID.test(text), 'it is a player\'s id. Move it to a column headed "player"')
  .pipe(nameSchema);

export const playerCell: z.ZodType<string> = cell
  .refine((text) => !SCIENTIFIC.test(text), ROUNDED)
  .refine((text) => PLAYER_ID.test(text), 'an id has 32 hex digits. Copy it again, or put a name under "name"')
  .transform((text) => text.toLowerCase());

export const seedCell: z.ZodType<number> = cell
  .refine((text) => !/^\d{1,3}[.,]\d{3}$/.test(text), "the mark could mean thousands or decimals. Write digits only")
  .transform(wholeNumber)
  .refine(
    (seed) => seed >= 1 && seed <= HIGHEST_SEED,
    `use a whole number from 1 to ${HIGHEST_SEED}, or leave it empty`,
  );

export function archetypeCell(archetypes: string[]): z.ZodType<string> {
  const fix =
    archetypes.length > 0
      ? `use one of ${archetypes.join(", ")}, or leave it empty`
      : "this game has no archetypes. Empty the cell";
  return cell.transform((text) => text.toLowerCase()).refine((text) => archetypes.includes(text), fix);
}

export const refCell: z.ZodType<string> = cell
  .refine((text) => !SCIENTIFIC.test(text), ROUNDED)
  .pipe(labelSchema(REF_CHARACTERS));

/** A ref in Tiltyard's own export, where any text that the API accepts may stand, such as 1E+5 or #N/A. */
export const exportedRefCell: z.ZodType<string> = z
  .string()
  .max(MAX_CELL_LENGTH, "it is far too long. Shorten it")
  .transform(cellText)
  .pipe(labelSchema(REF_CHARACTERS));
