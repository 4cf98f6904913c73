import { keyOf } from "../skills.ts";
import type { VariantScreens } from "./contract.ts";

export const HOW_TO_TARGET = `You face the nearest enemy, unless you choose another: tap them or Target, or press ${keyOf("target")}. Your side has solid blue rings, and the other dashed red ones.`;

export const teamFight: VariantScreens<"teamFight"> = {
  name: "Teams",
  explain: ({ friendlyFire }) =>
    `Two against two, until both of one team have fallen. A strike hits ${friendlyFire ? "everyone in its range, including your ally" : "every enemy in its range"}. ${HOW_TO_TARGET}`,
  summary: ({ own }) => (own.friendlyFire ? "Strikes hit allies too" : "Strikes spare allies"),
};
