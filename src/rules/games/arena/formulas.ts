import type { ArenaLoadout } from "./loadout.ts";
import { type Angle, TICKS_PER_SECOND, TIERS, type TierId } from "./names.ts";
import type { ArenaRules, Strike, Tier } from "./ruleset.ts";
import type { VisibleFighter } from "./state.ts";

/** Rounded down after each percentage in turn. */
export function applyPercents(amount: number, ...percents: number[]): number {
  return percents.reduce((left, percent) => Math.floor((left * percent) / 100), amount);
}

/** What a rate per second comes to in one tick. Counting from tick 0 keeps the fractions, and needs no remainder. */
export function accrued(rate: number, tick: number): number {
  return Math.floor((rate * tick) / TICKS_PER_SECOND) - Math.floor((rate * (tick - 1)) / TICKS_PER_SECOND);
}

export function plainDamage({ damage }: ArenaRules, { damagePercent }: Strike, { strength }: ArenaLoadout): number {
  return applyPercents(damage.base + Math.floor((100 * strength) / damage.strengthDivisor), damagePercent);
}

export function anglePercent({ angles }: ArenaRules, angle: Angle): number {
  if (!angles || angle === "front") return 100;
  return angle === "flank" ? angles.flankPercent : angles.backPercent;
}

export function buildup({ meter }: ArenaRules, { strength }: ArenaLoadout, { focus }: ArenaLoadout): number {
  const added = Math.floor((100 * strength) / meter.strengthDivisor);
  return Math.max(meter.leastBuildup, meter.buildup + added - Math.floor((100 * focus) / meter.focusDivisor));
}

/** The length of a stun or a knockdown, rounded up. */
export function shortened({ control }: ArenaRules, ticks: number, { focus }: ArenaLoadout): number {
  return Math.ceil((ticks * (control.focusDivisor - focus)) / control.focusDivisor);
}

export function tierIdOf({ streaks }: ArenaRules, { streak }: VisibleFighter): TierId | null {
  return streaks && streak > 0 ? (TIERS.findLast((id) => streak >= streaks[id].wins) ?? null) : null;
}

export function tierOf(rules: ArenaRules, fighter: VisibleFighter): Tier | undefined {
  const id = tierIdOf(rules, fighter);
  return id ? rules.streaks?.[id] : undefined;
}

export function staminaRate(rules: ArenaRules, fighter: VisibleFighter): number {
  return rules.stamina.rate + (tierOf(rules, fighter)?.staminaRate ?? 0);
}

/** From a release to its blow: long enough for an answer in the last tick of a clash to arrive. */
export function swingTicks({ clashTicks }: ArenaRules): number {
  return clashTicks + 1;
}
