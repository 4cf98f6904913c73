import type { SkillId } from "tiltyard/rules";
import { plural } from "../../../format.ts";
import { fighterAt, seconds, stateOf } from "../state.ts";
import type { VariantScreens } from "./contract.ts";
import { SkillShapes } from "./parts.tsx";

export const mirror: VariantScreens<"mirror"> = {
  name: "Mirror",
  explain: ({ barTicks }, { clashTicks }) =>
    `If you both start the same skill within ${seconds(clashTicks)} of each other, you are both cursed. Each takes a plain blow's damage, is stunned, and cannot start that skill for ${seconds(barTicks)}.`,
  summary: ({ own }) => plural(own.curses, "curse"),
  side({ view, guide, t }, seat) {
    const barred = Object.keys(fighterAt(stateOf(view), seat, t).cooldowns) as SkillId[];
    if (barred.length === 0) return "Nothing barred";
    return (
      <>
        Barred <SkillShapes skills={barred} guide={guide} />
      </>
    );
  },
  notices: {
    cursed: {
      flash: "Cursed",
      describe: ({ who, skill, damage }) => `${who} mirrored ${skill}, and lost ${damage} to the curse.`,
    },
  },
};
