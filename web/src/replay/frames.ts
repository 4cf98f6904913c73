// This runs the referee, so import it only from code that is loaded on demand.

import { type Verification, viewOf } from "tiltyard/rules";
import type { MatchView } from "../api-types.ts";
import type { ClosedStep } from "../games/contract.ts";

export interface ReplayFrame {
  /** The match with every secret revealed. */
  view: MatchView;
  /** The time from the start of the replay, for playback in real time. */
  ms: number;
  /** The step that closed to give this frame. */
  closed?: ClosedStep;
}

type History = ReturnType<Extract<Verification, { ok: true }>["history"]>;
type RefereeState = History extends Iterable<infer Each> ? Each : never;

/** How long real-time playback shows a step that was not live. */
const STEP_MS = 500;

function viewAt(match: RefereeState, final: MatchView, nothingHidden: boolean): MatchView {
  const { status, step, reveals, result, abortReason } = viewOf(match, null, 0);
  // Secrets show only in the view of a finished match, which may leave out whose turn it is.
  const state = match.game.view(match.state, null, !nothingHidden || !step);
  const reads = final.bot?.reads.filter(
    (read) =>
      read.step <= match.closed.length ||
      (read.step === step?.number && step.live && (read.tick ?? 0) <= step.live.tick),
  );
  const bot = final.bot && { ...final.bot, reads };
  return { ...final, bot, status, step, reveals, result, abortReason, state } as MatchView;
}

/** Measured in game time, which leaves out any time that the server was down. */
function msBetween({ step }: MatchView, next: MatchView, nextAt: number): number {
  if (!step?.live) return STEP_MS;
  const { tick, tickMs, zeroAt } = step.live;
  if (next.step?.live && next.step.number === step.number) return (next.step.live.tick - tick) * tickMs;
  const lastTick = Math.floor((Math.min(nextAt, Date.parse(step.deadline)) - Date.parse(zeroAt)) / tickMs);
  return Math.max(0, lastTick - tick) * tickMs;
}

/** One frame for the start, one after each step, and one for each tick of a live step at which something happened. */
export function framesOf(history: History, final: MatchView, nothingHidden: boolean): ReplayFrame[] {
  const frames: ReplayFrame[] = [];
  let closed = -1;
  for (const match of history) {
    if (match.state === null) continue;
    if (!match.ending && match.closed.length === closed && match.step?.kind !== "live") continue;
    const step = match.closed.length > closed ? match.closed.at(-1) : undefined;
    closed = match.closed.length;
    const view = viewAt(match, final, nothingHidden);
    const last = frames.at(-1);
    const ms = last ? last.ms + msBetween(last.view, view, match.updatedAt) : 0;
    if (last?.ms === ms && view.step) frames.pop();
    frames.push({
      view,
      ms,
      closed: step && { name: step.name, moves: { a: step.hands.a?.move, b: step.hands.b?.move } },
    });
  }
  return frames;
}
