import type { ArenaNotice, TeamHappening } from "tiltyard/rules";
import { displayName } from "../../format.ts";
import { isAboutToStart } from "../../match/countdown.ts";
import { seatName } from "../../match/seats.ts";
import type { MatchProps } from "../contract.ts";
import { controlOf, strikeOf } from "./skills.ts";
import { fighterIn, fromHundredths, type Guide, isCharging, READY, stateOf, targetOf } from "./state.ts";
import { activeVariants, noticeWords } from "./variants/index.ts";

/** A shot that is released at once reaches its target with no force. */
export function isUnaimed({ skill, outcome, damage, recoil }: TeamHappening, guide: Guide): boolean {
  const lands = outcome === "hit" || outcome === "clash" || outcome === "broken" || outcome === "reflected";
  return Boolean(strikeOf(guide, skill)?.aimed) && lands && damage === 0 && !recoil;
}

export function describeHappening(happening: TeamHappening, { view, guide }: MatchProps<"arena">): string {
  const { seat, target, skill, outcome, against, angle, riposte, damage, recoil } = happening;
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
  const whom = target ? ` at ${seatName(view, target, "you")}` : "";
  return `${whose} ${riposte ? "riposte" : displayName(skill, guide)}${whom} ${verb}${side}${harm}.`;
}

export function describeNotice(notice: ArenaNotice, { view, guide }: MatchProps<"arena">): string {
  const { seat, other, skill = "", damage = 0 } = notice;
  const parts = {
    who: seatName(view, seat),
    other: other ? seatName(view, other, "you") : "",
    skill: displayName(skill, guide),
    damage: fromHundredths(damage),
  };
  return noticeWords(notice)?.describe(parts) ?? "";
}

/** A screen reader is slower than the fight, so this describes only the opponent's action, or else the last blow. */
export function narrate(props: MatchProps<"arena">): string {
  const { view, guide } = props;
  const state = stateOf(view);
  const news = activeVariants(props, state.tick).map(({ screens, shown }) => screens.announce?.(shown));
  if (view.step && news.some(Boolean)) return news.filter(Boolean).join(" ");
  const rival = view.you && view.step ? fighterIn(state, targetOf(state, view.you)) : null;
  if (rival?.action && isCharging(rival)) return `${displayName(controlOf(rival.action), guide)} is coming.`;
  const [last, notice] = [state.happenings.at(-1), state.notices?.at(-1)];
  if (notice && notice.tick >= (last?.tick ?? 0)) return describeNotice(notice, props);
  if (last) return describeHappening(last, props);
  if (isAboutToStart(view, READY)) return `${view.teams ? "All" : "Both"} are ready. The fight is about to begin.`;
  return view.step?.live ? "Fight!" : "The fighters take their places.";
}
