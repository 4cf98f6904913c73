import type { ArenaLoadout } from "./loadout.ts";
import { type Angle, TICKS_PER_SECOND, TIERS, type TierId } from "./names.ts";
import type { ArenaRules, Strike, Tier } from "./ruleset-schema.ts";
import type { VisibleFighter } from "./state.ts";

/** Applies each percentage in turn, rounding down each time. */
export function applyPercents(amount: number, ...percents: number[]): number {
  return percents.reduce((left, percent) => Math.floor((left * percent) / 100), amount);
}

/**
 * How much a per-second rate adds in this tick. Counting from tick 0 keeps the fractions without storing a remainder.
 */
export function accrued(rate: number, tick: number): number {
  return Math.floor((rate * tick) / TICKS_PER_SECOND) - Math.floor((rate * (tick - 1)) / TICKS_PER_SECOND);
}

export function baseDamage({ damage }: ArenaRules, { strength }: ArenaLoadout): number {
  return damage.base + Math.floor((100 * strength) / damage.strengthDivisor);
}

export function plainDamage(rules: ArenaRules, { damagePercent }: Strike, loadout: ArenaLoadout): number {
  return applyPercents(baseDamage(rules, loadout), damagePercent);
}

export function anglePercent({ angles }: ArenaRules, angle: Angle): number {
  if (!angles || angle === "front") return 100;
  return angle === "flank" ? angles.flankPercent : angles.backPercent;
}

/** How much a blow adds to the meter, given the loadouts of the striker and then the target. */
export function buildup({ meter }: ArenaRules, { strength }: ArenaLoadout, { focus }: ArenaLoadout): number {
  const added = Math.floor((100 * strength) / meter.strengthDivisor);
  return Math.max(meter.leastBuildup, meter.buildup + added - Math.floor((100 * focus) / meter.focusDivisor));
}

/** The length of a stun or a knockdown after focus has shortened it, rounded up. */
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

/** The time from a release to its blow. It is longer than the clash window, so that a late answer can still clash. */
export function swingTicks({ clashTicks }: ArenaRules): number {
  return clashTicks + 1;
}
