// The formulas for accuracy and impact, which passes and melee rounds share.
import { type BySeat, bySeat, other, type Seat } from "../../game/index.ts";
import { type FixedPoint, type Scale, scaleFor, twentieths, weigh } from "./fixed-point.ts";
import type { Attack, JoustRules, Stats } from "./ruleset-schema.ts";

/** What stays the same for a whole match. */
export interface JoustSetup extends Scale {
  rules: JoustRules;
  stats: BySeat<Stats>;
  /** The stamina under which each rider tires, in twentieths. */
  tiresBelow: BySeat<number>;
}

export function joustSetupOf(rules: JoustRules, stats: BySeat<Stats>): JoustSetup {
  const { below } = rules.fatigue;
  const tiresBelow = bySeat((seat) =>
    "stamina" in below ? below.stamina * 20 : twentieths(below.shareOfStart) * stats[seat].stamina,
  );
  return { rules, stats, tiresBelow, ...scaleFor(tiresBelow.a, tiresBelow.b) };
}

export function staminaAfter(stamina: number, change: number): number {
  return Math.max(0, stamina + change);
}

/** What a speed, a shift or a fall adds to a rider's stats, before fatigue. */
export interface Modifiers {
  momentum: number;
  control: number;
  guard: number;
  initiative: number;
}

/** A rider's stats at the moment of impact, after their attack, modifiers and fatigue. */
export interface EffectiveStats<Id extends string = string> {
  attack: Id;
  row: Attack;
  stamina: number;
  fatigue: FixedPoint;
  momentum: FixedPoint;
  control: FixedPoint;
  guard: FixedPoint;
  initiative: FixedPoint;
}

export function effectiveStats<Id extends string>(
  setup: JoustSetup,
  seat: Seat,
  stamina: number,
  [attack, row]: [Id, Attack],
  extra: Modifiers,
): EffectiveStats<Id> {
  const { one, rules } = setup;
  const stats = setup.stats[seat];
  const threshold = setup.tiresBelow[seat];
  const fatigue = (one / threshold) * Math.min(stamina * 20, threshold);
  const guardFatigue = fatigue + weigh(one - fatigue, rules.fatigue.guardFloor);
  return {
    attack,
    row,
    stamina,
    fatigue,
    momentum: (stats.momentum + extra.momentum + row.momentum) * fatigue,
    control: (stats.control + extra.control + row.control) * fatigue,
    guard: (stats.guard + extra.guard + row.guard) * guardFatigue,
    initiative: (stats.initiative + extra.initiative) * one,
  };
}

/** One rider's half of an exchange. */
export interface Blow<Id extends string = string> {
  effective: EffectiveStats<Id>;
  counter: number;
  accuracy: FixedPoint;
  impact: FixedPoint;
  /** What is left after paying for the attack. */
  stamina: number;
}

export function strike<Id extends string>(
  { rules, one }: JoustSetup,
  own: EffectiveStats<Id>,
  opponent: EffectiveStats,
): Blow<Id> {
  const edge = Number(own.row.beats.includes(opponent.attack)) - Number(opponent.row.beats.includes(own.attack));
  const counter = edge * rules.accuracy.counter;
  const accuracy =
    own.control +
    weigh(own.initiative, rules.accuracy.initiative) -
    weigh(opponent.momentum, rules.accuracy.opponentMomentum) +
    counter * one;
  const guardMet = opponent.guard - weigh(opponent.guard, own.row.penetration);
  const impact =
    weigh(own.momentum, rules.impact.momentum) +
    weigh(accuracy, rules.impact.accuracy) -
    weigh(guardMet, rules.impact.opponentGuard);
  return { effective: own, counter, accuracy, impact, stamina: staminaAfter(own.stamina, own.row.stamina) };
}

/** Both riders' blows in one exchange. */
export function clash<Id extends string>(setup: JoustSetup, effective: BySeat<EffectiveStats<Id>>): BySeat<Blow<Id>> {
  return bySeat((seat) => strike(setup, effective[seat], effective[other(seat)]));
}
