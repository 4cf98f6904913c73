import type { Seat } from "tiltyard/client";
import { displayName } from "../../format.ts";
import { rivalOf, seatName, sidesOf } from "../../match/seats.ts";
import type { ClosedStep, MatchProps } from "../contract.ts";
import { type Exchange, exchangesOf } from "./exchanges.ts";
import { formatAmount, stateOf } from "./state.ts";

export function harderHitter({ a, b }: Exchange["clash"]): Seat | null {
  if (a.impact === b.impact) return null;
  return a.impact > b.impact ? "a" : "b";
}

export function outcomeOf({ clash }: Exchange, { view }: MatchProps<"joust">): string {
  const harder = harderHitter(clash);
  if (!harder) return "The blows were equal.";
  const who = seatName(view, harder);
  const impacts = `${formatAmount(clash[harder].impact)} to ${formatAmount(clash[rivalOf(harder)].impact)}`;
  if ("unseated" in clash) {
    if (!clash.unseated) return `${who} struck harder, ${impacts}.`;
    return `${who} unseated ${seatName(view, clash.unseated, "you")}, ${impacts}!`;
  }
  if (clash.outcome === "draw") return `Too close for a hit, ${impacts}.`;
  return clash.outcome === "hit" ? `${who} landed a hit, ${impacts}.` : `${who} landed a critical blow, ${impacts}!`;
}

export function attacksOf({ clash }: Exchange, { view, guide }: MatchProps<"joust">): string {
  const [near, far] = sidesOf(view);
  const [own, theirs] = [near, far].map((seat) => displayName(clash[seat].attack, guide));
  if (clash[near].counter === 0) return own === theirs ? `Both used ${own}.` : `${own} met ${theirs}.`;
  return clash[near].counter > 0 ? `${own} countered ${theirs}.` : `${own} was countered by ${theirs}.`;
}

export function readsOf({ reads }: Exchange, { view, guide }: MatchProps<"joust">): string {
  if (!view.bot || reads.length === 0) return "";
  const guesses = reads.map(
    ({ expected, right }) =>
      `${expected === "hold" ? "no shift" : displayName(expected, guide)} (${right ? "rightly" : "wrongly"})`,
  );
  return `${seatName(view, view.bot.seat)} acted on a read: it expected ${guesses.join(", and ")}.`;
}

/** What each rider declared for the current pass. Empty outside a shift step. */
export function declarationsOf({ view, guide }: MatchProps<"joust">): string {
  const { current } = stateOf(view);
  if (!current) return "";
  const sentences = sidesOf(view).map((seat) => {
    const { speed, declared, attack } = current[seat];
    const shift = attack === declared ? "" : `, and shifted to ${displayName(attack, guide)}`;
    return `${seatName(view, seat)} declared ${displayName(`${speed}/${declared}`, guide)}${shift}.`;
  });
  return sentences.join(" ");
}

/** A hold changes nothing in the view, so a replay has to say that it was chosen. */
export function describeMoves({ view, guide }: MatchProps<"joust">, { name, moves }: ClosedStep): string {
  if (name !== "shift") return "";
  const sentences = sidesOf(view).flatMap((seat) => {
    const move = moves[seat];
    return move
      ? `${seatName(view, seat)} ${move === "hold" ? "held" : `shifted to ${displayName(move, guide)}`}.`
      : [];
  });
  return sentences.join(" ");
}

export function narrate(props: MatchProps<"joust">): string {
  const last = exchangesOf(props.view).at(-1);
  const past = last && `${last.title}: ${outcomeOf(last, props)} ${attacksOf(last, props)} ${readsOf(last, props)}`;
  return declarationsOf(props) || (past?.trim() ?? "The riders take their places.");
}
