// What a blow does to the fighter that it hits.
import { other, type Seat } from "../../game/index.ts";
import { anglePercent, applyPercents, buildup, plainDamage, tierOf } from "./formulas.ts";
import { angleOn } from "./geometry.ts";
import type { Angle } from "./names.ts";
import type { Stakes, Strike } from "./ruleset-schema.ts";
import { type Arena, addHappening, type Swing, skillIn, type WorkingCopy } from "./state.ts";
import { fillMeter, knockDown, stun } from "./stuns-and-knockdowns.ts";

export interface Blow extends Swing {
  seat: Seat;
  strike: Strike;
  angle: Angle;
  /** Before the angle, the stakes and the target's defense are applied. */
  damage: number;
}

export const NO_STAKES: Stakes = { bonusPercent: 0, knockdown: false };

/** The blow that a fighter has released and that has not landed yet, or null. */
export function blowOf({ rules, fighters }: Arena, seat: Seat): Blow | null {
  const self = fighters[seat];
  const swing = self.action?.swing;
  if (!swing) return null;
  const strike = skillIn(rules, swing.skill);
  const damage = applyPercents(
    plainDamage(rules, strike, self.loadout),
    swing.powerPercent,
    swing.riposte ? (rules.riposte?.damagePercent ?? 100) : 100,
    100 + (tierOf(rules, self)?.bonusPercent ?? 0),
  );
  const { skill, inRange, powerPercent, riposte } = swing;
  const angle = angleOn(rules, fighters[other(seat)], self);
  return { skill, inRange, powerPercent, riposte, seat, strike, angle, damage };
}

/** Returns the damage dealt. */
function dealDamage(copy: WorkingCopy, seat: Seat, damage: number): number {
  const fighter = copy.fighters[seat];
  const defense = fighter.states.fortified ? skillIn(copy.rules, "provoke").defensePercent : 0;
  const dealt = Math.floor((100 * damage) / (100 + defense));
  fighter.health = Math.max(0, fighter.health - dealt);
  if (fighter.action?.phase === "finishing") {
    fighter.action = null;
    addHappening(copy, { seat, skill: "finisher", outcome: "interrupted", damage: 0 });
  }
  return dealt;
}

function takeBlow(copy: WorkingCopy, seat: Seat, blow: Blow, percent: number, stakes: Stakes): number {
  const { rules, fighters } = copy;
  const dealt = dealDamage(copy, seat, applyPercents(blow.damage, percent, 100 + stakes.bonusPercent));
  if (blow.strike.impact === "meter") {
    const full = buildup(rules, fighters[blow.seat].loadout, fighters[seat].loadout);
    fillMeter(copy, seat, applyPercents(full, blow.powerPercent));
  }
  if (stakes.knockdown) knockDown(copy, seat);
  return dealt;
}

export function land(copy: WorkingCopy, blow: Blow, stakes: Stakes): number {
  const target = other(blow.seat);
  const dealt = takeBlow(copy, target, blow, anglePercent(copy.rules, blow.angle), stakes);
  if (blow.strike.impact === "knockdown" && !copy.fighters[target].states.steady) knockDown(copy, target);
  if (blow.strike.impact === "stun") stun(copy, target);
  return dealt;
}

/** Counter reflects a blow's damage and meter buildup, but not its knockdown. */
export function reflect(copy: WorkingCopy, blow: Blow, stakes: Stakes): number {
  return takeBlow(copy, blow.seat, blow, blow.strike.reflectPercent, stakes);
}

/** Deals the part of a flank blow that passes through a guard. */
export function leak(copy: WorkingCopy, { seat, angle, damage }: Blow): number {
  const { angles } = copy.rules;
  if (!angles || angle !== "flank") return 0;
  return dealDamage(copy, other(seat), applyPercents(damage, angles.flankPercent, angles.leakPercent));
}
