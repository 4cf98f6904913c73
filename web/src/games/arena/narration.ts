import type { ArenaLoadout, Happening } from "tiltyard/rules";
import { displayName } from "../../format.ts";
import { isAboutToStart } from "../../match/countdown.ts";
import { rivalOf, seatName } from "../../match/seats.ts";
import type { MatchProps } from "../contract.ts";
import { strikeOf } from "./skills.ts";
import { fromHundredths, type Guide, isCharging, READY, stateOf } from "./state.ts";

export function describeLoadout({ strength, dexterity, focus }: ArenaLoadout): string {
  return `Strength ${strength}, dexterity ${dexterity}, focus ${focus}`;
}

/** A shot that is released at once reaches its target with no force. */
export function isUnaimed({ skill, outcome, damage, recoil }: Happening, guide: Guide): boolean {
  const lands = outcome === "hit" || outcome === "clash" || outcome === "broken" || outcome === "reflected";
  return Boolean(strikeOf(guide, skill)?.aimed) && lands && damage === 0 && !recoil;
}

export function describeHappening(happening: Happening, { view, guide }: MatchProps<"arena">): string {
  const { seat, skill, outcome, against, angle, riposte, damage, recoil } = happening;
  const opposingSkill = displayName(against ?? "", guide);
  const verb = {
    hit: skill === "provoke" ? "worked" : "hit",
    missed: "missed",
    clash: `landed in a clash with ${opposingSkill}`,
    blocked: "was blocked",
    reflected: `was reflected for ${fromHundredths(recoil ?? 0)}`,
    parried: "was parried",
    broken: `broke ${opposingSkill}`,
    interrupted: "was interrupted",
  }[outcome];
  const whose = seat === view.you ? "Your" : `${seatName(view, seat)}'s`;
  if (isUnaimed(happening, guide)) {
    const met = against ? ` It met ${opposingSkill}.` : "";
    return `${whose} ${displayName(skill, guide)} was not aimed, and did no damage.${met}`;
  }
  const side = angle ? (angle === "back" ? " from behind" : " from the flank") : "";
  const harm = damage > 0 ? `, dealing ${fromHundredths(damage)}` : "";
  return `${whose} ${riposte ? "riposte" : displayName(skill, guide)} ${verb}${side}${harm}.`;
}

/** A screen reader is slower than the fight, so this describes only the opponent's action, or else the last blow. */
export function narrate(props: MatchProps<"arena">): string {
  const { view, guide } = props;
  const { fighters, happenings } = stateOf(view);
  const rival = view.you && view.step ? fighters[rivalOf(view.you)] : null;
  if (rival?.action && isCharging(rival)) return `${displayName(rival.action.skill, guide)} is coming.`;
  const last = happenings.at(-1);
  if (last) return describeHappening(last, props);
  if (isAboutToStart(view, READY)) return "Both are ready. The fight is about to begin.";
  return view.step?.live ? "Fight!" : "The fighters take their places.";
}
