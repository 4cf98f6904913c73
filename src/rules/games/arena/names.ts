import { ALL_SEATS, namesOf, titled } from "../../game/index.ts";

export const TICK_MS = 50;
export const TICKS_PER_SECOND = 20;

const ATTRIBUTES = ["strength", "dexterity", "focus"] as const;
/** The offensive skills. */
export const STRIKES = ["attack", "smash", "windmill", "ranged", "lunge", "devastate", "guard-break"] as const;
const GUARDS = ["defense", "counter", "parry"] as const;
export const SKILLS = [...STRIKES, ...GUARDS, "provoke", "adapt"] as const;
export const COMPASS_POINTS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"] as const;
export const WAYS = [...COMPASS_POINTS, "toward", "away"] as const;
export const ORDERS = ["stop", "release", "cancel", "resist", "finisher"] as const;
export const PHASES = ["charging", "charged", "striking", "guarding", "finishing", "recovering", "stumbling"] as const;
export const STATES = [
  "stunned",
  "reeling",
  "knocked-back",
  "knocked-down",
  "overwhelmed",
  "steady",
  "advantage",
  "disadvantage",
  "riposte",
  "free-attack",
  "provoked",
  "fortified",
] as const;
export const TIERS = ["on-fire", "unstoppable", "god-mode"] as const;
export const ANGLES = ["front", "flank", "back"] as const;
export const OUTCOMES = ["hit", "missed", "clash", "blocked", "reflected", "parried", "broken", "interrupted"] as const;
export const READY = "ready";
export const FIGHT = "fight";

export type StrikeId = (typeof STRIKES)[number];
export type GuardId = (typeof GUARDS)[number];
export type SkillId = (typeof SKILLS)[number];
export type Point = (typeof COMPASS_POINTS)[number];
export type Way = (typeof WAYS)[number];
export type StateId = (typeof STATES)[number];
export type TierId = (typeof TIERS)[number];
export type Angle = (typeof ANGLES)[number];
export type Outcome = (typeof OUTCOMES)[number];

function among<Id extends string>(ids: readonly Id[]): (id: string) => id is Id {
  const known = new Set<string>(ids);
  return (id): id is Id => known.has(id);
}

export const isStrike: (id: string) => id is StrikeId = among(STRIKES);
export const isGuard: (id: string) => id is GuardId = among(GUARDS);
export const isSkill: (id: string) => id is SkillId = among(SKILLS);

const COMPASS: Record<Point, string> = {
  n: "North",
  ne: "Northeast",
  e: "East",
  se: "Southeast",
  s: "South",
  sw: "Southwest",
  w: "West",
  nw: "Northwest",
};

export const NAMES: Record<string, string> = {
  ...namesOf(
    [
      ATTRIBUTES,
      SKILLS,
      WAYS,
      ORDERS,
      PHASES,
      STATES,
      TIERS,
      ANGLES,
      OUTCOMES,
      [READY, FIGHT, "walk", "target", "nearest"],
      ALL_SEATS,
    ],
    titled,
  ),
  ...COMPASS,
};
