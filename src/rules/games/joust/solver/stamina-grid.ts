import { type BySeat, bySeat, type Seat } from "../../../game/index.ts";
import type { JoustSetup } from "../clash.ts";
import { STAMINA_LIMIT } from "./attack-profiles.ts";

interface Axis {
  /** The staminas that are solved. */
  staminas: number[];
  /** For any stamina, the index of the nearest one in `staminas`. */
  nearest: Int16Array;
}

/** The positions before one pass. They are numbered from `from`, by seat a's stamina and then seat b's. */
export interface StaminaGrid extends BySeat<Axis> {
  from: number;
}

/** One grid for each pass. It has every stamina that a rider can have or, if that is too many, evenly spaced ones. */
export function staminaGridsOf(setup: JoustSetup, maxPositions: number): { grids: StaminaGrid[]; positions: number } {
  for (let spacing = 1; ; spacing++) {
    const axes = Array.from({ length: setup.rules.passes }, (_, passesRidden) =>
      bySeat((seat) => staminasOf(setup, seat, passesRidden, spacing)),
    );
    let positions = 0;
    const starts = axes.map(({ a, b }) => {
      positions += a.length * b.length;
      return positions - a.length * b.length;
    });
    if (positions > Math.max(maxPositions, axes.length)) continue;
    const grids = axes.map(({ a, b }, i) => ({
      a: axisOf(a, spacing),
      b: axisOf(b, spacing),
      from: starts[i] as number,
    }));
    return { grids, positions };
  }
}

function staminasOf({ rules, stats }: JoustSetup, seat: Seat, passesRidden: number, spacing: number): number[] {
  const [speeds, attacks] = [rules.speeds, rules.joustAttacks].map((rows) =>
    Object.values(rows).map(({ stamina }) => stamina),
  ) as [number[], number[]];
  const shift = Math.min(rules.shift.crossStance.stamina, rules.shift.sameStance.stamina);
  const from = stats[seat].stamina;
  const least = Math.max(0, from + passesRidden * (Math.min(...speeds) + shift + Math.min(...attacks)));
  const most = Math.max(0, from + passesRidden * (Math.max(...speeds) + Math.max(...attacks)));
  return Array.from({ length: Math.floor((most - least) / spacing) + 1 }, (_, i) => least + i * spacing);
}

function axisOf(staminas: number[], spacing: number): Axis {
  const [least = 0] = staminas;
  const nearest = new Int16Array(STAMINA_LIMIT).fill(staminas.length - 1);
  for (let stamina = 0; stamina < (staminas.at(-1) ?? 0); stamina++) {
    nearest[stamina] = Math.max(0, Math.round((stamina - least) / spacing));
  }
  return { staminas, nearest };
}
