import type { ComponentChildren, VNode } from "preact";
import { TINCTURES } from "tiltyard/rules";
import type { Livery } from "../../heraldry/livery.ts";
import { Mounted, OnFoot } from "./knights.tsx";

export interface Knight {
  livery: Livery;
  /** What the last exchange did to them. */
  pose?: "shaken" | "fallen";
}

const COLOURS = Object.values(TINCTURES);
const CROWD = Array.from({ length: 34 }, (_, at) => ({
  x: 192 + (at % 17) * 13 + (at < 17 ? 6 : 0),
  y: at < 17 ? 132 : 144,
}));

function Pavilion({ x, livery }: { x: number; livery: Livery }) {
  const colour = TINCTURES[livery.pennon.field];
  return (
    <g transform={`translate(${x} 122)`}>
      <path class="canvas" d="M0 0l30 26 4 34h-68l4-34z" />
      <path fill={colour} d="M0 0l10 26h-20zM0 0l30 26h-9zM0 0l-30 26h9zM0 0v-13l14 4-13 4z" />
      <path class="dark" d="M0 34l9 26H-9z" />
    </g>
  );
}

function Backdrop({ near, far, children }: { near: Livery; far: Livery; children: ComponentChildren }) {
  return (
    <svg class="scene" viewBox="0 30 600 255" preserveAspectRatio="xMidYMax meet" aria-hidden="true">
      {/* Extends above the viewBox, to fill a taller container. */}
      <rect class="sky" y="-300" width="600" height="585" />
      <circle class="sun" cx="352" cy="54" r="15" />
      <path
        class="cloud"
        d="M40 76a13 13 0 0 1 22-9 17 17 0 0 1 32 0 10 10 0 0 1 16 9zM480 88a11 11 0 0 1 19-8 15 15 0 0 1 28 0 9 9 0 0 1 14 8z"
      />
      <path class="castle" d="M196 130V72h6v6h6v-6h6v6h6v-6h6v22h18V66l12-22 12 22v28h20V80h6v5h6v-5h6v5h6v-5h6v50z" />
      <path class="hills" d="M0 150c70-40 140-36 230-36s150 34 230 18 110-12 140-4v70H0z" />
      <rect class="grass" y="172" width="600" height="113" />
      <g>
        <path class="dark" d="M184 116h232v50H184z" />
        {CROWD.map(({ x, y }, at) => (
          <g key={`${x} ${y}`}>
            <path fill={COLOURS[(at * 5) % COLOURS.length]} d={`M${x - 6} ${y + 14}a6 10 0 0 1 12 0z`} />
            <circle class={at % 3 ? "face" : "face tan"} cx={x} cy={y} r="3.8" />
          </g>
        ))}
        <path class="canvas" d="M194 102h212l16 18H178zM180 156h240v24H180z" />
        <path class="awning" d="M182 116h236M180 160h240" />
        <Pavilion x={48} livery={near} />
        <Pavilion x={552} livery={far} />
      </g>
      <rect class="haze" y="-300" width="600" height="512" />
      <rect class="sand" y="212" width="600" height="73" />
      {children}
    </svg>
  );
}

interface Props {
  near: Knight;
  far: Knight;
  onFoot?: boolean;
  /** A new value restarts the animation. Without one, the scene shows how the last exchange ended. */
  animationKey?: number;
}

export function Scene({ near, far, onFoot, animationKey }: Props): VNode {
  const Figure = onFoot ? OnFoot : Mounted;
  const halted = !onFoot && [near, far].some(({ pose }) => pose === "fallen");
  return (
    <Backdrop near={near.livery} far={far.livery}>
      <g
        key={animationKey}
        class={[onFoot ? "melee" : "tilt", animationKey ? "animating" : "", halted ? "halted" : ""].join(" ")}
      >
        <g
          class={`far ${far.pose ?? ""}`}
          transform={onFoot ? "translate(530 104) scale(-1 1)" : "translate(594 92) scale(-1 1)"}
        >
          <Figure livery={far.livery} />
        </g>
        {!onFoot && (
          <g>
            <path class="wood" d="M196 232h6v38h-6zM263 232h6v38h-6zM331 232h6v38h-6zM398 232h6v38h-6z" />
            <path class="canvas" d="M190 228h220v14H190z" />
            <path class="awning" d="M190 235h220" />
          </g>
        )}
        <g class={near.pose} transform={onFoot ? "translate(70 104)" : "translate(6 106)"}>
          <Figure livery={near.livery} />
        </g>
        <path
          class="flash"
          d="M300 112l8 26 24-16-12 25 30 5-29 9 16 24-27-14-9 28-8-28-26 15 14-25-30-8 30-7-13-25 24 17z"
        />
      </g>
    </Backdrop>
  );
}

export function Poster({ livery, rival }: { livery: Livery; rival: Livery }): VNode {
  return <Scene near={{ livery }} far={{ livery: rival }} />;
}

export function Portrait({ livery }: { livery: Livery }): VNode {
  return (
    <svg class="portrait" viewBox="-8 -52 236 232" aria-hidden="true">
      <Mounted livery={livery} />
    </svg>
  );
}
