import type { Seat } from "../../../game/index.ts";
import { type StepPayoffs, solveRows } from "./step-payoffs.ts";

/**
 * - `blunder`, `mistake`: the move gave up chances against a perfect opponent, whatever came of it.
 * - `outguessed`: a sound move, after which the rider's chances fell because of what the opponent chose.
 * - `lost`: a perfect opponent would have won against any move.
 */
export type Verdict = "sound" | "outguessed" | "mistake" | "blunder" | "lost";

export interface Judgement {
  verdict: Verdict;
  /** The chance of winning that the move gave up against a perfect opponent. */
  cost: number;
  /** One perfect way to play the step, with its most frequent move first. There may be others. */
  equilibrium: { move: string; share: number }[];
}

const BLUNDER = 0.2;
/** The least cost of a mistake, and the least fall in chances that counts as being outguessed. */
const MISTAKE = 0.05;
const HOPELESS = 0.005;
/** The melee's solver breaks ties by moving a chance up to about this far. */
const TIE = 2e-4;
/** How often a rider is made to play the move that is being judged. */
const FORCED = 0.05;

/** To four decimals. Adding 0 turns a negative zero into a zero. */
export function rounded(chance: number): number {
  return Math.round(chance * 1e4) / 1e4 + 0;
}

/**
 * An opponent often has many equilibria, and one who is losing anyway can play anything, so measuring against just one
 * would miss a move that throws away a sure win. Instead the rider is forced to play the move now and then. Its cost is
 * what they lose each time, against an opponent who knows that.
 */
function costOf(rows: number[][], played: number[], value: number): number {
  const forced = rows.map((row) => row.map((chance, j) => (1 - FORCED) * chance + FORCED * (played[j] as number)));
  // The division magnifies the solver's rounding, so the fourth decimal would be noise.
  return Math.max(0, Math.round((1000 * (value - solveRows(forced).value)) / FORCED) / 1000);
}

function verdictOf(chance: number, cost: number, change: number): Verdict {
  if (chance < HOPELESS) return "lost";
  if (cost >= MISTAKE) return cost >= BLUNDER ? "blunder" : "mistake";
  return change <= -MISTAKE ? "outguessed" : "sound";
}

/** `change` is what the whole step did to the rider's chance. */
export function judge(payoffs: StepPayoffs, seat: Seat, move: string, change: number): Judgement {
  const moves = payoffs.moves[seat] as string[];
  const rows = seat === "a" ? payoffs.rows : moves.map((_, j) => payoffs.rows.map((row) => 1 - (row[j] as number)));
  const index = moves.indexOf(move);
  const played = rows[index] as number[];
  const solution = solveRows(rows);
  // If the move is perfect on its own, naming another as the equilibrium would look like a correction.
  const isPerfect = Math.min(...played) >= solution.value - TIE;
  const mix = isPerfect ? moves.map((each) => Number(each === move)) : solution.mix;
  const equilibrium = moves
    .map((each, i) => ({ move: each, share: rounded(mix[i] as number) }))
    .filter(({ share }) => share > 0)
    .sort((x, y) => y.share - x.share);
  const cost = equilibrium.some((each) => each.move === move) ? 0 : costOf(rows, played, solution.value);
  // An estimate can differ from the next step's chance even when the opponent had no guess to make.
  const wasGuess = played.length > 1;
  return { verdict: verdictOf(solution.value, cost, wasGuess ? change : 0), cost, equilibrium };
}
