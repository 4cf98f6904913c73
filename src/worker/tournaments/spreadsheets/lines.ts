/** A row that is not empty. */
export interface Line {
  /** The row number that the organizer's spreadsheet shows. */
  row: number;
  cells: string[];
  /** The columns in which a workbook has a date, and not the text that was typed. */
  dates?: number[];
}

export const MAX_ENTRANTS = 1024;
export const HEADER_WITHIN_ROWS = 50;
/** A reader may stop at this many lines, since the file is then refused. */
export const MAX_LINES: number = HEADER_WITHIN_ROWS + MAX_ENTRANTS + 1;

export function textAt({ cells }: Line, column: number | undefined): string {
  return column === undefined ? "" : (cells[column] ?? "").trim();
}

export function filledCells({ cells }: Line): string[] {
  return cells.map((cell) => cell.trim()).filter(Boolean);
}
