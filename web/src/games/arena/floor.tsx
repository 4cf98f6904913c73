import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { AnySeat } from "tiltyard/client";
import type { TeamHappening } from "tiltyard/rules";
import { liveryOf } from "../../heraldry/livery.ts";
import { reducedMotion } from "../../hooks/animation.ts";
import { opponentsOf, playerAt, seatsOf } from "../../match/seats.ts";
import type { MatchProps, PlayfieldProps } from "../contract.ts";
import { type DrawnFighter, Fighter, Reach } from "./fighter.tsx";
import { FLASH_TICKS, Flash, Label, labelPlaces, NoticeFlash } from "./labels.tsx";
import { sendInput } from "./pending.ts";
import { PendingMarks } from "./pending-marks.tsx";
import { Sand } from "./sprites.tsx";
import { fighterAt, orientedFor, type Point, stateOf, targetOf, useTick } from "./state.ts";
import { shownTarget, standingEnemies } from "./targets.ts";
import { activeVariants, noticeWords } from "./variants/index.ts";

type Props = MatchProps<"arena"> & Pick<PlayfieldProps, "tick" | "play">;
type Drawn = Record<AnySeat, DrawnFighter>;

/** The smallest area that the camera shows, and the margin that it leaves round a fighter. */
const MIN_CAMERA = { width: 960, height: 760, margin: 270 };
const NAME_LETTERS = 14;
const TARGET_MARK = "M-92-52v-40h40M52-92h40v40M92 52v40H52M-52 92h-40V52";

function useDrawn({ view }: Props, t: number): Drawn {
  const state = stateOf(view);
  const last = useRef<{ t: number; drawn: Partial<Drawn> }>({ t, drawn: {} });
  // A new view can correct a predicted position. This smooths the jump over a few frames.
  const share = view.step?.live ? 1 - Math.exp(-Math.abs(t - last.current.t)) : 1;
  const enemies = opponentsOf(view);

  function draw(seat: AnySeat): DrawnFighter {
    const self = fighterAt(state, seat, t);
    const facing = orientedFor(view, self.facing);
    const aim = orientedFor(view, self.position);
    const { x, y } = last.current.drawn[seat]?.at ?? aim;
    return {
      self,
      rival: fighterAt(state, targetOf(state, seat), t),
      arms: liveryOf(playerAt(view, seat)).tabard,
      at: { x: x + (aim.x - x) * share, y: y + (aim.y - y) * share },
      facing: (Math.atan2(facing.y, facing.x) * 180) / Math.PI,
      own: seat === view.you,
      side: view.teams && (enemies.includes(seat) ? "enemy" : "ally"),
    };
  }

  const drawn = Object.fromEntries(seatsOf(view).map((seat) => [seat, draw(seat)])) as Drawn;
  last.current = { t, drawn };
  return drawn;
}

/**
 * The camera follows the fighters, because the whole floor is small on a phone. With reduced motion it shows it all.
 */
function cameraOn(points: Point[], radius: number) {
  if (reducedMotion.matches) return { x: 0, y: 0, width: 2 * radius + 300, height: 2 * radius + 300 };
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: Math.max(MIN_CAMERA.width, right - left + 2 * MIN_CAMERA.margin),
    height: Math.max(MIN_CAMERA.height, bottom - top + 2 * MIN_CAMERA.margin),
  };
}

function affectedSeat({ seat, target, outcome, recoil }: TeamHappening): AnySeat {
  if (recoil || outcome === "missed" || outcome === "interrupted") return seat;
  return target ?? (seat === "a" ? "b" : "a");
}

function shakeOf(recent: TeamHappening[], t: number): number {
  const heavy = recent.findLast(({ damage, recoil }) => (recoil ?? damage) > 600);
  const age = heavy ? t - heavy.tick : 0;
  return reducedMotion.matches ? 0 : 3 * Math.max(0, 5 - age) * Math.sin(age * 3);
}

