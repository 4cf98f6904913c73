import type { VNode } from "preact";
import type { Seat } from "tiltyard/client";
import type { ActionView, UnitView } from "tiltyard/rules";
import { signed } from "../../format.ts";
import type { Arms } from "../../heraldry/livery.ts";
import { type ArmsShape, PaintedArms } from "../../heraldry/painted-arms.tsx";
import type { Point } from "./geometry.ts";

/** Shape and letter tell the sides apart, even if they bear the same arms. */
const COUNTER_SHAPES: Record<Seat, ArmsShape> = {
  a: { outline: "M-10-11h20v10c0 6-5 10-10 12-5-2-10-6-10-12z", box: [-10, -11, 20, 22], charges: [] },
  b: { outline: "M0-11a11 11 0 0 1 0 22 11 11 0 0 1 0-22z", box: [-11, -11, 22, 22], charges: [] },
};

const BADGES: Partial<Record<UnitView["states"][number], string>> = {
  stunned: "M1-4-2.5 1H0l-1 3 3.5-5H0z",
  suppressed: "M-1-3h2v3h2L0 3.5-3 0h2z",
  "dug-in": "M-3 2.5v-5h1.5v2h.8v-2h1.4v2h.8v-2H3v5z",
};

export function Rock({ at: [x, y] }: { at: Point }): VNode {
  return (
    <g transform={`translate(${x} ${y})`}>
      <path class="rock" d="M-8.5 4-7-4-2-9l7 2 4 7-1 6-8 3z" />
      <path class="rock-top" d="M-6-3.5-1.7-8l6 1.7L5-1l-6 2z" />
    </g>
  );
}

export function Counter({ seat, arms, tag }: { seat: Seat; arms: Arms; tag: string }): VNode {
  return (
    <>
      <path class="rim" d={COUNTER_SHAPES[seat].outline} />
      <PaintedArms arms={arms} shape={COUNTER_SHAPES[seat]} />
      <text y="3">{tag}</text>
    </>
  );
}

/** A unit's health and states, drawn round its counter. */
export function Condition({ unit, full }: { unit: UnitView; full: number }): VNode {
  const share = unit.health / full;
  const badges = unit.states.flatMap((state) => BADGES[state] ?? []);
  return (
    <>
      <rect class="gauge" x="-10" y="11" width="20" height="4.5" rx="1.5" />
      <rect class={share > 0.5 ? "healthy" : "hurt"} x="-9" y="12" width={18 * share} height="2.5" rx="1" />
      {badges.map((badge, at) => (
        <g key={badge} transform={`translate(${13 - 26 * (at % 2)} ${at > 1 ? -5 : 5})`}>
          <circle class="badge" r="5" />
          <path d={badge} />
        </g>
      ))}
    </>
  );
}

/** The health that a unit lost to the traced actions. */
export function DamageNumber({ unit, traced }: { unit: UnitView; traced: ActionView[] }): VNode | null {
  const effects = traced.flatMap((action) => action.effects);
  const lost = effects.reduce((sum, effect) => sum + (effect.unit === unit.id ? effect.health : 0), 0);
  return lost < 0 ? (
    <text key={unit.health} class="damage-number" y="-9">
      {signed(lost)}
    </text>
  ) : null;
}
