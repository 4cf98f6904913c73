import type { VNode } from "preact";
import type { ActionView } from "tiltyard/rules";
import type { HexToPoint, Point } from "./geometry.ts";
import type { BoardFrame } from "./playback.ts";
import type { UnitId } from "./state.ts";

/** Each path walked and each attack made, from where it was made. */
export function Traces({ units, traced, place }: BoardFrame & { place: HexToPoint }): VNode {
  function positionDuring(id: UnitId | null, { number }: ActionView): Point[] {
    const later = traced.find((each) => each.number > number && each.unit === id && each.action === "move");
    const hex = later?.path[0] ?? units.find((unit) => unit.id === id)?.at;
    return hex ? [place(hex)] : [];
  }
  return (
    <g class="traces">
      {traced.map((each) => {
        const points = each.target
          ? [...positionDuring(each.unit, each), ...positionDuring(each.target, each)]
          : each.path.map(place);
        return <polyline key={each.number} class={`by-${each.action}`} points={points.join(" ")} pathLength={100} />;
      })}
    </g>
  );
}