/** Marks the player's target, and lets them choose another by tapping. The Target button does the same. */
function Targets({ view, play, drawn }: Props & { drawn: Drawn }) {
  if (!view.teams || !view.you || !view.step?.live || drawn[view.you].self.health === 0) return null;
  const { seat, isChosen, isPending } = shownTarget(view, view.you);
  const { x, y } = drawn[seat].at;
  return (
    <>
      <path
        class={isChosen ? "target chosen" : "target"}
        data-seat={seat}
        data-pending={isPending || undefined}
        transform={`translate(${x} ${y})`}
        d={TARGET_MARK}
      />
      {standingEnemies(view).map((enemy) => (
        <circle
          key={enemy}
          class="tap-to-target"
          data-seat={enemy}
          cx={drawn[enemy].at.x}
          cy={drawn[enemy].at.y}
          r="100"
          onPointerDown={() => play && sendInput(play, `target/${enemy}`)}
        />
      ))}
    </>
  );
}

export function Floor(props: Props): VNode {
  const { view, guide, tick } = props;
  const state = stateOf(view);
  const t = useTick(state, tick, "fine");
  const drawn = useDrawn(props, t);
  const sand = useMemo(() => <Sand radius={state.radius} />, [state.radius]);
  // An opponent's action matters most, so they are drawn last, on top. The fallen lie under everyone.
  const seats = seatsOf(view);
  const isStanding = (seat: AnySeat) => Number(drawn[seat].self.health > 0);
  const stacked = seats.toSorted((one, another) => isStanding(one) - isStanding(another));
  const followed = seats.filter((seat) => !drawn[seat].self.left).map((seat) => drawn[seat].at);
  const { x, y, width, height } = cameraOn(followed.length > 0 ? followed : [{ x: 0, y: 0 }], state.radius);
  const zoom = Math.max(width / MIN_CAMERA.width, height / MIN_CAMERA.height);
  // Nothing fades while time stands still, so only a knockout blow stays.
  const flashTicks = view.step?.live ? FLASH_TICKS : Number(view.result?.reason === "knockout");
  // What happened in an earlier round is not shown again.
  const isRecent = ({ tick: at }: { tick: number }) => t - at < flashTicks && at > (state.tickOffset || -1);
  const recent = state.happenings.filter(isRecent);
  const labels = labelPlaces(
    seats.map((seat) => drawn[seat]),
    zoom,
  );
  const nameAt = (seat: AnySeat) =>
    seat === view.you ? "You" : [...playerAt(view, seat).name].slice(0, NAME_LETTERS).join("");
  return (
    <svg
      class="floor"
      viewBox={`${x - width / 2 + shakeOf(recent, t)} ${y - height / 2} ${width} ${height}`}
      role="img"
      aria-label="The arena, from above"
    >
      {sand}
      {activeVariants({ view, guide }, t).map(
        ({ id, screens: { Marks }, shown }) =>
          Marks && <Marks key={id} {...shown} placeOf={(seat) => drawn[seat].at} />,
      )}
      {seats.map((seat) => (
        <Reach key={seat} {...drawn[seat]} guide={guide} t={t} />
      ))}
      {stacked.map((seat) => (
        <Fighter key={seat} {...drawn[seat]} guide={guide} t={t} />
      ))}
      {view.you && view.step?.live && <PendingMarks {...drawn[view.you]} view={view} />}
      {stacked.map((seat) => (
        <Label
          key={seat}
          {...drawn[seat]}
          {...{ guide, zoom, t }}
          name={nameAt(seat)}
          at={labels[seats.indexOf(seat)] ?? drawn[seat].at}
        />
      ))}
      {recent.map((happening) => (
        <Flash
          key={happening.number}
          {...{ guide, happening, zoom, t }}
          at={drawn[affectedSeat(happening)].at}
          row={happening.number % 2}
        />
      ))}
      {state.notices?.filter(isRecent).map((notice) => (
        <NoticeFlash
          key={notice.number}
          {...{ notice, zoom, t }}
          word={noticeWords(notice)?.flash ?? ""}
          at={drawn[notice.seat].at}
        />
      ))}
      <Targets {...props} drawn={drawn} />
    </svg>
  );
}
