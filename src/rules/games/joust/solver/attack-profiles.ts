import type { Seat } from "../../../game/index.ts";
import { type Lists, type Modifiers, type Poise, poise, staminaAfter, strike } from "../clash.ts";
import type { Exact } from "../fixed-point.ts";
import { JOUST_ATTACKS, MELEE_ATTACKS } from "../names.ts";
import {
  type Charge,
  chargePoise,
  DECLARATIONS,
  declare,
  mayShift,
  quickness,
  shift,
  shiftMoves,
  unseatThreshold,
} from "../pass.ts";
import type { Attack } from "../ruleset.ts";

/** One way for a rider to meet the other, worked out once by the rules so that a solver only has to subtract. */
export interface Stroke {
  /** Its place in the list of attacks. */
  attack: number;
  /** Against each attack: the impact that it deals less the impact that it lets in, were the opponent's stats 0. */
  edge: Exact[];
  /** The stamina that it leaves. */
  left: number;
}

export interface Tilt extends Stroke {
  /** The margin that unseats this rider. */
  threshold: Exact;
  /** The declarations that can end in it. */
  from: number[];
}

/** All that a rider with some stamina can do in a pass. */
export interface Repertoire {
  /** The first are the declarations held, in their order. */
  tilts: Tilt[];
  /** For each declaration, the tilt that each shift move leads to; only the hold, if the rider may not shift. */
  shifts: number[][];
  quickness: number[];
}

/** A tilt is a speed, an attack, and one of: no shift, a shift within the stance, a shift across. */
export const MOST_TILTS: number = DECLARATIONS.length * 3;

/** Above any stamina that a ruleset allows. */
export const STAMINAS = 1024;

/** One's impact less the other's. Impact is linear in each rider's stats, which is why it splits like this. */
export function marginOf(own: Stroke, other: Stroke): Exact {
  return (own.edge[other.attack] as number) - (other.edge[own.attack] as number);
}

/** Only the rider who is hit harder can fall, though a custom ruleset may put a threshold below zero. */
export function fallenOf(a: Tilt, b: Tilt, margin: Exact): Seat | null {
  if (margin > 0) return margin >= b.threshold ? "b" : null;
  return margin < 0 && -margin >= a.threshold ? "a" : null;
}

function strokeOf(lists: Lists, own: Poise, ids: readonly string[], rows: Record<string, Attack>): Stroke {
  const edge = ids.map((attack) => {
    const row = rows[attack] as Attack;
    const nobody = { attack, row, stamina: 0, fatigue: 0, momentum: 0, control: 0, guard: 0, initiative: 0 };
    // The counter shows in both blows here, and again in the opponent's edge, so half of it is taken out.
    const blank = { ...nobody, attack: own.attack, row: own.row };
    return strike(lists, own, nobody).impact - strike(lists, nobody, own).impact - strike(lists, blank, nobody).impact;
  });
  return { attack: ids.indexOf(own.attack), edge, left: staminaAfter(own.stamina, own.row.stamina) };
}

export function meleeStrokes(lists: Lists, seat: Seat, stamina: number, penalty: Modifiers): Stroke[] {
  const rows = lists.rules.meleeAttacks;
  return MELEE_ATTACKS.map((id) =>
    strokeOf(lists, poise(lists, seat, stamina, [id, rows[id]], penalty), MELEE_ATTACKS, rows),
  );
}

export function repertoireOf(lists: Lists, seat: Seat, stamina: number): Repertoire {
  const tilts: Tilt[] = [];
  const places = new Map<string, number>();
  const place = (charge: Charge, declaration: number) => {
    const key = `${charge.speed} ${charge.attack} ${charge.stamina} ${charge.initiative} ${charge.attack === charge.declared}`;
    const index = places.get(key) ?? tilts.length;
    if (index === tilts.length) {
      const own = chargePoise(lists, seat, charge);
      const { attack, edge, left } = strokeOf(lists, own, JOUST_ATTACKS, lists.rules.joustAttacks);
      tilts.push({ attack, edge, left, threshold: unseatThreshold(lists, own), from: [] });
      places.set(key, index);
    }
    tilts[index]?.from.push(declaration);
    return index;
  };
  const charges = DECLARATIONS.map((move) => declare(lists, stamina, move));
  charges.forEach(place);
  const shifts = charges.map((charge, i) => {
    const others = mayShift(lists, seat, charge) ? shiftMoves(charge).slice(1) : [];
    return [i, ...others.map((move) => place(shift(lists, charge, move), i))];
  });
  return { tilts, shifts, quickness: charges.map((charge) => quickness(lists, seat, charge)) };
}
