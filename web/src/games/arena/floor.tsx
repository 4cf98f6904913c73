import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Seat } from "tiltyard/client";
import type { Happening } from "tiltyard/rules";
import { liveryOf } from "../../heraldry/livery.ts";
import { reducedMotion } from "../../hooks/animation.ts";
import { playerAt, rivalOf, sidesOf } from "../../match/seats.ts";
import type { MatchProps, PlayfieldProps } from "../contract.ts";
import { type DrawnFighter, Fighter, Reach } from "./fighter.tsx";
import { FLASH_TICKS, Flash, Label } from "./labels.tsx";
import { Sand } from "./sprites.tsx";
import { fighterAt, orientedFor, type Point, stateOf, useTick } from "./state.ts";

type Props = MatchProps<"arena"> & Pick<PlayfieldProps, "tick">;

/** The smallest area that the camera shows, and the margin that it leaves round a fighter. */
const MIN_CAMERA = { width: 960, height: 760, margin: 270 };
const NAME_LETTERS = 14;

/** A new view can correct a predicted position. This smooths the jump over a few frames. */
function useEased(aim: Point, t: number, live: boolean): Point {
  const last = useRef({ ...aim, t });
  const { x, y, t: before } = last.current;
  const share = live ? 1 - Math.exp(-Math.abs(t - before)) : 1;
  last.current = { x: x + (aim.x - x) * share, y: y + (aim.y - y) * share, t };
  return last.current;
}

function useDrawn({ view }: Props, seat: Seat, t: number): DrawnFighter {
  const state = stateOf(view);
  const self = fighterAt(state, state.fighters[seat], t);
  const facing = orientedFor(view, self.facing);
  return {
    self,
    rival: fighterAt(state, state.fighters[rivalOf(seat)], t),
    arms: liveryOf(playerAt(view, seat)).tabard,
    at: useEased(orientedFor(view, self.position), t, Boolean(view.step?.live)),
    facing: (Math.atan2(facing.y, facing.x) * 180) / Math.PI,
    own: seat === view.you,
  };
}

/**
 * The camera follows the fighters, because the whole floor is small on a phone. With reduced motion it shows it all.
 */
function cameraOn(one: Point, another: Point, radius: number) {
  if (reducedMotion.matches) return { x: 0, y: 0, width: 2 * radius + 300, height: 2 * radius + 300 };
  return {
    x: (one.x + another.x) / 2,
    y: (one.y + another.y) / 2,
    width: Math.max(MIN_CAMERA.width, Math.abs(one.x - another.x) + 2 * MIN_CAMERA.margin),
    height: Math.max(MIN_CAMERA.height, Math.abs(one.y - another.y) + 2 * MIN_CAMERA.margin),
  };
}

function affectedSeat({ seat, outcome, recoil }: Happening): Seat {
  return recoil || outcome === "missed" || outcome === "interrupted" ? seat : rivalOf(seat);
}

function shakeOf(recent: Happening[], t: number): number {
  const heavy = recent.findLast(({ damage, recoil }) => (recoil ?? damage) > 600);
  const age = heavy ? t - heavy.tick : 0;
  return reducedMotion.matches ? 0 : 3 * Math.max(0, 5 - age) * Math.sin(age * 3);
}

export function Floor(props: Props): VNode {
  const { view, guide, tick } = props;
  const state = stateOf(view);
  const t = useTick(state, tick, "fine");
  const drawn = { a: useDrawn(props, "a", t), b: useDrawn(props, "b", t) };
  const sand = useMemo(() => <Sand radius={state.radius} />, [state.radius]);
  const [near, far] = sidesOf(view);
  // The opponent's action matters most, so they are drawn last, on top.
  const seats = [near, far];
  const { x, y, width, height } = cameraOn(drawn.a.at, drawn.b.at, state.radius);
  const zoom = Math.max(width / MIN_CAMERA.width, height / MIN_CAMERA.height);
  // Nothing fades once the match is over, so only a knockout blow stays.
  const flashTicks = view.step ? FLASH_TICKS : Number(view.result?.reason === "knockout");
  const recent = state.happenings.filter((happening) => t - happening.tick < flashTicks);
  // The labels go on the pair's outer sides, where neither covers a fighter or the other.
  const upper = drawn[near].at.y < drawn[far].at.y - 50 ? near : far;
  const nameAt = (seat: Seat) =>
    seat === view.you ? "You" : [...playerAt(view, seat).name].slice(0, NAME_LETTERS).join("");
  return (
    <svg
      class="floor"
      viewBox={`${x - width / 2 + shakeOf(recent, t)} ${y - height / 2} ${width} ${height}`}
      role="img"
      aria-label="The arena, from above"
    >
      {sand}
      {seats.map((seat) => (
        <Reach key={seat} {...drawn[seat]} guide={guide} t={t} />
      ))}
      {seats.map((seat) => (
        <Fighter key={seat} {...drawn[seat]} guide={guide} t={t} />
      ))}
      {seats.map((seat) => (
        <Label key={seat} {...drawn[seat]} {...{ guide, zoom, t }} name={nameAt(seat)} side={seat === upper ? -1 : 1} />
      ))}
      {recent.map((happening) => (
        <Flash
          key={happening.number}
          {...{ guide, happening, zoom, t }}
          at={drawn[affectedSeat(happening)].at}
          row={happening.number % 2}
        />
      ))}
    </svg>
  );
}
