import type { VNode } from "preact";
import type { Livery } from "../../heraldry/livery.ts";
import { type ArmsShape, PaintedArms } from "../../heraldry/painted-arms.tsx";
import { hexesWithin, type Point, pointOf, tiles } from "./geometry.ts";
import { Rock } from "./pieces.tsx";

const TABARD: ArmsShape = { outline: "M-11-62h21l4 40h-29z", box: [-15, -62, 29, 40], charges: [[-9, -45, 17]] };
const TALL_SHIELD: ArmsShape = {
  outline: "M18-38q12-7 24 0l-1 40H19z",
  box: [18, -42, 24, 44],
  charges: [[20, -29, 20]],
};
const PENNON: ArmsShape = {
  outline: "M-17-112h-38l9 10-9 10h38z",
  box: [-55, -112, 38, 20],
  charges: [[-37, -110, 16]],
};

/** Facing right, with its feet at the origin. */
function Soldier({ livery, at, ensign }: { livery: Livery; at: Point; ensign?: boolean }) {
  return (
    <g class="soldier" transform={`translate(${at})`}>
      <ellipse cx="8" cy="1" rx="32" ry="6" opacity=".18" />
      {ensign && <path fill="#7a5230" d="M-17-114h3V0h-3z" />}
      {ensign && <PaintedArms arms={livery.pennon} shape={PENNON} />}
      <path fill="#4b4650" d="M-11-24h9l-4 20 4 4h-13zM2-24h9l1 20 5 4H4z" />
      <PaintedArms arms={livery.tabard} shape={TABARD} />
      <circle fill="#e5b58e" cy="-69" r="8" />
      <path fill="#b9c0ca" d="M-14-69l5-4c0-13 18-13 18 0l5 4z" />
      <path fill="#7a5230" d="M2-60l42 1v4L2-53z" />
      <path fill="none" d="M34-70q16 13 0 26L22-57z" />
      <path fill="#b9c0ca" d="M-6-59l6-2 7 8 13-3 2 5-17 5z" />
      <PaintedArms arms={livery.caparison} shape={TALL_SHIELD} />
    </g>
  );
}

function Squad({ livery }: { livery: Livery }) {
  return (
    <>
      <Soldier livery={livery} at={[140, 178]} />
      <Soldier livery={livery} at={[78, 218]} ensign />
      <Soldier livery={livery} at={[168, 268]} />
    </>
  );
}

export function Poster({ livery, rival }: { livery: Livery; rival: Livery }): VNode {
  const field = hexesWithin(10).filter(({ r }) => Math.abs(r) < 5);
  return (
    <svg class="tactics-poster" viewBox="0 0 600 300" aria-hidden="true">
      <path class="sky" d="M-600-600h1800v760H-600z" />
      <circle class="sun" cx="300" cy="62" r="24" />
      <path class="hills" d="M-600 140V90H0q90-40 190 5t200 0 210-15h600v60z" />
      <path class="turf" d="M-600 128h1800v800H-600z" />
      <path class="grid" d={tiles(field.map(pointOf))} transform="translate(300 222) scale(4 1.35)" />
      <g transform="scale(3)">
        <Rock at={[100, 52]} />
        <Rock at={[84, 82]} />
        <Rock at={[116, 82]} />
      </g>
      <Squad livery={livery} />
      <g transform="matrix(-1 0 0 1 600 0)">
        <Squad livery={rival} />
      </g>
      <path class="bolts" d="M232 120h34l-7-3v6l7-3M352 208h-34l7-3v6l-7-3" />
    </svg>
  );
}

export function Portrait({ livery }: { livery: Livery }): VNode {
  return (
    <svg viewBox="0 0 220 150" aria-hidden="true">
      <Soldier livery={livery} at={[62, 128]} ensign />
      <Soldier livery={livery} at={[166, 128]} />
      <Soldier livery={livery} at={[108, 142]} />
    </svg>
  );
}
