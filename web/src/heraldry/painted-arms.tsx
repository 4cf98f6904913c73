import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { TINCTURES } from "tiltyard/rules";
import { type Arms, withDefaults } from "./livery.ts";
import { CHARGE_PATHS, PATTERN_PATHS } from "./svg-paths.ts";

/** The shape of a shield, flag or other surface that arms are painted on. */
export interface ArmsShape {
  outline: string;
  /** The pattern is stretched over this. */
  box: [x: number, y: number, width: number, height: number];
  charges: [x: number, y: number, size: number][];
}

function Charge({ charge, colour }: { charge: NonNullable<Arms["charge"]>; colour: string }) {
  const { whole, half, lines } = CHARGE_PATHS[charge];
  const body = (
    <>
      {whole && <path d={whole} />}
      {half && <path d={half} />}
      {half && <path d={half} transform="matrix(-1 0 0 1 100 0)" />}
    </>
  );
  // The outline is drawn first. That hides the seam between mirrored halves, and shows a charge on a field of its own
  // colour.
  return (
    <>
      <g stroke="#1d1d21" stroke-width="5" stroke-linejoin="round">
        {body}
      </g>
      <g fill={colour}>{body}</g>
      {lines && <path d={lines} fill="none" stroke="#1d1d21" stroke-opacity=".6" stroke-width="2.5" />}
    </>
  );
}

/** Arms on a shield, a horse or a flag, for use inside an SVG. */
export function PaintedArms({ arms, shape }: { arms: Arms; shape: ArmsShape }): VNode {
  const clip = useId();
  const { field, pattern, patternTincture, charge, chargeTincture } = withDefaults(arms);
  const [x, y, width, height] = shape.box;
  return (
    <g>
      <clipPath id={clip}>
        <path d={shape.outline} />
      </clipPath>
      <path d={shape.outline} fill={TINCTURES[field]} />
      <g clip-path={`url(#${clip})`}>
        <path
          d={PATTERN_PATHS[pattern]}
          fill={TINCTURES[patternTincture]}
          transform={`translate(${x} ${y}) scale(${width / 100} ${height / 100})`}
        />
        {charge &&
          shape.charges.map(([left, top, size]) => (
            <g key={left} transform={`translate(${left} ${top}) scale(${size / 100})`}>
              <Charge charge={charge} colour={TINCTURES[chargeTincture]} />
            </g>
          ))}
      </g>
      <path d={shape.outline} class="arms-outline" />
    </g>
  );
}
