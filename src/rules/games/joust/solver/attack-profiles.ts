// Precomputes each rider's attacks with the game's own formulas, so that a solver only has to subtract.
import type { Seat } from "../../../game/index.ts";
import {
  type EffectiveStats,
  effectiveStats,
  type JoustSetup,
  type Modifiers,
  staminaAfter,
  strike,
} from "../clash.ts";
import type { FixedPoint } from "../fixed-point.ts";
import { JOUST_ATTACKS, MELEE_ATTACKS } from "../names.ts";
import {
  type Charge,
  chargeStats,
  DECLARATIONS,
  declare,
  mayShift,
  shift,
  shiftInitiative,
  shiftMoves,
  unseatThreshold,
} from "../pass.ts";
import type { Attack } from "../ruleset-schema.ts";

/** One attack by one rider at one level of stamina. */
export interface AttackProfile {
  /** Its index in the list of attacks. */
  attack: number;
  /**
   * Against each of the opponent's attacks: the impact dealt minus the impact taken, if the opponent's stats were 0.
   */
  edge: FixedPoint[];
  /** After paying for the attack. */
  staminaLeft: number;
}

/** A profile for a pass: the speed and attack that a rider ends up with after any shift. */
export interface ChargeProfile extends AttackProfile {
  /** The margin that unseats this rider. */
  threshold: FixedPoint;
  /** The indices of the declarations that can lead to this profile. */
  from: number[];
}

/** Everything that a rider with a given stamina can do in a pass. */
export interface PassOptions {
  /** Starts with one for each declaration without a shift, in the order of `DECLARATIONS`. */
  profiles: ChargeProfile[];
  /** For each declaration, the index of the profile that each shift move leads to. Holding comes first. */
  shifts: number[][];
  shiftInitiative: number[];
}

/** A profile is a speed, an attack, and one of: no shift, a shift within the stance, or a shift to another stance. */
export const MAX_PROFILES: number = DECLARATIONS.length * 3;

/** Higher than any stamina that a ruleset allows. */
export const STAMINA_LIMIT = 1024;

/** One rider's impact minus the other's. Impact is linear in each rider's stats, so it splits into these two terms. */
export function marginOf(own: AttackProfile, other: AttackProfile): FixedPoint {
  return (own.edge[other.attack] as number) - (other.edge[own.attack] as number);
}

/** The seat that is unseated, or null. Only the rider who is hit harder can fall, even if a threshold is negative. */
export function fallenOf(a: ChargeProfile, b: ChargeProfile, margin: FixedPoint): Seat | null {
  if (margin > 0) return margin >= b.threshold ? "b" : null;
  return margin < 0 && -margin >= a.threshold ? "a" : null;
}

function attackProfileOf(
  setup: JoustSetup,
  own: EffectiveStats,
  ids: readonly string[],
  rows: Record<string, Attack>,
): AttackProfile {
  const edge = ids.map((attack) => {
    const row = rows[attack] as Attack;
    const nobody = { attack, row, stamina: 0, fatigue: 0, momentum: 0, control: 0, guard: 0, initiative: 0 };
    // The counter bonus is in both blows here, and again in the opponent's edge, so the third term removes half of it.
    const blank = { ...nobody, attack: own.attack, row: own.row };
    return strike(setup, own, nobody).impact - strike(setup, nobody, own).impact - strike(setup, blank, nobody).impact;
  });
  return { attack: ids.indexOf(own.attack), edge, staminaLeft: staminaAfter(own.stamina, own.row.stamina) };
}

export function meleeProfiles(setup: JoustSetup, seat: Seat, stamina: number, penalty: Modifiers): AttackProfile[] {
  const rows = setup.rules.meleeAttacks;
  return MELEE_ATTACKS.map((id) =>
    attackProfileOf(setup, effectiveStats(setup, seat, stamina, [id, rows[id]], penalty), MELEE_ATTACKS, rows),
  );
}

export function passOptionsOf(setup: JoustSetup, seat: Seat, stamina: number): PassOptions {
  const profiles: ChargeProfile[] = [];
  const places = new Map<string, number>();
  const place = (charge: Charge, declaration: number) => {
    const key = `${charge.speed} ${charge.attack} ${charge.stamina} ${charge.initiative} ${charge.attack === charge.declared}`;
    const index = places.get(key) ?? profiles.length;
    if (index === profiles.length) {
      const own = chargeStats(setup, seat, charge);
      const { attack, edge, staminaLeft } = attackProfileOf(setup, own, JOUST_ATTACKS, setup.rules.joustAttacks);
      profiles.push({ attack, edge, staminaLeft, threshold: unseatThreshold(setup, own), from: [] });
      places.set(key, index);
    }
    profiles[index]?.from.push(declaration);
    return index;
  };
  const charges = DECLARATIONS.map((move) => declare(setup, stamina, move));
  charges.forEach(place);
  const shifts = charges.map((charge, i) => {
    const others = mayShift(setup, seat, charge) ? shiftMoves(charge).slice(1) : [];
    return [i, ...others.map((move) => place(shift(setup, charge, move), i))];
  });
  return { profiles, shifts, shiftInitiative: charges.map((charge) => shiftInitiative(setup, seat, charge)) };
}
