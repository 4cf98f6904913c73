import { accept, type Outcome } from "../../../api/problems.ts";
import { PLAYER_ID } from "./cells.ts";
import { headerKey, headerScore, headingOf, isEntrantHeader, isSureHeader } from "./headers.ts";
import { filledCells, HEADER_WITHIN_ROWS, type Line, textAt } from "./lines.ts";
import { quoted, refuseRow } from "./refusals.ts";

interface Candidate {
  at: number;
  line: Line;
  score: number;
  /** The first column whose cell could head the entrants. */
  column: number;
  isSure: boolean;
}

/** Starts as an export's note or an event's title does, or holds a year or a bare number. */
const TITLE =
  /^#|: |:$|\b20\d\d\b|\t\d+$|^[^\t]*\b(cup|open|league|tournament|championship|event|roster|list|exported)\b/i;

/** Returns the index of the header among the lines, of which there is at least one. */
export function findHeader(lines: Line[], choice?: string): Outcome<number> {
  const all = lines.slice(0, HEADER_WITHIN_ROWS).flatMap((line, at): Candidate[] => {
    const score = headerScore(line.cells, choice);
    const column = line.cells.findIndex(isEntrantHeader);
    return score > 0 ? [{ at, line, score, column, isSure: line.cells.some(isSureHeader) }] : [];
  });
  const candidates = choice === undefined ? all.filter((each) => !isEntrantRow(each, all)) : all;
  const [best] = candidates.toSorted((a, b) => b.score - a.score);
  if (!best) return refuseHeaderless(lines[0] as Line, choice);

  const rival = choice === undefined ? rivalOf(best, candidates, lines) : undefined;
  if (rival) {
    const word = textAt(best.line, best.column);
    return refuseRow(
      best.line.row,
      `${quoted(word)} could be a header, or a value under row ${rival.row}, ${quoted(rival.cells.join(","))}. Delete the rows above the header, or say which column holds the names with ?name=HEADER.`,
    );
  }
  // Of two tables, take the first one's header. The second one's is then refused.
  const keys = best.line.cells.map(headerKey);
  const earlier = candidates.find(
    ({ at, line }) =>
      at < best.at - 1 &&
      line.cells.some((cell) => headingOf(cell) === "name") &&
      filledCells(line).every((cell) => keys.includes(headerKey(cell))),
  );
  return accept((earlier ?? best).at);
}

/** Whether the row continues a table whose header is above it, so that its header words are only names or answers. */
function isEntrantRow(candidate: Candidate, all: Candidate[]): boolean {
  const { at, line, score, column, isSure } = candidate;
  if (line.cells.some((cell) => headerKey(cell) === "name")) return false;
  return all.some((above) => {
    if (above.at >= at || filledCells(above.line).length < filledCells(line).length) return false;
    const isJoined = line.row - above.line.row === at - above.at;
    if (!isJoined) return false;
    // In another column, even a sure word is an answer, as in "Ida,Nickname" under "Your name,Show as".
    if (score < 2) return !isSure || column !== above.column;
    // Directly above, "Name,Spring Cup" could be a title.
    return !isSure && above.at < at - 1 && headingOf(textAt(above.line, column)) === "name";
  });
}

/** A row that could be the real header, when the best one rests on a single word such as "Player". */
function rivalOf({ at, line, score, column, isSure }: Candidate, all: Candidate[], lines: Line[]): Line | undefined {
  const below = lines.slice(at + 1).map((each) => textAt(each, column));
  if (isSure || score >= 2 || below.some((text) => PLAYER_ID.test(text))) return undefined;
  const isRepeated = below.includes(textAt(line, column));
  const previous = lines[at - 1];
  const isUnderTitle = previous && TITLE.test(filledCells(previous).join("\t")) && !/\d/.test(line.cells.join());
  if (isUnderTitle && !isRepeated) return undefined;
  return lines.slice(0, at).find((above, index) => {
    if (filledCells(above).length < filledCells(line).length) return false;
    const isJoined = line.row - above.row === at - index;
    return isJoined || isRepeated || all.some((each) => each.at === index && !each.isSure);
  });
}

function refuseHeaderless(first: Line, choice: string | undefined): Outcome<never> {
  const begins = `the file begins ${quoted(first.cells.join(","))}`;
  return refuseRow(
    first.row,
    choice === undefined
      ? `There is no header that is known: ${begins}. Say which column holds the names with ?name=HEADER, or add a row with "name" or "player" above the entrants, with commas, semicolons or tabs between columns.`
      : `No column is headed ${quoted(choice)}: ${begins}. Give ?name= one of the file's headers.`,
  );
}
