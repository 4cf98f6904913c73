import { type BySeat, bySeat, leader, other, SEATS, type Seat } from "../../game/index.ts";
import { type Blow, clash, type Lists, type Poise, poise, staminaAfter } from "./clash.ts";
import { type Exact, weigh } from "./fixed-point.ts";
import { HOLD, JOUST_ATTACKS, type JoustAttackId, SPEEDS, type SpeedId } from "./names.ts";

/** A rider between the declaration and the hit. */
export interface Charge {
  speed: SpeedId;
  declared: JoustAttackId;
  attack: JoustAttackId;
  stamina: number;
  /** From speed and shift; it lasts for this pass. */
  initiative: number;
}

export interface Pass {
  charges: BySeat<Charge>;
  blows: BySeat<Blow<JoustAttackId>>;
  /** The margin that would unseat each rider. */
  thresholds: BySeat<Exact>;
  margin: Exact;
  unseated: Seat | null;
}

export const DECLARATIONS: string[] = SPEEDS.flatMap((speed) => JOUST_ATTACKS.map((attack) => `${speed}/${attack}`));

export function declare({ rules }: Lists, stamina: number, move: string): Charge {
  const [speed, attack] = move.split("/") as [SpeedId, JoustAttackId];
  const row = rules.speeds[speed];
  return { speed, declared: attack, attack, stamina: staminaAfter(stamina, row.stamina), initiative: row.initiative };
}

export function chargePoise(lists: Lists, seat: Seat, charge: Charge): Poise<JoustAttackId> {
  const { momentum, control } = lists.rules.speeds[charge.speed];
  const extra = { momentum, control, guard: 0, initiative: charge.initiative };
  return poise(lists, seat, charge.stamina, [charge.attack, lists.rules.joustAttacks[charge.attack]], extra);
}

export function mayShift(lists: Lists, seat: Seat, charge: Charge): boolean {
  const { rules, one } = lists;
  return (
    charge.stamina >= rules.shift.minStamina &&
    chargePoise(lists, seat, charge).control >= rules.speeds[charge.speed].shiftAt * one
  );
}

export function quickness(lists: Lists, seat: Seat, charge: Charge): number {
  return lists.stats[seat].initiative + charge.initiative;
}

/** Who is asked to shift, step by step. The quicker rider answers last, having seen the other. */
export function shiftOrder(lists: Lists, charges: BySeat<Charge>): Seat[][] {
  const able = SEATS.filter((seat) => mayShift(lists, seat, charges[seat]));
  if (able.length < 2) return able.map((seat) => [seat]);
  const quicker = leader(bySeat((seat) => quickness(lists, seat, charges[seat])));
  return quicker ? [[other(quicker)], [quicker]] : [able];
}

export function shiftMoves({ declared }: Charge): string[] {
  return [HOLD, ...JOUST_ATTACKS.filter((attack) => attack !== declared)];
}

/** The stamina is paid at once, so it deepens this pass's fatigue. */
export function shift({ rules }: Lists, charge: Charge, move: string): Charge {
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

export function unseatThreshold({ rules: { unseat }, one }: Lists, defender: Poise): Exact {
  return unseat.base * one + weigh(defender.guard, unseat.guard) + weigh(defender.stamina * one, unseat.stamina);
}

export function resolvePass(lists: Lists, charges: BySeat<Charge>): Pass {
  const poises = bySeat((seat) => chargePoise(lists, seat, charges[seat]));
  const blows = clash(lists, poises);
  const thresholds = bySeat((seat) => unseatThreshold(lists, poises[seat]));
  const margin = Math.abs(blows.a.impact - blows.b.impact);
  const harder = leader({ a: blows.a.impact, b: blows.b.impact });
  const unseated = harder && margin >= thresholds[other(harder)] ? other(harder) : null;
  return { charges, blows, thresholds, margin, unseated };
}
