import type { ArenaLoadout, Happening } from "tiltyard/rules";
import { nameOf } from "../../format.ts";
import { called, rivalOf } from "../../match/seats.ts";
import type { Sight } from "../contract.ts";
import { amount, isCharging, stateOf } from "./state.ts";

export function describeLoadout({ strength, dexterity, focus }: ArenaLoadout): string {
  return `Strength ${strength}, dexterity ${dexterity}, focus ${focus}`;
}

export function describeHappening(happening: Happening, { view, guide }: Sight<"arena">): string {
  const { seat, skill, outcome, against, angle, riposte, damage, recoil } = happening;
  const met = nameOf(against ?? "", guide);
  const told = {
    hit: "hit",
    missed: "missed",
    clash: `landed in a clash with ${met}`,
    blocked: "was blocked",
    reflected: `was reflected for ${amount(recoil ?? 0)}`,
    parried: "was parried",
    broken: `broke ${met}`,
    interrupted: "was interrupted",
  }[outcome];
  const whose = seat === view.you ? "Your" : `${called(view, seat)}'s`;
  const side = angle ? (angle === "back" ? " from behind" : " from the flank") : "";
  const harm = damage > 0 ? `, dealing ${amount(damage)}` : "";
  return `${whose} ${riposte ? "riposte" : nameOf(skill, guide)} ${told}${side}${harm}.`;
}

/** Speech is slower than the fight, so it has only the opponent's tell, or else the last blow. */
export function narrate(sight: Sight<"arena">): string {
  const { view, guide } = sight;
  const { fighters, happenings } = stateOf(view);
  const rival = view.you && view.step ? fighters[rivalOf(view.you)] : null;
  if (rival?.action && isCharging(rival)) return `${nameOf(rival.action.skill, guide)} is coming.`;
  const last = happenings.at(-1);
  if (last) return describeHappening(last, sight);
  return view.step?.live ? "Fight!" : "The fighters take their places.";
}
