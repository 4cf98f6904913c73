// The knights, facing right, in a box of 200 by 170 whose bottom is the ground. scene.css colours and moves them.
import type { VNode } from "preact";
import { TINCTURES } from "tiltyard/rules";
import { type Livery, withDefaults } from "../../heraldry/livery.ts";
import { type ArmsShape, PaintedArms } from "../../heraldry/painted-arms.tsx";
import { SHIELD_SHAPE } from "../../heraldry/shield.tsx";

const CAPARISON: ArmsShape = {
  outline: `M35 94C36 76 56 73 74 80h30c10-14 22-33 41-38l11 25c-6 11-4 23-4 35l2 32${"q-7.5 8-15 0".repeat(8)}z`,
  box: [33, 62, 123, 78],
  charges: [
    [42, 90, 37],
    [114, 90, 35],
  ],
};
const TABARD: ArmsShape = {
  outline: "M75 43q14-8 28 0l-1 24 5 19H71l5-19z",
  box: [71, 38, 36, 48],
  charges: [[78, 48, 22]],
};
const PENNON: ArmsShape = {
  outline: "M222 53l-56 5 13 8-11 11 54-3z",
  box: [166, 52, 56, 23],
  charges: [[198, 54, 19]],
};

function Leg({ path, hoof: [x, y], phase }: { path: string; hoof: [number, number]; phase: string }) {
  return (
    <g class={`leg ${phase}`}>
      <path class="coat" d={path} />
      <path class="dark" d={`M${x} ${y}h9l4 7H${x - 1}z`} />
    </g>
  );
}

function Horse({ livery }: { livery: Livery }) {
  return (
    <g>
      <path class="dark tail" d="M39 86C20 78 12 96 11 108S6 128 2 132c14 0 22-10 25-20s5-12 10-14z" />
      <Leg phase="off" path="M56 116h20l-10 28 3 19h-9l-5-20z" hoof={[60, 163]} />
      <Leg phase="on" path="M112 116h17l-5 29v18h-9l-1-18z" hoof={[115, 163]} />
      <Leg phase="on" path="M38 116h21l-14 28v19h-9l-2-21z" hoof={[36, 163]} />
      <Leg phase="off" path="M130 116h18l-2 28 1 19h-9l-3-18z" hoof={[138, 163]} />
      <path class="dark" d="M146 38c-10-3-13 3-19 4l2 3-10 5 2 3-10 6 3 2-10 8 3 2-7 9 20-2z" />
      <PaintedArms arms={livery.caparison} shape={CAPARISON} />
      <path class="coat" d="M141 46l1-17 9 11c10 0 16 12 29 30 4 7-2 14-9 11-5-6-13-8-20-12-7-5-11-14-10-23z" />
      <path class="steel" d="M150 39c11 0 18 12 29 28l-5 3c-6-9-13-18-24-23z" />
      <circle class="dark" cx="156" cy="54" r="2" />
      <circle class="dark" cx="176" cy="74" r="1.3" />
      <path class="strap" d="M146 46l4 20 18 8 6-7M168 75c-18 13-42 8-60-10" />
      <path class="leather" d="M66 66l6 1 3 13h29l4-11 5 1-2 21H70z" />
    </g>
  );
}

/** From the waist up, which is the same in the saddle and on foot. */
function UpperBody({ livery }: { livery: Livery }) {
  const { field, chargeTincture } = withDefaults(livery.tabard);
  return (
    <>
      <path class="plume" fill={TINCTURES[field]} d="M91 18C90 0 68-2 56 14c9-3 12 0 8 9 9-7 17-9 27-5z" />
      <path class="plume" fill={TINCTURES[chargeTincture]} d="M91 18C88 6 76 5 68 11c9 0 14 3 23 7z" />
      <PaintedArms arms={livery.tabard} shape={TABARD} />
      <path class="steel" d="M79 21q11-9 22 0l4 10-2 9q-12 5-25 0z" />
      <path class="slit" d="M89 26h14M96 33v3M100 33v3" />
    </>
  );
}

function Limb({ path }: { path: string }) {
  return (
    <>
      <path class="limb edge" d={path} />
      <path class="limb" d={path} />
    </>
  );
}

function HeldShield({ livery, at }: { livery: Livery; at: string }) {
  return (
    <g transform={at}>
      <PaintedArms arms={livery.tabard} shape={SHIELD_SHAPE} />
    </g>
  );
}

export function Mounted({ livery }: { livery: Livery }): VNode {
  return (
    <g class="mount">
      <ellipse class="shadow" cx="95" cy="170" rx="72" ry="5" />
      <g class="gait">
        <Horse livery={livery} />
        <g class="rider">
          <HeldShield livery={livery} at="translate(100 40) scale(.8)" />
          <Limb path="M90 84l13 15-7 23 9 3" />
          <UpperBody livery={livery} />
          <g class="lance">
            <PaintedArms arms={livery.pennon} shape={PENNON} />
            <path class="wood" d="M58 71l44-8 134-13v3L103 71l-45 4z" />
            <path class="steel" d="M101 57l14 9-12 11zM234 48l9 3-8 5z" />
          </g>
          <Limb path="M77 48l-3 18 24 2" />
        </g>
      </g>
    </g>
  );
}

export function OnFoot({ livery }: { livery: Livery }): VNode {
  return (
    <g transform="translate(48 0) scale(1.22)">
      <g class="fighter">
        <Limb path="M82 84l-6 25-12 24h9" />
        <Limb path="M96 84l12 22-1 27h10" />
        <UpperBody livery={livery} />
        <HeldShield livery={livery} at="translate(101 48) scale(1.05)" />
        <g class="sword">
          <path class="steel" d="M62 24L70 -30l4-5 2 6-8 54z" />
          <path class="strap" d="M56 23l18 3M65 26l-2 13" />
          <Limb path="M78 48l-17 1 3-16" />
        </g>
      </g>
    </g>
  );
}
