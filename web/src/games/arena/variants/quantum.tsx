import { useState } from "preact/hooks";
import type { Seat } from "tiltyard/client";
import { Prompt } from "../../../components/headings.tsx";
import { keyOf } from "../skills.ts";
import { fromHundredths, seconds } from "../state.ts";
import type { StepProps, VariantScreens } from "./contract.ts";
import { SkillChoice, SkillShapes } from "./parts.tsx";

function Choose({ guide, step, settings: { strikes }, play }: StepProps<"quantum">) {
  const [chosen, setChosen] = useState<string[]>([]);
  const choices = (step.legal ?? []).map((move) => move.split("/"));
  const move = choices.find((each) => each.every((skill) => chosen.includes(skill)))?.join("/");
  // One too many replaces the earliest.
  const toggle = (skill: string) =>
    setChosen((before) =>
      before.includes(skill) ? before.filter((each) => each !== skill) : [...before, skill].slice(-strikes),
    );
  return (
    <div class="choosing briefing stack tight">
      <Prompt>{`Choose ${strikes} strikes`}</Prompt>
      <SkillChoice guide={guide} offered={choices.flat()} chosen={chosen} onChoose={toggle} />
      <small>Each charge releases one of them at random. The fight begins when you have both chosen.</small>
      <button type="button" class="primary" aria-disabled={!move} onClick={() => move && play(move)}>
        {move ? "Fight with these" : `Choose ${strikes - chosen.length} more`}
      </button>
    </div>
  );
}

export const quantum: VariantScreens<"quantum", Seat> = {
  name: "Quantum",
  explain: ({ strikes, chargeTicks, stamina }) =>
    `Before the fight each of you chooses ${strikes} strikes, or is given some when the time runs out. The only way to strike is to hold Quantum, or ${keyOf("quantum")}, and let go: it takes ${seconds(chargeTicks)} and ${fromHundredths(stamina)} stamina. One of your strikes is drawn, and nobody knows which until it is released. Guards are as usual.`,
  summary: () => "Possible strikes",
  side: ({ guide, own: { strikes } }, seat) =>
    strikes[seat].length > 0 ? <SkillShapes skills={strikes[seat]} guide={guide} /> : "Not shown yet",
  steps: { choose: Choose },
  input: {
    id: "quantum",
    isReady: ({ settings }, { action, states, stamina }) =>
      !action && !states["knocked-down"] && !states["knocked-back"] && stamina >= settings.stamina,
  },
  barredNote: null,
};
