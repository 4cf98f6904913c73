import type { VNode } from "preact";
import type { LadderView } from "tiltyard/client";
import { useLoad } from "../components/loading.tsx";
import { formatTime, plural } from "../format.ts";
import { clocksText, rulesText } from "../match/terms.tsx";
import { loadGuide } from "../state/catalog.ts";
import { laddersOf } from "../state/ladders.ts";

/** Empty for a game that has no ladder with gear, where there is nothing to tell apart. */
export function gearLabel({ game, gear }: LadderView): string {
  if (gear === "geared") return "with gear";
  return laddersOf(game).some((each) => each.gear === "geared") ? "no gear" : "";
}

function Terms({ ladder }: { ladder: LadderView }) {
  const guide = useLoad(() => loadGuide(ladder)).value;
  const { gear, options, minOpponentMatches, season, seasonEndsAt } = ladder;
  return (
    <small>
      {guide && `${rulesText(guide)}. ${clocksText({ guide, options, origin: "ladder" })} `}
      {gearLabel(ladder) && (gear === "geared" ? "You meet players with similar gear. " : "Gear is taken off. ")}
      {gear === "geared" && guide?.game === "joust" && "strength" in guide && "The weaker rider gets a head start. "}
      {minOpponentMatches > 0 &&
        `Beating a player with fewer than ${plural(minOpponentMatches, "rated match", "rated matches")} earns no points. `}
      {seasonEndsAt && `Season ${season} ends ${formatTime(seasonEndsAt)}.`}
    </small>
  );
}

/** What a player agrees to by queueing. */
export function LadderTerms({ ladder }: { ladder: LadderView }): VNode {
  return <Terms key={ladder.ruleset} ladder={ladder} />;
}
