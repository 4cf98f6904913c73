import type { Result } from "../../game/index.ts";
import { type BySeat, bySeat, leader, type Seat } from "../../game/index.ts";
import { type Blow, clash, effectiveStats, type JoustSetup, type Modifiers } from "./clash.ts";
import { type FixedPoint, floorDivide } from "./fixed-point.ts";
import type { MeleeAttackId } from "./names.ts";
import type { Pass } from "./pass.ts";

export interface Round {
  blows: BySeat<Blow<MeleeAttackId>>;
  margin: FixedPoint;
  outcome: "draw" | "hit" | "critical";
  winner: Seat | null;
}

/** The penalties that each rider takes into the melee. Only a rider who was unseated has any. */
export function carryover(
  { rules, one }: JoustSetup,
  { unseated, margin }: Pick<Pass, "unseated" | "margin">,
): BySeat<Modifiers> {
  return bySeat((seat) => {
    // Subtracting from 0 keeps a negative zero out of the views.
    const lost = (divisor: number) => (seat === unseated ? 0 - floorDivide(margin, divisor * one) : 0);
    const { momentum, control, guard } = rules.carryover;
    return { momentum: lost(momentum), control: lost(control), guard: lost(guard), initiative: 0 };
  });
}

export function resolveRound(
  setup: JoustSetup,
  stamina: BySeat<number>,
  penalties: BySeat<Modifiers>,
  attacks: BySeat<MeleeAttackId>,
): Round {
  const { rules } = setup;
  const effective = bySeat((seat) =>
    effectiveStats(setup, seat, stamina[seat], [attacks[seat], rules.meleeAttacks[attacks[seat]]], penalties[seat]),
  );
  const blows = clash(setup, effective);
  const margin = Math.abs(blows.a.impact - blows.b.impact);
  const outcome = outcomeOf(setup, margin);
  return {
    blows,
    margin,
    outcome,
    winner: outcome === "draw" ? null : leader({ a: blows.a.impact, b: blows.b.impact }),
  };
}

export function outcomeOf({ rules: { melee }, one }: JoustSetup, margin: FixedPoint): Round["outcome"] {
  if (margin < melee.hitMargin * one) return "draw";
  return margin >= melee.criticalMargin * one ? "critical" : "hit";
}

/** The match's result after a round, or null if the melee goes on. `hits` includes that round. */
export function meleeResult(
  { rules }: JoustSetup,
  round: Round,
  hits: BySeat<number>,
  score: BySeat<FixedPoint>,
): Result | null {
  const { winner, outcome, blows } = round;
  if (outcome === "critical") return { winner, reason: "critical" };
  if (winner && hits[winner] >= rules.melee.hitsToWin) return { winner, reason: "hits" };
  if (blows.a.stamina > 0 || blows.b.stamina > 0) return null;
  return { winner: leader(hits) ?? leader(score), reason: "exhaustion" };
}
