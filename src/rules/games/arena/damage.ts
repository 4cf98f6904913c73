// What a blow does to the fighter that it hits.
import type { AnySeat } from "../../game/index.ts";
import { anglePercent, applyPercents, buildup, plainDamage, tierOf } from "./formulas.ts";
import { angleOn } from "./geometry.ts";
import type { Angle, GuardId } from "./names.ts";
import type { Stakes, Strike } from "./ruleset-schema.ts";
import { type Arena, addHappening, guardOf, type Swing, skillIn, type WorkingCopy } from "./state.ts";
import { fillMeter, knockDown, stun } from "./stuns-and-knockdowns.ts";
import { targetOf } from "./teams.ts";

/** A strike as it reaches one fighter. */
export interface Blow extends Pick<Swing, "skill" | "powerPercent" | "riposte"> {
  seat: AnySeat;
  target: AnySeat;
  /** The target's guard, before any blow of this tick has met it. */
  guard: GuardId | null;
  strike: Strike;
  angle: Angle;
  /** Before the angle, the stakes and the target's defense are applied. */
  damage: number;
}

export const NO_STAKES: Stakes = { bonusPercent: 0, knockdown: false };

/** The blows that a fighter has released in range, and that have not landed yet. */
export function blowsOf(arena: Arena, seat: AnySeat): Blow[] {
  const { rules, fighters } = arena;
  const self = fighters[seat];
  const swing = self.action?.swing;
  if (!swing?.inRange) return [];
  const strike = skillIn(rules, swing.skill);
  const damage = applyPercents(
    plainDamage(rules, strike, self.loadout),
    swing.powerPercent,
    swing.riposte ? (rules.riposte?.damagePercent ?? 100) : 100,
    100 + (tierOf(rules, self)?.bonusPercent ?? 0),
    self.damagePercent,
  );
  const { skill, victims = [targetOf(arena, seat)], powerPercent, riposte } = swing;
  return victims
    .filter((target) => fighters[target].health > 0)
    .map((target) => {
      const [guard, angle] = [guardOf(fighters[target]), angleOn(rules, fighters[target], self)];
      return { skill, powerPercent, riposte, seat, target, guard, strike, angle, damage };
    });
}

/** Returns the damage dealt. */
export function dealDamage(copy: WorkingCopy, seat: AnySeat, damage: number): number {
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

function takeBlow(copy: WorkingCopy, seat: AnySeat, blow: Blow, percent: number, stakes: Stakes): number {
  const { rules, fighters } = copy;
  const dealt = dealDamage(copy, seat, applyPercents(blow.damage, percent, 100 + stakes.bonusPercent));
  if (blow.strike.impact === "meter") {
    const full = buildup(rules, fighters[blow.seat].loadout, fighters[seat].loadout);
    fillMeter(copy, seat, applyPercents(full, blow.powerPercent), seat === blow.seat ? blow.target : blow.seat);
  }
  if (stakes.knockdown) knockDown(copy, seat);
  return dealt;
}

export function land(copy: WorkingCopy, blow: Blow, stakes: Stakes): number {
  const { target } = blow;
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
export function leak(copy: WorkingCopy, { target, angle, damage }: Blow): number {
  const { angles } = copy.rules;
  if (!angles || angle !== "flank") return 0;
  return dealDamage(copy, target, applyPercents(damage, angles.flankPercent, angles.leakPercent));
}
