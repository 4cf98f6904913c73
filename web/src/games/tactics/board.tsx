import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Seat } from "tiltyard/client";
import { distance, type Hex } from "tiltyard/rules";
import { liveryOf } from "../../heraldry/livery.ts";
import { playerAt } from "../../match/seats.ts";
import type { MatchProps } from "../contract.ts";
import { type HexToPoint, hexesWithin, keyOf, pointOf, tiles } from "./geometry.ts";
import { targetsFrom, unitLabel } from "./narration.ts";
import { Condition, Counter, DamageNumber, Rock } from "./pieces.tsx";
import type { BoardFrame } from "./playback.ts";
import type { Plan } from "./selection.ts";
import { isStanding, stateOf } from "./state.ts";
import { Traces } from "./traces.tsx";

interface Props extends MatchProps<"tactics"> {
  place: HexToPoint;
  frame: BoardFrame;
  plan: Plan | null;
  /** Where the viewer's units would be deployed. */
  formation: Hex[];
}

function Ground({ radius }: { radius: number }) {
  return useMemo(() => {
    const hexes = hexesWithin(radius);
    // Three tones, so that no two neighbours share one.
    const tone = (index: number) => hexes.filter(({ q, r }) => (q + 2 * r + 3 * radius) % 3 === index).map(pointOf);
    return (
      <g class="ground">
        {[0, 1, 2].map((index) => (
          <path key={index} d={tiles(tone(index))} />
        ))}
      </g>
    );
  }, [radius]);
}

function Reach({ view, guide, place, plan }: Props & { plan: Plan }) {
  const { unit, reach, target, cursor, walk } = plan;
  const inRange = (hex: Hex) => targetsFrom({ view, guide }, hex);
  const line = (from: Hex, to: Hex) => `M${place(from)}L${place(to)}`;
  return (
    <g>
      <path class="reach" d={tiles(reach.map(place))} />
      <path class="in-range" d={reach.map((hex) => (inRange(hex).length > 0 ? `M${place(hex)}h0` : "")).join("")} />
      {!walk && target && <path class="aim" d={line(unit.at, target.at)} />}
      {walk && cursor && (
        <>
          <path class="way" d={line(unit.at, cursor)} />
          <path
            class="aim"
            d={inRange(cursor)
              .map(([enemy]) => line(cursor, enemy.at))
              .join("")}
          />
        </>
      )}
    </g>
  );
}

/** All that is drawn on the field, inside the SVG of `Viewport`. */
export function Board(props: Props): VNode {
  const { view, place, frame, plan, formation } = props;
  const { board, full } = stateOf(view);
  const counter = (seat: Seat, tag: string) => (
    <Counter seat={seat} arms={liveryOf(playerAt(view, seat)).tabard} tag={tag} />
  );
  const at = (hex: Hex) => ({ transform: `translate(${place(hex).join("px,")}px)` });
  const { you } = view;
  const standing = frame.units.filter(isStanding);
  return (
    <>
      <Ground radius={board.radius} />
      {plan && <Reach {...props} plan={plan} />}
      {board.obstacles.map((hex) => (
        <Rock key={keyOf(hex)} at={place(hex)} />
      ))}
      {frame.units.map(
        (unit) =>
          !isStanding(unit) && <path key={unit.id} class="out-marker" d={`M${place(unit.at)}m-4-4 8 8m0-8-8 8`} />,
      )}
      <Traces {...frame} place={place} />
      {you &&
        formation.map((hex, index) => (
          <g key={index} class="placed" style={at(hex)}>
            <g class="piece">{counter(you, `${you.toUpperCase()}${index + 1}`)}</g>
          </g>
        ))}
      {standing.map((unit) => (
        <g key={unit.id} class="placed" style={at(unit.at)}>
          <g class={standing.some((other) => distance(other.at, unit.at) === 1) ? "piece crowded" : "piece"}>
            {unit.id === plan?.unit.id && <circle class="halo" r="16" />}
            {unit.seat !== you && plan?.targets.some(({ id }) => id === unit.id) && (
              <circle class={unit.id === plan.target?.id ? "mark aimed" : "mark"} r="16" pathLength={40} />
            )}
            {counter(unit.seat, unitLabel(unit.id))}
            <Condition unit={unit} full={full.health} />
            <DamageNumber unit={unit} traced={frame.traced} />
          </g>
        </g>
      ))}
      {plan?.cursor && (
        <g style={at(plan.cursor)}>
          {plan.walk && <g class="piece ghost">{counter(plan.unit.seat, unitLabel(plan.unit.id))}</g>}
          <path class="cursor" d={tiles([[0, 0]])} transform={plan.walk && "scale(1.35)"} />
        </g>
      )}
    </>
  );
}
