// Not only at the start of a cell: where the list separator is ";", Excel splits a comma-separated file at
// semicolons and ignores its quotes, so each of these marks can start a cell.
const START = String.raw`(?<=^|[;\t\r\n])`;
// Apostrophes count as padding, so that text which already begins with one gets another and reads back whole.
const FORMULA = String.raw`(?=['"\s\p{Cf}]*[=+\-@＝＋－＠]|'*[\t\r](?!\n))`;

const UNGUARDED = new RegExp(`${START}${FORMULA}|^(?='*\\r)`, "gu");
const GUARDED = new RegExp(`${START}'${FORMULA}|^'(?='*\\r)`, "gu");

/** Puts an apostrophe wherever a spreadsheet could see the start of a formula. */
export function guard(text: string): string {
  return text.replace(UNGUARDED, "'");
}

export function unguard(text: string): string {
  return text.replace(GUARDED, "");
}
