import type { Seat } from "tiltyard/client";
import { Prompt } from "../../../components/headings.tsx";
import { displayName } from "../../../format.ts";
import { sidesOf } from "../../../match/seats.ts";
import { seconds } from "../state.ts";
import type { StepProps, VariantScreens } from "./contract.ts";
import { roundText, SkillChoice, SkillName } from "./parts.tsx";

function Predict({ view, guide, step, own, play }: StepProps<"prediction">) {
  const { actual } = own.guesses[sidesOf(view)[0]];
  return (
    <div class="choosing stack tight">
      <Prompt>Guess their first skill</Prompt>
      <SkillChoice guide={guide} offered={step.legal ?? []} onChoose={play} />
      <div class="spread">
        <small>{actual ? `Last round it was ${displayName(actual, guide)}.` : "They cannot see your guess."}</small>
        <button type="button" class="no-guess" onClick={() => play("none")}>
          No guess
        </button>
      </div>
    </div>
  );
}

export const prediction: VariantScreens<"prediction", Seat> = {
  name: "Prediction",
  explain: ({ roundTicks, seconds: toGuess, bonusPercent, chargePercent }) =>
    `The fight is in rounds of ${seconds(roundTicks)}. Before each, you have ${toGuess} s to guess the first skill that your opponent will start. If you are right, for the rest of the round you deal ${bonusPercent}% more, and charge in ${chargePercent}% of the time. Each round starts from your marks.`,
  summary: roundText,
  side({ guide, own }, seat) {
    const { skill, actual, right } = own.guesses[seat];
    if (skill === undefined) return "Secret guess";
    if (skill === null) return "No guess";
    return (
      <>
        <SkillName skill={skill} guide={guide} />
        {actual ? <span class={right ? "tag good" : "tag bad"}>{right ? "Right" : "Wrong"}</span> : "?"}
      </>
    );
  },
  steps: { predict: Predict },
  notices: {
    guessed: { flash: "Guessed right", describe: ({ who, skill }) => `${who} guessed ${skill}, and earned the bonus.` },
  },
};
