// Text drawn over the floor. It keeps its size as the camera zooms.
import type { VNode } from "preact";
import type { ArenaNotice, TeamFighterView, TeamHappening } from "tiltyard/rules";
import { displayName } from "../../format.ts";
import { reducedMotion } from "../../hooks/animation.ts";
import { type DrawnFighter, tellOf } from "./fighter.tsx";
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
  self: TeamFighterView;
  /** Shown when the fighter has no tell or state to show. */
  name: string;
}

/** About the room that a label takes, before the camera's zoom. */
const LABEL = { width: 270, height: 66 };

/**
 * Where each fighter's label goes. The upper half of them get theirs above, and the rest below, so that none covers a
 * fighter. One that would cover another label moves farther out. The first fighter's stays below while they are level.
 */
export function labelPlaces(fighters: DrawnFighter[], zoom: number): Point[] {
  const heightOf = (fighter: DrawnFighter) => fighter.at.y + (fighter === fighters[0] ? 50 : 0);
  const upper = fighters.toSorted((one, another) => heightOf(one) - heightOf(another)).slice(0, fighters.length / 2);
  const places: Point[] = [];
  for (const fighter of fighters) {
    const side = upper.includes(fighter) ? -1 : 1;
    const { x } = fighter.at;
    let y = fighter.at.y + side * ((tellOf(fighter.self) ? 150 : 70) + 36 * zoom);
    const neighbours = places.filter((place) => Math.abs(place.x - x) < LABEL.width * zoom);
    for (const place of neighbours.sort((one, another) => side * (one.y - another.y))) {
      if (Math.abs(place.y - y) < LABEL.height * zoom) y = place.y + side * LABEL.height * zoom;
    }
    places.push({ x, y });
  }
  return places;
}

/** The name of the fighter's tell, above a bar that shows its charge or the time left on a guard. */
export function Label({ guide, self, name, at, zoom, t }: LabelProps): VNode {
  const tell = tellOf(self);
  const state = HELPLESS.find((id) => self.states[id]) ?? (self.action?.phase === "stumbling" && "stumbling");
  const progress = tell ? progressOf(tell, t) : 0;
  const filled = tell?.phase === "guarding" ? 1 - progress : tell?.phase === "striking" ? 1 : progress;
  const suffix = tell?.phase === "guarding" ? " up" : tell?.phase === "charged" ? "!" : "";
  return (
    <g class="label" data-skill={tell?.skill} transform={`translate(${at.x} ${at.y}) scale(${zoom})`}>
      <text class={tell || state ? undefined : "name"} y="6">
        {tell ? displayName(tell.skill, guide) + suffix : state ? displayName(state, guide) : name}
      </text>
      {tell && <path class="charge track" d="M-70 26H70" />}
      {tell && <path class="charge" d={`M-70 26h${140 * filled}`} />}
    </g>
  );
}

function wordFor(happening: TeamHappening, guide: Guide): string {
  const { outcome, angle, riposte, skill } = happening;
  if (isUnaimed(happening, guide)) return "Not aimed";
  if (riposte) return "Riposte";
  if (angle === "back") return "Backstab";
  if (outcome === "broken") return "Guard broken";
  if (outcome !== "hit") return displayName(outcome, guide);
  if (skill === "provoke") return "Provoked";
  return angle ? "Flank" : "";
}

/** What a variant did, drawn on the fighter that it concerns. */
export function NoticeFlash({
  word,
  notice,
  at,
  zoom,
  t,
}: Omit<OverlayProps, "guide"> & { word: string; notice: ArenaNotice }): VNode {
  const age = reducedMotion.matches ? 0 : (t - notice.tick) / FLASH_TICKS;
  return (
    <g class="flash of-variant" transform={`translate(${at.x} ${at.y})`} opacity={1 - age ** 4}>
      <text transform={`scale(${zoom}) translate(0 ${-70 - 50 * age})`}>
        {word} {notice.damage ? `−${fromHundredths(notice.damage)}` : ""}
      </text>
    </g>
  );
}

/** One happening, drawn on the fighter it affected. It depends only on its age, so a replay can pause on it. */
export function Flash({
  guide,
  happening,
  at,
  zoom,
  t,
  row,
}: OverlayProps & { happening: TeamHappening; row: number }): VNode {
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
