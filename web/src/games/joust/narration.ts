import type { Seat } from "tiltyard/client";
import { nameOf } from "../../format.ts";
import { called, rivalOf, sidesOf } from "../../match/seats.ts";
import type { Sight } from "../contract.ts";
import { type Exchange, exchangesOf } from "./exchanges.ts";
import { figure, stateOf } from "./state.ts";

export function harderIn({ a, b }: Exchange["clash"]): Seat | null {
  if (a.impact === b.impact) return null;
  return a.impact > b.impact ? "a" : "b";
}

export function outcomeOf({ clash }: Exchange, { view }: Sight<"joust">): string {
  const harder = harderIn(clash);
  if (!harder) return "The blows were equal.";
  const who = called(view, harder);
  const impacts = `${figure(clash[harder].impact)} to ${figure(clash[rivalOf(harder)].impact)}`;
  if ("unseated" in clash) {
    if (!clash.unseated) return `${who} struck harder, ${impacts}.`;
    return `${who} unseated ${called(view, clash.unseated, "you")}, ${impacts}!`;
  }
  if (clash.outcome === "draw") return `Too close for a hit, ${impacts}.`;
  return clash.outcome === "hit" ? `${who} landed a hit, ${impacts}.` : `${who} landed a critical blow, ${impacts}!`;
}

export function attacksOf({ clash }: Exchange, { view, guide }: Sight<"joust">): string {
  const [near, far] = sidesOf(view);
  const [own, theirs] = [near, far].map((seat) => nameOf(clash[seat].attack, guide));
  if (clash[near].counter === 0) return own === theirs ? `Both used ${own}.` : `${own} met ${theirs}.`;
  return clash[near].counter > 0 ? `${own} countered ${theirs}.` : `${own} was countered by ${theirs}.`;
}

export function readsOf({ reads }: Exchange, { view, guide }: Sight<"joust">): string {
  if (!view.bot || reads.length === 0) return "";
  const guesses = reads.map(
    ({ expected, right }) =>
      `${expected === "hold" ? "no shift" : nameOf(expected, guide)} (${right ? "rightly" : "wrongly"})`,
  );
  return `${called(view, view.bot.seat)} acted on a read: it expected ${guesses.join(", and ")}.`;
}

/** The charges of the pass under way, during its shift steps. */
export function declarationsOf({ view, guide }: Sight<"joust">): string {
  const { current } = stateOf(view);
  if (!current) return "";
  const told = sidesOf(view).map((seat) => {
    const { speed, declared, attack } = current[seat];
    const shift = attack === declared ? "" : `, and shifted to ${nameOf(attack, guide)}`;
    return `${called(view, seat)} declared ${nameOf(`${speed}/${declared}`, guide)}${shift}.`;
  });
  return told.join(" ");
}

export function narrate(sight: Sight<"joust">): string {
  const last = exchangesOf(sight.view).at(-1);
  const past = last && `${last.title}: ${outcomeOf(last, sight)} ${attacksOf(last, sight)} ${readsOf(last, sight)}`;
  return declarationsOf(sight) || (past?.trim() ?? "The riders take their places.");
}
