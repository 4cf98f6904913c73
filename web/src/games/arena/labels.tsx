// Text drawn over the floor. It keeps its size as the camera zooms.
import type { VNode } from "preact";
import type { FighterView, Happening } from "tiltyard/rules";
import { displayName } from "../../format.ts";
import { reducedMotion } from "../../hooks/animation.ts";
import { tellOf } from "./fighter.tsx";
import { isUnaimed } from "./narration.ts";
import { fromHundredths, type Guide, type Point, progressOf } from "./state.ts";

export const FLASH_TICKS = 22;
const HELPLESS = ["knocked-down", "knocked-back", "stunned", "reeling"] as const;

interface OverlayProps {
  guide: Guide;
  at: Point;
  zoom: number;
  t: number;
}

interface LabelProps extends OverlayProps {
  self: FighterView;
  /** Shown when the fighter has no tell or state to show. */
  name: string;
  /** 1 below the fighter, and -1 above. */
  side: number;
}

/** The name of the fighter's tell, above a bar that shows its charge or the time left on a guard. */
export function Label({ guide, self, name, at, side, zoom, t }: LabelProps): VNode {
  const tell = tellOf(self);
  const state = HELPLESS.find((id) => self.states[id]) ?? (self.action?.phase === "stumbling" && "stumbling");
  const progress = tell ? progressOf(tell, t) : 0;
  const filled = tell?.phase === "guarding" ? 1 - progress : tell?.phase === "striking" ? 1 : progress;
  const suffix = tell?.phase === "guarding" ? " up" : tell?.phase === "charged" ? "!" : "";
  return (
    <g
      class="label"
      data-skill={tell?.skill}
      transform={`translate(${at.x} ${at.y + side * ((tell ? 150 : 70) + 36 * zoom)}) scale(${zoom})`}
    >
      <text class={tell || state ? undefined : "name"} y="6">
        {tell ? displayName(tell.skill, guide) + suffix : state ? displayName(state, guide) : name}
      </text>
      {tell && <path class="charge track" d="M-70 26H70" />}
      {tell && <path class="charge" d={`M-70 26h${140 * filled}`} />}
    </g>
  );
}

function wordFor(happening: Happening, guide: Guide): string {
  const { outcome, angle, riposte, skill } = happening;
  if (isUnaimed(happening, guide)) return "Not aimed";
  if (riposte) return "Riposte";
  if (angle === "back") return "Backstab";
  if (outcome === "broken") return "Guard broken";
  if (outcome !== "hit") return displayName(outcome, guide);
  if (skill === "provoke") return "Provoked";
  return angle ? "Flank" : "";
}

/** One happening, drawn on the fighter it affected. It depends only on its age, so a replay can pause on it. */
export function Flash({
  guide,
  happening,
  at,
  zoom,
  t,
  row,
}: OverlayProps & { happening: Happening; row: number }): VNode {
  const { skill, outcome, damage, recoil, tick } = happening;
  const motionless = reducedMotion.matches;
  const age = motionless ? 0 : (t - tick) / FLASH_TICKS;
  const harm = recoil ?? damage;
  return (
    <g class={`flash ${outcome}`} data-skill={skill} transform={`translate(${at.x} ${at.y})`} opacity={1 - age ** 4}>
      {!motionless && outcome !== "missed" && age < 0.35 && (
        <circle r={70 + 260 * age} pathLength="12" opacity={1 - age / 0.35} />
      )}
      <text transform={`scale(${zoom}) translate(0 ${-20 - 50 * age + 50 * row})`}>
        {wordFor(happening, guide)} {harm > 0 && `−${fromHundredths(harm)}`}
      </text>
    </g>
  );
}
