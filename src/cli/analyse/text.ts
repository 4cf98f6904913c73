import { SEATS } from "../../rules/game/seats.ts";
import type {
  AnalysedPosition,
  AnalysedStep,
  Decision,
  JoustAnalysis,
} from "../../rules/games/joust/analysis/analyse.ts";
import type { Joust } from "../../rules/games/joust/flow.ts";
import type { Transcript } from "../../rules/referee/transcript.ts";

const COSTLIEST = 5;

const amount = (share: number, exact: boolean) => `${exact ? "" : "~"}${(share * 100).toFixed(1)}`;

function titleOf({ name, exchange }: AnalysedStep): string {
  return name === "melee" ? `round ${exchange}` : `pass ${exchange}${name === "shift" ? ", shift" : ""}`;
}

function cellOf(decision: Decision | undefined): string {
  if (!decision) return "";
  const notes = [
    ...(decision.silent ? ["out of time"] : []),
    ...(decision.verdict === "sound" ? [] : [decision.verdict]),
  ];
  return notes.length > 0 ? `${decision.move} (${notes.join(", ")})` : decision.move;
}

function table({ start, steps }: JoustAnalysis): string {
  const chances = (position: AnalysedPosition) => SEATS.map((seat) => amount(position.chances[seat], position.exact));
  const rows = [
    ["Step", "", "Seat a", "Seat b", "a %", "b %"],
    ["", "start", "", "", ...chances(start)],
    ...steps.map((step) => [
      String(step.number),
      titleOf(step),
      ...SEATS.map((seat) => cellOf(step.decisions.find((decision) => decision.seat === seat))),
      ...chances(step.after),
    ]),
  ];
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const pad = (cell: string, i: number) => (i === 0 || i > 3 ? cell.padStart(width(i)) : cell.padEnd(width(i)));
  return rows.map((row) => row.map(pad).join("  ")).join("\n");
}

/** The decisions with one of these verdicts, with the greatest `size` first. */
function section(
  title: string,
  steps: AnalysedStep[],
  verdicts: string[],
  size: (decision: Decision) => number,
): string {
  const lines = steps
    .flatMap((step) => step.decisions.map((decision) => ({ step, decision })))
    .filter(({ decision }) => verdicts.includes(decision.verdict))
    .sort((x, y) => size(y.decision) - size(x.decision))
    .slice(0, COSTLIEST)
    .map(({ step, decision }) => {
      const mix = decision.equilibrium.map(({ move, share }) => `${move} ${Math.round(share * 100) || "<1"}%`);
      return `  ${amount(size(decision), step.exact).padStart(5)}  Step ${step.number} (${titleOf(step)}), seat ${decision.seat}: ${cellOf(decision)}
         Perfect play: ${mix.join(", ")}`;
    });
  return [title, ...(lines.length > 0 ? lines : ["  None."])].join("\n");
}

function exactness({ start }: JoustAnalysis, triedExact: boolean): string {
  if (start.exact) return "Every figure is exact to 0.1.";
  const advice = triedExact ? "This ruleset is too hard to solve exactly." : "Add --exact to solve them.";
  return `Figures with ~ are estimates, which are typically a few points out. ${advice} The rest are exact to 0.1.`;
}

export function analysisText(
  { id, ruleset, result, abortReason }: Transcript,
  { loadouts }: Joust,
  analysis: JoustAnalysis,
  triedExact: boolean,
): string {
  const outcome = result
    ? `${result.winner ? `Seat ${result.winner} won` : "Drawn"} (${result.reason}).`
    : `Aborted (${abortReason}).`;
  const early = analysis.playedOut ? "" : " It ended early, so the last row gives the chances that were left.";
  return [
    `Match ${id}\nRuleset ${ruleset.id}: ${loadouts.a.archetype} (a) against ${loadouts.b.archetype} (b). ${outcome}${early}`,
    table(analysis),
    section(
      "Bad choices, by the points of chance that they gave up",
      analysis.steps,
      ["mistake", "blunder"],
      ({ cost }) => cost,
    ),
    section(
      "Sound but outguessed, by the points that the guess lost",
      analysis.steps,
      ["outguessed"],
      ({ change }) => -change,
    ),
    `Chances assume perfect play from there on, by riders who know each other's gear. A draw counts as half.
${exactness(analysis, triedExact)}`,
  ].join("\n\n");
}
