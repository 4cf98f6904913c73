import type { ComponentChildren, VNode } from "preact";
import type { MatchView, RulesetGuide } from "../api-types.ts";
import { labelOf, lookUp } from "../format.ts";
import { dedicatedScreens } from "../games/index.ts";
import { gameName } from "../state/catalog.ts";
import { type Clocks, formatDuration } from "./clocks.ts";

interface Props {
  guide: RulesetGuide;
  options: Clocks;
  origin: MatchView["origin"];
  rated: boolean;
  /** What the player will bring, and how to change it. */
  children?: ComponentChildren;
}

export function rulesText(guide: RulesetGuide): string {
  const id = guide.base ?? guide.id;
  // So "Arena, Full rules", and not "Arena, Arena full rules".
  const name = lookUp(guide.names, id) ?? labelOf(id.replace(`${guide.game}-`, ""), guide);
  return `${gameName(guide.game)}, ${name} rules${guide.base ? " with changes" : ""}`;
}

export function clocksText({ guide, options, origin }: Omit<Props, "rated">): string {
  const { stepSeconds, reserveSeconds, joinSeconds } = options;
  const penalty = { challenge: "the match is called off", tournament: "you forfeit" }[origin as string];
  const first = (task: string) =>
    `${formatDuration(joinSeconds)} ${origin === "tournament" ? "to join, and as long " : ""}${task}, or ${penalty}.`;
  if (dedicatedScreens(guide)?.realTime)
    return `In real time. ${penalty ? first("to get ready") : `${formatDuration(stepSeconds + reserveSeconds)} to get ready.`}`;
  const reserve = reserveSeconds > 0 ? `, plus ${formatDuration(reserveSeconds)} of reserve for the whole match` : "";
  return `${formatDuration(stepSeconds)} for each choice${reserve}.${penalty ? ` ${first("for the first move")}` : ""}`;
}

/** What a player agrees to by joining a match or entering a tournament. */
export function Terms({ children, ...terms }: Props): VNode {
  return (
    <dl class="terms">
      <dt>Match</dt>
      <dd>
        {terms.rated ? "Rated" : "Unrated"}. {rulesText(terms.guide)}.
        {dedicatedScreens(terms.guide)?.isVariant?.(terms.guide) && ` ${terms.guide.description}`}
      </dd>
      <dt>Clock</dt>
      <dd>{clocksText(terms)}</dd>
      {children && (
        <>
          <dt>You bring</dt>
          <dd>{children}</dd>
        </>
      )}
    </dl>
  );
}
