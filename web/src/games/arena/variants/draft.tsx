import type { Seat } from "tiltyard/client";
import { Prompt } from "../../../components/headings.tsx";
import { displayName, listed, plural } from "../../../format.ts";
import { seatName, sidesOf } from "../../../match/seats.ts";
import type { Shown, StepProps, VariantScreens } from "./contract.ts";
import { SkillChoice, SkillShapes } from "./parts.tsx";

/** What has been banned and picked, in words. */
function draftSoFar({ view, guide, own: { bans, picks } }: Shown<"draft">): string {
  const sentences = (verb: string, skills: typeof bans) =>
    sidesOf(view)
      .filter((seat) => skills[seat].length > 0)
      .map((seat) => `${seatName(view, seat)} ${verb} ${listed(skills[seat].map((id) => displayName(id, guide)))}.`);
  return [...sentences("banned", bans), ...sentences("picked", picks)].join(" ");
}

function Turn(props: StepProps<"draft">) {
  const { view, guide, step, own, play } = props;
  const [you] = sidesOf(view);
  const isBan = step.name === "ban";
  const count = isBan
    ? `${own.bans[you].length + 1} of ${own.bansEach}`
    : `${own.picks[you].length + 1} of ${own.picksEach}`;
  return (
    <div class="choosing briefing stack tight">
      <Prompt>{`${isBan ? "Ban" : "Pick"} a skill: ${count}`}</Prompt>
      <SkillChoice guide={guide} offered={own.pool} onChoose={play} />
      <small>
        {isBan ? "Nobody can pick a banned skill." : "The fight begins with the last pick."} {draftSoFar(props)}
      </small>
    </div>
  );
}

export const draft: VariantScreens<"draft", Seat> = {
  name: "Draft",
  explain: ({ bans, picks }) =>
    `Before the fight you take turns to ban ${plural(bans, "skill")} each. Then one of you picks ${picks} of those that are left, and then the other. You fight with your picks and Attack, as soon as the last pick is made. If your time runs out, a skill is chosen for you.`,
  summary: ({ view: { step } }) => (step?.name === "ban" ? "Banning" : step?.name === "pick" ? "Picking" : "Draft"),
  side: ({ guide, own: { bans, picks } }, seat) => (
    <>
      {picks[seat].length > 0 ? "Picks" : bans[seat].length > 0 ? "Bans" : "No bans yet"}{" "}
      <SkillShapes skills={picks[seat].length > 0 ? picks[seat] : bans[seat]} guide={guide} />
    </>
  ),
  announce: (shown) => (shown.view.step?.live ? null : draftSoFar(shown)),
  steps: { ban: Turn, pick: Turn },
  barredNote: null,
};
