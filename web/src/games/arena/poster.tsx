import type { VNode } from "preact";
import type { Livery } from "../../heraldry/livery.ts";
import { type Deed, SHAPES } from "./skill-icons.tsx";
import { Figure, Sand } from "./sprites.tsx";

function Posed({ livery, deed, at, facing }: { livery: Livery; deed: Deed; at: string; facing: number }) {
  const { path } = SHAPES[deed];
  return (
    <g transform={`translate(${at}) scale(2.3)`}>
      <Figure arms={livery.tabard} facing={facing} sword={40} stride={0.9} />
      <g class="tell" data-deed={deed} transform={`rotate(${facing})`}>
        <path class="halo" d={path} />
        <path d={path} />
      </g>
    </g>
  );
}

export function Poster({ livery, rival }: { livery: Livery; rival: Livery }): VNode {
  return (
    <svg class="floor" viewBox="-1100 -550 2200 1100" aria-hidden="true">
      <Sand radius={860} />
      <Posed livery={livery} deed="smash" at="-400 70" facing={-10} />
      <Posed livery={rival} deed="counter" at="370 -60" facing={170} />
    </svg>
  );
}

export function Portrait({ livery }: { livery: Livery }): VNode {
  return (
    <svg class="floor cameo" viewBox="-150 -102 300 204" aria-hidden="true">
      <Sand radius={86} />
      <g transform="translate(-8) scale(.85)">
        <Figure arms={livery.tabard} facing={-20} stride={0.9} />
      </g>
    </svg>
  );
}
