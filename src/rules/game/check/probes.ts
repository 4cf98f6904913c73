// Probes are junk and misspelled moves, sent to a game to find careless parsing.
import type { Dice } from "../dice.ts";
import { MAX_TEXT_LENGTH } from "./returned-values.ts";

/** Text that careless parsing takes for a move: a number, an index, a key of every object, or a separator. */
// biome-ignore format: one row for each kind
const JUNK = [
  "", " ", "junk", "/", ",", "|", "\n", "é♞", "{}", "[]",
  "0", "-0", "-1", "0.5", "1e0", "0x1", "999999999", "NaN", "Infinity",
  "null", "undefined", "true", "length", "constructor", "toString", "__proto__",
];

const MISSPELLINGS: ((move: string) => string)[] = [
  (move) => move.toUpperCase(),
  (move) => move.toLowerCase(),
  (move) => ` ${move}`,
  (move) => `${move} `,
  (move) => `${move}\n`,
  (move) => `${move}x`,
  (move) => `x${move}`,
  (move) => `${move}/`,
  (move) => `${move}/${move}`,
  (move) => `${move},${move}`,
  (move) => move.slice(1),
  (move) => move.slice(0, -1),
  (move) => move.replace(/\d+/, "0$&"),
  (move) => move.replace(/\d+/, "+$&"),
  (move) => move.replace(/\d+/, "-$&"),
  (move) => move.replace(/\d+/, "$&.0"),
  (move) => move.replace(/\d+/, "$&.5"),
  (move) => move.replace(/\d+/, (number) => String(Number(number) + 1)),
  (move) => move.replace(/\d+/, (number) => String(Number(number) - 1)),
  (move) => move.replace(/\d+$/, (number) => String(Number(number) + 1)),
  (move) => move.replace(/\d+$/, (number) => String(Number(number) - 1)),
];

export function pick<T>(dice: Dice, choices: readonly T[]): T {
  return choices[Math.floor(dice() * choices.length)] as T;
}

/** All the choices if there are few, or else `count` of them that are evenly spaced from a random start. */
export function sample<T>(dice: Dice, choices: readonly T[], count: number): T[] {
  if (choices.length <= count) return [...choices];
  const offset = dice();
  return Array.from({ length: count }, (_, i) => choices[Math.floor(((i + offset) * choices.length) / count)] as T);
}

/** Text that may or may not be a legal move: junk, and misspellings of the first, the last and another legal move. */
export function probesFrom(dice: Dice, legal: readonly string[]): string[] {
  const models = legal.length > 0 ? [legal[0], legal.at(-1), pick(dice, legal)] : [];
  const misspelled = models.flatMap((move) => MISSPELLINGS.map((misspell) => misspell(move as string)));
  return [...misspelled, ...JUNK].filter((move) => move.length <= MAX_TEXT_LENGTH);
}
