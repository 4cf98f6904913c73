// Part of the replay's own download, since it runs the referee.
import type { MatchView } from "tiltyard/client";
import { type Verification, viewOf } from "tiltyard/rules";

export interface Still {
  /** With nothing hidden. */
  view: MatchView;
  /** When it comes, if the match is played back in real time. */
  ms: number;
}

type History = ReturnType<Extract<Verification, { ok: true }>["history"]>;
type Moment = History extends Iterable<infer Each> ? Each : never;

/** In real time, how long a step that was not live stays on show. */
const STEP_MS = 500;

function viewAt(moment: Moment, final: MatchView): MatchView {
  const { status, step, reveals, result, abortReason } = viewOf(moment, null, 0);
  const state = moment.game.view(moment.state, null, true);
  const reads = final.bot?.reads.filter(
    (read) =>
      read.step <= moment.closed.length ||
      (read.step === step?.number && step.live && (read.tick ?? 0) <= step.live.tick),
  );
  const bot = final.bot && { ...final.bot, reads };
  return { ...final, bot, status, step, reveals, result, abortReason, state } as MatchView;
}

/** In game time, which leaves out the server's pauses. */
function msBetween({ step }: MatchView, next: MatchView, nextAt: number): number {
  if (!step?.live) return STEP_MS;
  const { tick, tickMs, zeroAt } = step.live;
  if (next.step?.live && next.step.number === step.number) return (next.step.live.tick - tick) * tickMs;
  const lastTick = Math.floor((Math.min(nextAt, Date.parse(step.deadline)) - Date.parse(zeroAt)) / tickMs);
  return Math.max(0, lastTick - tick) * tickMs;
}

/** The start, the match after each step, and each moment of a live one. Only views are kept, and one to a tick. */
export function framesOf(history: History, final: MatchView): Still[] {
  const frames: Still[] = [];
  let closed = -1;
  for (const moment of history) {
    if (moment.state === null) continue;
    if (!moment.ending && moment.closed.length === closed && moment.step?.kind !== "live") continue;
    closed = moment.closed.length;
    const view = viewAt(moment, final);
    const last = frames.at(-1);
    const ms = last ? last.ms + msBetween(last.view, view, moment.updatedAt) : 0;
    if (last?.ms === ms && view.step) frames.pop();
    frames.push({ view, ms });
  }
  return frames;
}
