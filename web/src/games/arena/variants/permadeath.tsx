import type { Seat } from "tiltyard/client";
import { skillsOf } from "../skills.ts";
import type { VariantScreens } from "./contract.ts";
import { SkillShapes } from "./parts.tsx";

export const permadeath: VariantScreens<"permadeath", Seat> = {
  name: "Permadeath",
  explain: ({ uses }) =>
    `You may start each skill ${uses === 1 ? "once" : `${uses} times`}, whether or not it lands. What each fighter has left is shown above the meters. When neither has a strike left, the healthier wins, and then the one with more dexterity.`,
  summary: () => "Skills left",
  side({ guide, own: { usesLeft } }, seat) {
    const left = skillsOf(guide).filter((skill) => usesLeft[seat][skill]);
    return left.length > 0 ? <SkillShapes skills={left} guide={guide} /> : "Nothing";
  },
  barredNote: "Used",
};
