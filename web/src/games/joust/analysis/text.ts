import type { JoustAnalysis } from "tiltyard/rules";
import { displayName, type Named, plural } from "../../../format.ts";

export type Position = JoustAnalysis["start"];
export type Step = JoustAnalysis["steps"][number];
export type Decision = Step["decisions"][number];

export const VERDICTS: Record<Decision["verdict"], string> = {
  sound: "Sound",
  outguessed: "Outguessed",
  mistake: "Mistake",
  blunder: "Blunder",
  lost: "Already lost",
};

export const isBad = ({ verdict }: Decision): boolean => verdict === "mistake" || verdict === "blunder";

export function stepTitle({ name, exchange }: Step): string {
  return name === "melee" ? `Round ${exchange}` : `Pass ${exchange}${name === "shift" ? ", shift" : ""}`;
}

export function chanceText(chance: number, exact: boolean): string {
  return `${exact ? "" : "about "}${Math.round(chance * 100)}%`;
}

function pointsText(share: number, exact: boolean): string {
  return `${exact ? "" : "about "}${plural(Math.round(Math.abs(share) * 100), "percentage point")}`;
}

export function moveText({ move, silent }: Decision, guide: Named): string {
  return `${displayName(move, guide)}${silent ? " (out of time)" : ""}`;
}

/** Why the decision has its verdict. */
export function reasonText(decision: Decision, { exact }: Step): string {
  const { verdict, cost, change } = decision;
  if (verdict === "lost") return "No move could have saved it against perfect play.";
  if (verdict === "outguessed")
    return `A sound choice, but the guess went the other way, by ${pointsText(change, exact)}.`;
  if (!isBad(decision)) return Math.round(cost * 100) > 0 ? `Within ${pointsText(cost, exact)} of the best.` : "";
  return `It gave up ${pointsText(cost, exact)} against perfect play${change >= 0 ? ", but went unpunished" : ""}.`;
}

export function equilibriumText({ equilibrium }: Decision, guide: Named): string {
  const [only] = equilibrium;
  if (only && equilibrium.length === 1) return `Perfect play: ${displayName(only.move, guide)}.`;
  const shares = equilibrium.map(
    ({ move, share }) => `${displayName(move, guide)} ${Math.round(share * 100) || "<1"}%`,
  );
  return `Perfect play mixes ${shares.join(", ")}.`;
}

export function exactnessText({ start, steps }: JoustAnalysis): string {
  if (start.exact) return "Every figure is solved exactly.";
  const last = steps.findLast(({ exact }) => !exact)?.number;
  const which = last ? `Figures marked “about”, up to step ${last}, are estimates` : "The chances are estimates";
  return `${which}, typically a few percentage points out. Any others are solved exactly.`;
}
