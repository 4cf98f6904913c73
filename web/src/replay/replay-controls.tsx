import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { MatchView } from "../api-types.ts";
import { formatClock } from "../format.ts";
import { useAnimatedValue } from "../hooks/animation.ts";
import type { ReplayFrame } from "./frames.ts";

export type Frames = [ReplayFrame, ...ReplayFrame[]];

/** The replay's current view, and the controls that change it. */
export interface ReplayPosition {
  latest: MatchView;
  closed?: ReplayFrame["closed"];
  tick?(): number | null;
  controls: VNode;
  /** Set if the replay goes step by step. Frame 0 is the start, and frame N follows step N. */
  stepping?: { frame: number; seek(frame: number): void };
}

const SLIDER_MS = 100;

export function useStepControls(frames: Frames): ReplayPosition {
  const [at, setAt] = useState(0);
  const last = frames.length - 1;
  const controls = (
    <>
      <label>
        {at === 0 ? "The start" : `Step ${at} of ${last}`}
        <input
          type="range"
          min={0}
          max={last}
          value={at}
          onInput={(event) => setAt(event.currentTarget.valueAsNumber)}
        />
      </label>
      <div class="row">
        <button type="button" aria-disabled={at === 0} onClick={() => setAt(Math.max(0, at - 1))}>
          Back
        </button>
        <button type="button" class="primary" aria-disabled={at === last} onClick={() => setAt(Math.min(last, at + 1))}>
          Next
        </button>
      </div>
    </>
  );
  const { view, closed } = frames[at] ?? frames[0];
  return { latest: view, closed, controls, stepping: { frame: at, seek: setAt } };
}

export function useRealTimeControls(frames: Frames): ReplayPosition {
  /** `from` is the position at the last seek. `since` is when playback began from there, or undefined while paused. */
  const [{ from, since }, setPlayhead] = useState<{ from: number; since?: number }>({ from: 0 });
  const length = Math.ceil((frames.at(-1)?.ms ?? 0) / SLIDER_MS) * SLIDER_MS;
  const now = () => Math.min(length, from + (since === undefined ? 0 : performance.now() - since));
  const shown = useAnimatedValue(() => Math.floor(now() / SLIDER_MS) * SLIDER_MS);
  const { view, ms } = useAnimatedValue(() => {
    const at = now();
    return frames.findLast((frame) => frame.ms <= at) ?? frames[0];
  });
  const playing = since !== undefined && shown < length;
  const seek = (to: number, play: boolean) => setPlayhead({ from: to, since: play ? performance.now() : undefined });
  const live = view.step?.live;
  const place = `${formatClock(Math.floor(shown / 1000))} of ${formatClock(Math.floor(length / 1000))}`;
  const controls = (
    <>
      <label>
        {place}
        <input
          type="range"
          min={0}
          max={length}
          step={SLIDER_MS}
          value={shown}
          aria-valuetext={place}
          onInput={(event) => seek(event.currentTarget.valueAsNumber, playing)}
        />
      </label>
      <button type="button" class="primary" onClick={() => seek(shown < length ? now() : 0, !playing)}>
        {playing ? "Pause" : "Play"}
      </button>
    </>
  );
  return { latest: view, tick: () => (live ? live.tick + (now() - ms) / live.tickMs : null), controls };
}
