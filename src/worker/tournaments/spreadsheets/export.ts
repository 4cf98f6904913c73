import Papa from "papaparse";
import { escapeFormulas } from "./formulas.ts";

/** Without the byte-order mark, Excel reads UTF-8 as the local code page. */
export function writeCsv(header: string[], rows: (string | number | null)[][]): string {
  // Papa's own escapeFormulae looks only at a cell's first character.
  const escaped = [header, ...rows].map((row) =>
    row.map((cell) => (typeof cell === "string" ? escapeFormulas(cell) : cell)),
  );
  const quotes = (cell: unknown) => typeof cell === "string" && /[;\t]/.test(cell);
  return `\ufeff${Papa.unparse(escaped, { newline: "\r\n", quotes })}\r\n`;
}
