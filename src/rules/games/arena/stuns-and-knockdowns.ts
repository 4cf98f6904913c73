// Stun, knockback and knockdown, from weakest to strongest. Each replaces a weaker one, and has no effect during a
// stronger one.
import type { AnySeat } from "../../game/index.ts";
import { shortened, tierOf } from "./formulas.ts";
import { bearing } from "./geometry.ts";
import { slide } from "./movement.ts";
import { type Fighter, isFloored, type WorkingCopy } from "./state.ts";

export function stun({ rules, tick, fighters }: WorkingCopy, seat: AnySeat): void {
  const fighter = fighters[seat];
  if (isFloored(fighter) || tierOf(rules, fighter)?.stunProof) return;
  fighter.states.stunned = tick + shortened(rules, rules.control.stunTicks, fighter.loadout);
}

function putOnGround(fighter: Fighter, state: "knocked-back" | "knocked-down", until: number): void {
  delete fighter.states.stunned;
  delete fighter.states["knocked-back"];
  fighter.states[state] = until;
  fighter.action = null;
}

function throwBack(copy: WorkingCopy, seat: AnySeat, distance: number, from: AnySeat): void {
  const { fighters, rules } = copy;
  const heading = bearing(fighters[from], fighters[seat]);
  slide(copy, fighters[seat], heading, distance, rules.control.knockbackTicks);
}

function knockBack(copy: WorkingCopy, seat: AnySeat, from: AnySeat): void {
  const { knockbackTicks, knockbackDistance } = copy.rules.control;
  if (copy.fighters[seat].states["knocked-down"]) return;
  putOnGround(copy.fighters[seat], "knocked-back", copy.tick + knockbackTicks);
  throwBack(copy, seat, knockbackDistance, from);
}

/**
 * Returns the tick at which the fighter gets up. A knockdown is never extended, or a fighter could be kept down for
 * ever.
 */
export function knockDown({ rules, tick, fighters }: WorkingCopy, seat: AnySeat): number {
  const fighter = fighters[seat];
  const until =
    fighter.states["knocked-down"] ?? tick + shortened(rules, rules.control.knockdownTicks, fighter.loadout);
  delete fighter.states.steady;
  putOnGround(fighter, "knocked-down", until);
  return until;
}

/** The fighter may be thrown, away from the seat `from`. */
export function fillMeter(copy: WorkingCopy, seat: AnySeat, amount: number, from: AnySeat): void {
  const { knockbackAt, knockdownAt, knockdownDistance } = copy.rules.meter;
  const fighter = copy.fighters[seat];
  const before = fighter.meter;
  fighter.meter += amount;
  const crosses = (threshold: number) => before < threshold && fighter.meter >= threshold;
  if (crosses(knockdownAt)) {
    if (!fighter.states["knocked-down"]) throwBack(copy, seat, knockdownDistance, from);
    fighter.states.overwhelmed = knockDown(copy, seat);
  } else if (crosses(knockbackAt)) knockBack(copy, seat, from);
}
