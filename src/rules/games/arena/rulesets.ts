import type { BuiltIns } from "../../game/index.ts";
import type { ArenaRules, Strike } from "./ruleset-schema.ts";

// Times are in ticks, 20 to a second. Amounts and lengths are in hundredths.
const SKILL = { recoveryTicks: 10, missTicks: 0, cooldownTicks: 0 };

const LIGHT: Omit<Strike, "chargeTicks" | "stamina" | "range"> = {
  ...SKILL,
  aimed: false,
  minRange: 0,
  dash: 0,
  damagePercent: 100,
  impact: "meter",
  beats: [],
  intoDefense: "stunned",
  intoCounter: "reflected",
  intoParry: "parried",
  reflectPercent: 100,
  needsGuard: false,
  freeAttackTicks: 0,
};

const HEAVY: typeof LIGHT = { ...LIGHT, impact: "knockdown", intoDefense: "broken", intoParry: "broken" };

export const CORE: ArenaRules = {
  id: "arena-core",
  fightTicks: 2400,
  health: 15_000,
  stamina: { full: 4000, rate: 200 },
  ground: { radius: 1000, startGap: 600, closestGap: 100, walkSpeed: 20, steerTicks: 5, dashTicks: 4 },
  damage: { base: 400, strengthDivisor: 20 },
  clashTicks: 2,
  control: {
    stunTicks: 40,
    knockbackTicks: 10,
    knockbackDistance: 200,
    knockdownTicks: 60,
    // Smash recharges before a knockdown ends, so without this the first Smash would win the fight.
    steadyTicks: 30,
    focusDivisor: 200,
  },
  meter: {
    buildup: 500,
    strengthDivisor: 10,
    focusDivisor: 30,
    leastBuildup: 100,
    decayRate: 500,
    knockbackAt: 5000,
    knockdownAt: 10_000,
    knockdownDistance: 300,
  },
  skills: {
    // Attack recovers quickly so that repeating it fills the meter faster than it decays.
    attack: { ...LIGHT, chargeTicks: 0, stamina: 200, range: 200, recoveryTicks: 5 },
    smash: { ...HEAVY, chargeTicks: 40, stamina: 500, range: 250, damagePercent: 150 },
    windmill: { ...HEAVY, chargeTicks: 40, stamina: 600, range: 300, intoCounter: "broken" },
    ranged: { ...LIGHT, chargeTicks: 20, stamina: 300, range: 1000, aimed: true, intoDefense: "blocked" },
    lunge: { ...LIGHT, chargeTicks: 30, stamina: 400, range: 400, minRange: 200, dash: 200 },
    devastate: null,
    "guard-break": null,
    defense: { ...SKILL, chargeTicks: 20, stamina: 300, holdTicks: 60 },
    counter: { ...SKILL, chargeTicks: 20, stamina: 400, holdTicks: 60 },
    parry: null,
    provoke: null,
    adapt: null,
  },
  feint: null,
  advantage: null,
  streaks: null,
  conditions: null,
  angles: null,
  riposte: null,
  finisher: null,
  escalation: [],
};

const { attack, smash, windmill, ranged, lunge } = CORE.skills;

export const FULL: ArenaRules = {
  ...CORE,
  id: "arena-full",
  skills: {
    ...CORE.skills,
    attack: { ...attack, beats: ["lunge", "ranged", "guard-break", "devastate"] },
    smash: { ...smash, beats: ["attack", "ranged", "guard-break"] },
    windmill: { ...windmill, beats: ["attack", "smash", "guard-break"] },
    ranged: { ...ranged, beats: ["lunge", "windmill", "guard-break"] },
    lunge: { ...lunge, beats: ["smash", "windmill", "guard-break"] },
    devastate: {
      ...HEAVY,
      chargeTicks: 70,
      stamina: 1000,
      range: 250,
      damagePercent: 250,
      beats: ["smash", "windmill", "ranged", "lunge", "guard-break"],
      intoDefense: "stunned",
      reflectPercent: 300,
    },
    "guard-break": {
      ...LIGHT,
      chargeTicks: 36,
      stamina: 500,
      range: 250,
      missTicks: 20,
      impact: "stun",
      intoDefense: "broken",
      intoCounter: "broken",
      needsGuard: true,
      freeAttackTicks: 40,
    },
    parry: { ...SKILL, chargeTicks: 6, stamina: 200, holdTicks: 4, missTicks: 10 },
    provoke: { ...SKILL, chargeTicks: 20, stamina: 400, range: 500, ticks: 60, defensePercent: 50, resistStamina: 400 },
    adapt: { ...SKILL, chargeTicks: 24, stamina: 600, cooldownTicks: 200, counters: ["attack", "lunge"] },
  },
  feint: { refundPercent: 50, stumbleTicks: 6 },
  advantage: { ticks: 60, speedPercent: 10, chargeTicks: 4 },
  streaks: {
    "on-fire": { wins: 2, bonusPercent: 5, staminaRate: 0, stunProof: false },
    unstoppable: { wins: 3, bonusPercent: 10, staminaRate: 50, stunProof: false },
    "god-mode": { wins: 4, bonusPercent: 15, staminaRate: 100, stunProof: true },
  },
  conditions: { defenseMeter: 8000, defenseStaminaPercent: 20, counterRange: 600, counterAdvantage: true },
  angles: { frontCone: 50, backCone: 50, flankPercent: 125, backPercent: 150, leakPercent: 50 },
  riposte: { ticks: 30, reelTicks: 30, damagePercent: 150 },
  finisher: { healthPercent: 20, range: 250, ticks: 50 },
  escalation: [
    { bonusPercent: 0, knockdown: false },
    { bonusPercent: 25, knockdown: false },
    { bonusPercent: 50, knockdown: false },
    { bonusPercent: 100, knockdown: true },
  ],
};

export const RULESETS: BuiltIns<ArenaRules> = [
  { rules: FULL, description: "Twelve skills, with feints, streaks, flanks, ripostes, finishers and escalation." },
  { rules: CORE, description: "Seven skills, with stuns, knockbacks and the knockdown meter." },
];
