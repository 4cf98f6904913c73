import type { VNode } from "preact";
import type { Livery } from "../../heraldry/livery.ts";
import { type ActionSkill, SKILL_SHAPES } from "./skill-icons.tsx";
import { FighterSprite, Sand } from "./sprites.tsx";

function PosedFighter({
  livery,
  skill,
  at,
  facing,
}: {
  livery: Livery;
  skill: ActionSkill;
  at: string;
  facing: number;
}) {
  const { path } = SKILL_SHAPES[skill];
  return (
    <g transform={`translate(${at}) scale(2.3)`}>
      <FighterSprite arms={livery.tabard} facing={facing} sword={40} stride={0.9} />
      <g class="tell" data-skill={skill} transform={`rotate(${facing})`}>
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
      <PosedFighter livery={livery} skill="smash" at="-400 70" facing={-10} />
      <PosedFighter livery={rival} skill="counter" at="370 -60" facing={170} />
    </svg>
  );
}

export function Portrait({ livery }: { livery: Livery }): VNode {
  return (
    <svg class="floor no-backdrop" viewBox="-150 -102 300 204" aria-hidden="true">
      <Sand radius={86} />
      <g transform="translate(-8) scale(.85)">
        <FighterSprite arms={livery.tabard} facing={-20} stride={0.9} />
      </g>
    </svg>
  );
}
