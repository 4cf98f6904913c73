import type { Seat } from "tiltyard/client";
import { displayName } from "../../../format.ts";
import { seconds, secondsUntil } from "../state.ts";
import type { VariantScreens } from "./contract.ts";
import { SkillName } from "./parts.tsx";

export const roulette: VariantScreens<"roulette", Seat> = {
  name: "Roulette",
  explain: ({ roundTicks, forfeitPercent }) =>
    `Every ${seconds(roundTicks)} each fighter is dealt one skill, and may start no other. Start yours at least once before the next deal, even if it will miss, or lose ${forfeitPercent}% of your full health. Both deals are shown above the meters.`,
  summary: ({ view, own, t }) => (view.step?.live ? `Next deal in ${secondsUntil(own.until, t)} s` : "Roulette"),
  side({ guide, own: { dealt, started } }, seat) {
    const skill = dealt[seat];
    if (!skill) return "Not dealt yet";
    return (
      <>
        <SkillName skill={skill} guide={guide} />{" "}
        <span class={started[seat] ? "tag good" : "tag bad"}>{started[seat] ? "Used" : "Due"}</span>
      </>
    );
  },
  announce({ view: { you }, guide, own: { dealt, started } }) {
    const skill = you && !started[you as Seat] && dealt[you as Seat];
    return skill ? `You are dealt ${displayName(skill, guide)}.` : null;
  },
  notices: {
    forfeited: {
      flash: "Forfeit",
      describe: ({ who, skill, damage }) => `${who} never started ${skill}, and lost ${damage}.`,
    },
  },
};
