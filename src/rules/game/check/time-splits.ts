import type { LiveClock } from "../contract.ts";
import type { Dice } from "../dice.ts";
import { Problem } from "./error.ts";
import { differenceFrom, snapshotOf } from "./snapshot.ts";

export interface TimedState {
  state: unknown;
  tick: number;
}

/** The most calls that a span of time is split into. */
const MAX_CALLS = 20;

/**
 * Checks that one call, two calls and many calls of `advance` all lead from `start` to the state of `end`.
 * Returns its cost, in values compared.
 */
export function checkTimeSplits(live: LiveClock<unknown>, dice: Dice, start: TimedState, end: TimedState): number {
  const span = end.tick - start.tick;
  const calls = Math.max(1, Math.min(span, MAX_CALLS));
  const splits = [
    [end.tick],
    [start.tick + Math.floor(dice() * span), end.tick],
    Array.from({ length: calls }, (_, i) => start.tick + Math.ceil(((i + 1) * span) / calls)),
    // The referee does this when two inputs arrive in one tick.
    [end.tick, end.tick],
  ];
  const reached = snapshotOf(end.state);
  for (const ticks of splits) {
    const state = ticks.reduce((before, tick) => live.advance(before, tick), start.state);
    const difference = differenceFrom(reached, state);
    if (!difference) continue;
    const { path, was, now } = difference;
    throw new Problem(
      `live.advance depends on how the time is split into calls. At tick ${end.tick} of this match, state${path} is ${was}. ` +
        `But advancing from tick ${start.tick} to ${ticks.join(", then ")} makes it ${now}.`,
    );
  }
  return splits.length * (reached.size + calls);
}
