// A formula can also start in the middle of a cell. Where the list separator is ";", Excel splits a comma-separated
// file at semicolons and ignores its quotes, so a new cell can start after any of these characters.
const START = String.raw`(?<=^|[;\t\r\n])`;
// Leading apostrophes are skipped, so that text such as '=1 gets a second one and is unchanged after a round trip.
const FORMULA = String.raw`(?=['"\s\p{Cf}]*[=+\-@＝＋－＠]|'*[\t\r](?!\n))`;

const UNESCAPED = new RegExp(`${START}${FORMULA}|^(?='*\\r)`, "gu");
const ESCAPED = new RegExp(`${START}'${FORMULA}|^'(?='*\\r)`, "gu");

/** Puts an apostrophe wherever a spreadsheet could see the start of a formula. */
export function escapeFormulas(text: string): string {
  return text.replace(UNESCAPED, "'");
}

export function unescapeFormulas(text: string): string {
  return text.replace(ESCAPED, "");
}
