import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Arms } from "../../heraldry/livery.ts";
import { type ArmsShape, PaintedArms } from "../../heraldry/painted-arms.tsx";

const ROUNDEL: ArmsShape = {
  outline: "M-42 0a42 42 0 1 0 84 0a42 42 0 1 0-84 0",
  box: [-42, -42, 84, 84],
  charges: [[-27, -27, 54]],
};

interface Props {
  arms: Arms;
  /** Degrees clockwise from the east. */
  facing: number;
  /** The sword's angle from the facing. */
  sword?: number;
  /** From -1 to 1: which foot is ahead. */
  stride?: number;
}

/** A fighter from above, at the origin. The arms stay upright while the body turns. */
export function FighterSprite({ arms, facing, sword = -12, stride = 0 }: Props): VNode {
  const paintedArms = useMemo(() => <PaintedArms arms={arms} shape={ROUNDEL} />, [JSON.stringify(arms)]);
  return (
    <g class="figure">
      <circle class="shadow" cx="5" cy="9" r="54" />
      <g transform={`rotate(${facing})`}>
        <ellipse class="leather" cx={30 * stride} cy="-22" rx="26" ry="13" />
        <ellipse class="leather" cx={-30 * stride} cy="22" rx="26" ry="13" />
        <path class="nose" d="M32-26L68 0 32 26z" />
        <g transform={`translate(14 46) rotate(${sword})`}>
          <path class="steel" d="M18-6h62l14 6-14 6H18z" />
          <path class="nose" d="M14-15h8v30h-8z" />
        </g>
        <ellipse class="steel" cy="-42" rx="22" ry="16" />
        <ellipse class="steel" cy="42" rx="22" ry="16" />
      </g>
      <circle class="steel" r="46" />
      {paintedArms}
    </g>
  );
}

/** The floor, whose markings show movement when the camera follows the fight. */
export function Sand({ radius }: { radius: number }): VNode {
  return (
    <g transform={`scale(${radius / 1000})`}>
      <circle class="stands" r="1330" />
      <circle class="stands" r="1210" />
      <circle class="sand" r="1070" />
      <circle class="bunting" r="1082" pathLength="96" />
      <g class="markings">
        {[120, 400, 700, 1000].map((r) => (
          <circle key={r} r={r} />
        ))}
        {[0, 30, 60, 90, 120, 150].map((angle) => (
          <path key={angle} d="M-1000 0h600M400 0h600" transform={`rotate(${angle})`} />
        ))}
        <path d="M0-120L28-28 120 0 28 28 0 120-28 28-120 0-28-28z" />
      </g>
    </g>
  );
}
