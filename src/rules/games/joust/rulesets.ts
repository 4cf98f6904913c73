import type { BuiltIns } from "../../game/index.ts";
import { BALANCED } from "./balanced.ts";
import { CLASSIC } from "./classic.ts";
import type { JoustRules } from "./ruleset-schema.ts";
import { TOURNEY, TOURNEY_GEARED } from "./tourney.ts";

const SCALED: JoustRules = {
  ...CLASSIC,
  id: "scaled",
  fatigue: { below: { shareOfStart: 0.8 }, guardFloor: 0.5 },
};

const { joustAttacks, meleeAttacks } = CLASSIC;

const EXPANDED: JoustRules = {
  ...CLASSIC,
  id: "expanded",
  joustAttacks: { ...joustAttacks, "bris-de-garde": { ...joustAttacks["bris-de-garde"], penetration: 0.15 } },
  meleeAttacks: { ...meleeAttacks, "feint-break": { ...meleeAttacks["feint-break"], penetration: 0.15 } },
  sets: [
    { id: "destrier", slots: ["chamfron", "barding", "horseshoes"], stat: "momentum" },
    { id: "tack", slots: ["saddle", "stirrups", "reins"], stat: "control" },
    { id: "plate", slots: ["helm", "armor", "gauntlets"], stat: "guard" },
    { id: "tilt", slots: ["lance", "shield"], stat: "initiative" },
  ],
  diminishingPeak: 100,
};

export const RULESETS: BuiltIns<JoustRules> = [
  { rules: CLASSIC, description: "Riders tire below 40 stamina, and guard never does." },
  { rules: SCALED, description: "Riders tire below 80% of their starting stamina, and guard falls by up to half." },
  { rules: EXPANDED, description: "Classic, with gear sets, diminishing returns on gear, and guard penetration." },
  {
    rules: BALANCED,
    description: "Classic, with numbers that give every archetype a fair chance and every move a use.",
  },
  {
    rules: TOURNEY,
    recommended: true,
    description: "Classic, with even archetypes, a use for every speed, and counters that can unseat.",
  },
  {
    rules: TOURNEY_GEARED,
    recommendedWithGear: true,
    description: "Tourney, in which the rider with weaker gear has a head start.",
  },
];
