import Papa from "papaparse";
import { accept, type Outcome } from "../../../api/problems.ts";
import { headerScore } from "./headers.ts";
import { HEADER_WITHIN_ROWS, type Line, MAX_LINES } from "./lines.ts";
import { quoted, refuseFile, refuseRow } from "./refusals.ts";

interface ParseAttempt {
  lines: Line[];
  /** The line with an unclosed or misplaced quote. Nothing after it can be trusted. */
  broken?: Line;
  score: number;
  width: number;
}

const DELIMITERS = [",", ";", "\t"];
/** A Markdown code fence, left by pasting from a chat. Its line is emptied, not removed, to keep the row numbers. */
const CODE_FENCE = /^```\w*$/gm;
/** Papa Parse searches ahead from every quote, so a file full of quotes would take it minutes. */
const MAX_QUOTES = 100_000;

/** Splits the text at the delimiter that gives the best header. `choice` is the header of the name column, if stated. */
export function readCsv(raw: string, choice?: string): Outcome<Line[]> {
  if (raw.split('"', MAX_QUOTES + 2).length > MAX_QUOTES + 1) {
    return refuseFile(`It has more than ${MAX_QUOTES} quotes. Delete the columns that the roster does not need.`);
  }
  const whole = `${raw.replace(/\r\n?/g, "\n").replace(CODE_FENCE, "")}\n`;
  // Excel hides a leading "sep=" line, so that line has no row number.
  const sep = /^"?sep=([,;\t|])"?[,;\t ]*\n/i.exec(whole);
  const text = whole.slice(sep?.[0].length ?? 0);

  // Try each delimiter. Papa's own detection expects rows of equal length, so it fails on title rows and single
  // columns.
  const attempts = (sep?.[1] ? [sep[1]] : DELIMITERS).map((delimiter) => split(text, delimiter, choice));
  const { lines, broken } = attempts.reduce((best, next) => (isBetter(next, best) ? next : best));
  if (broken) {
    const cell = broken.cells.find((text) => /["\n]/.test(text)) ?? "";
    return refuseRow(
      broken.row,
      `A quote is unclosed or misplaced at ${quoted(cell)}. Close it, and double any quote inside a quoted cell.`,
    );
  }
  return accept(lines);
}

function isBetter(next: ParseAttempt, best: ParseAttempt): boolean {
  if (next.score !== best.score) return next.score > best.score;
  if (next.width !== best.width) return next.width > best.width;
  return Boolean(best.broken) && !next.broken;
}

function split(text: string, delimiter: string, choice?: string): ParseAttempt {
  const lines: Line[] = [];
  let broken: Line | undefined;
  let row = 0;
  // Remove spaces before an opening quote, which Papa would treat as text. Whole cells are matched, to keep their
  // contents.
  const padded = new RegExp(`(^|[${delimiter}\\n])[ \\u00a0]*("[^"]*(?:""[^"]*)*")`, "g");
  Papa.parse<string[]>(text.replace(padded, "$1$2"), {
    delimiter,
    newline: "\n",
    fastMode: false,
    step: ({ data: cells, errors }, parser) => {
      row += 1;
      if (errors.length > 0) broken = { row, cells };
      else if (cells.some((cell) => cell.trim())) lines.push({ row, cells });
      if (broken || lines.length >= MAX_LINES) parser.abort();
    },
  });
  const scores = lines.slice(0, HEADER_WITHIN_ROWS).map(({ cells }) => headerScore(cells, choice));
  const score = Math.max(0, ...scores);
  const headerAt = score > 0 ? scores.indexOf(score) : -1;
  const width = Math.max(0, ...lines.slice(Math.max(0, headerAt)).map(({ cells }) => cells.length));
  return { lines, broken, score, width };
}
