import type { VNode } from "preact";
import type { ActionView } from "tiltyard/rules";
import type { Place, Point } from "./geometry.ts";
import type { Moment } from "./playback.ts";
import type { UnitId } from "./state.ts";

/** Each path walked and each attack made, from where it was made. */
export function Traces({ units, traced, place }: Moment & { place: Place }): VNode {
  function stood(id: UnitId | null, { number }: ActionView): Point[] {
    const later = traced.find((each) => each.number > number && each.unit === id && each.action === "move");
    const hex = later?.path[0] ?? units.find((unit) => unit.id === id)?.at;
    return hex ? [place(hex)] : [];
  }
  return (
    <g class="traces">
      {traced.map((each) => {
        const points = each.target ? [...stood(each.unit, each), ...stood(each.target, each)] : each.path.map(place);
        return <polyline key={each.number} class={`by-${each.action}`} points={points.join(" ")} pathLength={100} />;
      })}
    </g>
  );
}
