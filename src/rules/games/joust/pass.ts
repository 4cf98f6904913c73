import { type BySeat, bySeat, leader, other, SEATS, type Seat } from "../../game/index.ts";
import { type Blow, clash, type EffectiveStats, effectiveStats, type JoustSetup, staminaAfter } from "./clash.ts";
import { type FixedPoint, weigh } from "./fixed-point.ts";
import { HOLD, JOUST_ATTACKS, type JoustAttackId, SPEEDS, type SpeedId } from "./names.ts";

/** A rider's choices in the current pass, from the declaration until the hit. */
export interface Charge {
  speed: SpeedId;
  declared: JoustAttackId;
  attack: JoustAttackId;
  stamina: number;
  /** The bonus from speed and shift. It lasts for this pass. */
  initiative: number;
}

export interface Pass {
  charges: BySeat<Charge>;
  blows: BySeat<Blow<JoustAttackId>>;
  /** The margin that would unseat each rider. */
  thresholds: BySeat<FixedPoint>;
  margin: FixedPoint;
  unseated: Seat | null;
}

export const DECLARATIONS: string[] = SPEEDS.flatMap((speed) => JOUST_ATTACKS.map((attack) => `${speed}/${attack}`));

export function declare({ rules }: JoustSetup, stamina: number, move: string): Charge {
  const [speed, attack] = move.split("/") as [SpeedId, JoustAttackId];
  const row = rules.speeds[speed];
  return { speed, declared: attack, attack, stamina: staminaAfter(stamina, row.stamina), initiative: row.initiative };
}

export function chargeStats(setup: JoustSetup, seat: Seat, charge: Charge): EffectiveStats<JoustAttackId> {
  const { momentum, control } = setup.rules.speeds[charge.speed];
  const extra = { momentum, control, guard: 0, initiative: charge.initiative };
  return effectiveStats(setup, seat, charge.stamina, [charge.attack, setup.rules.joustAttacks[charge.attack]], extra);
}

export function mayShift(setup: JoustSetup, seat: Seat, charge: Charge): boolean {
  const { rules, one } = setup;
  return (
    charge.stamina >= rules.shift.minStamina &&
    chargeStats(setup, seat, charge).control >= rules.speeds[charge.speed].shiftAt * one
  );
}

export function shiftInitiative(setup: JoustSetup, seat: Seat, charge: Charge): number {
  return setup.stats[seat].initiative + charge.initiative;
}

/** The seats that are asked in each shift step. The rider with more initiative shifts last, having seen the other. */
export function shiftOrder(setup: JoustSetup, charges: BySeat<Charge>): Seat[][] {
  const able = SEATS.filter((seat) => mayShift(setup, seat, charges[seat]));
  if (able.length < 2) return able.map((seat) => [seat]);
  const quicker = leader(bySeat((seat) => shiftInitiative(setup, seat, charges[seat])));
  return quicker ? [[other(quicker)], [quicker]] : [able];
}

export function shiftMoves({ declared }: Charge): string[] {
  return [HOLD, ...JOUST_ATTACKS.filter((attack) => attack !== declared)];
}

/** The stamina is paid at once, so it adds to this pass's fatigue. */
export function shift({ rules }: JoustSetup, charge: Charge, move: string): Charge {
  if (move === HOLD) return charge;
  const attack = move as JoustAttackId;
  const sameStance = rules.joustAttacks[attack].stance === rules.joustAttacks[charge.declared].stance;
  const cost = sameStance ? rules.shift.sameStance : rules.shift.crossStance;
  return {
    ...charge,
    attack,
    stamina: staminaAfter(charge.stamina, cost.stamina),
    initiative: charge.initiative + cost.initiative,
  };
}

export function unseatThreshold({ rules: { unseat }, one }: JoustSetup, defender: EffectiveStats): FixedPoint {
  return unseat.base * one + weigh(defender.guard, unseat.guard) + weigh(defender.stamina * one, unseat.stamina);
}

export function resolvePass(setup: JoustSetup, charges: BySeat<Charge>): Pass {
  const effective = bySeat((seat) => chargeStats(setup, seat, charges[seat]));
  const blows = clash(setup, effective);
  const thresholds = bySeat((seat) => unseatThreshold(setup, effective[seat]));
  const margin = Math.abs(blows.a.impact - blows.b.impact);
  const harder = leader({ a: blows.a.impact, b: blows.b.impact });
  const unseated = harder && margin >= thresholds[other(harder)] ? other(harder) : null;
  return { charges, blows, thresholds, margin, unseated };
}
