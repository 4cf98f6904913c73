import { type BySeat, bySeat, type Seat } from "../../../game/index.ts";
import type { Lists } from "../clash.ts";
import { STAMINAS } from "./attack-profiles.ts";

interface Marks {
  /** The staminas that are solved for. */
  staminas: number[];
  /** For any stamina, the place of the nearest of them. */
  nearest: Int16Array;
}

/** The positions before one pass. They are numbered from `from`, by a's stamina and then b's. */
export interface Stage extends BySeat<Marks> {
  from: number;
}

/** Every stamina that each rider can have before each pass or, if that is too many, every second or third. */
export function stagesOf(lists: Lists, mostPositions: number): { stages: Stage[]; positions: number } {
  for (let grain = 1; ; grain++) {
    const marked = Array.from({ length: lists.rules.passes }, (_, ridden) =>
      bySeat((seat) => staminasOf(lists, seat, ridden, grain)),
    );
    let positions = 0;
    const starts = marked.map(({ a, b }) => {
      positions += a.length * b.length;
      return positions - a.length * b.length;
    });
    if (positions > Math.max(mostPositions, marked.length)) continue;
    const stages = marked.map(({ a, b }, i) => ({
      a: marksOf(a, grain),
      b: marksOf(b, grain),
      from: starts[i] as number,
    }));
    return { stages, positions };
  }
}

function staminasOf({ rules, stats }: Lists, seat: Seat, ridden: number, grain: number): number[] {
  const [speeds, attacks] = [rules.speeds, rules.joustAttacks].map((rows) =>
    Object.values(rows).map(({ stamina }) => stamina),
  ) as [number[], number[]];
  const shift = Math.min(rules.shift.crossStance.stamina, rules.shift.sameStance.stamina);
  const from = stats[seat].stamina;
  const least = Math.max(0, from + ridden * (Math.min(...speeds) + shift + Math.min(...attacks)));
  const most = Math.max(0, from + ridden * (Math.max(...speeds) + Math.max(...attacks)));
  return Array.from({ length: Math.floor((most - least) / grain) + 1 }, (_, i) => least + i * grain);
}

function marksOf(staminas: number[], grain: number): Marks {
  const [least = 0] = staminas;
  const nearest = new Int16Array(STAMINAS).fill(staminas.length - 1);
  for (let stamina = 0; stamina < (staminas.at(-1) ?? 0); stamina++) {
    nearest[stamina] = Math.max(0, Math.round((stamina - least) / grain));
  }
  return { staminas, nearest };
}
