import type { Dice } from "../dice.ts";
import { Problem, quote, type Reproduction } from "./error.ts";
import { watchImpureGlobals } from "./impure-globals.ts";
import { Sampler } from "./sampler.ts";
import { differenceFrom, type Snapshot, snapshotOf } from "./snapshot.ts";

/** A captured position. Call it to get the steps that reproduce the position, or undefined outside a match. */
export type Position = () => Reproduction | undefined;

interface RecordedCall {
  method: string;
  args: object;
  run: () => unknown;
  argsBefore: Snapshot;
  result: Snapshot;
  position: Position;
}

/** The budget for recording calls to one method in one match. Work is measured in values copied. */
const BUDGET_PER_METHOD = 1500;
/** What a call costs besides its copies, in the same unit. */
const COST_OF_A_CALL = 10;
/** One call in this many is repeated once more, after all the matches. */
const KEEP_ONE_IN = 16;

/** A method that is not pure. That can cause other problems, so it is reported in preference to them. */
export class Impurity extends Problem {}

/**
 * Every call into the game goes through here. It reports a call that throws or uses the clock or a random number.
 * It also records a sample of calls, to see that they change no argument and return the same when repeated later.
 */
export class CallMonitor {
  /** The work done so far, in values copied. */
  cost = 0;
  /** Captures the current position. */
  locate: () => Position = () => () => undefined;
  private samplers = new Map<string, Sampler>();
  private recent: RecordedCall[] = [];
  private readonly kept: RecordedCall[] = [];
  private recordsAll = false;
  private globalUsed: string | null = null;

  constructor(private readonly dice: Dice) {}

  /** All calls must be made inside this. */
  watch(action: () => void): void {
    watchImpureGlobals((name) => {
      this.globalUsed ??= name;
    }, action);
  }

  /** `args` holds the arguments by name. `run` makes the call, and may be run again later. */
  call<T>(method: string, args: object, run: () => T): T {
    this.cost += COST_OF_A_CALL;
    const sampler = this.samplers.get(method) ?? new Sampler(BUDGET_PER_METHOD, this.dice);
    this.samplers.set(method, sampler);
    if (!this.recordsAll && !sampler.isDue()) return this.invoke(method, run);

    const argsBefore = snapshotOf(args);
    const returned = this.invoke(method, run);
    const change = differenceFrom(argsBefore, args);
    if (change) {
      const { path, was, now } = change;
      throw new Impurity(
        `${method} changed its argument: ${path.slice(1)} was ${was}, and is now ${now}. Copy it first.`,
      );
    }
    const result = snapshotOf(returned);
    this.recent.push({ method, args, run, argsBefore, result, position: this.locate() });
    sampler.lastCost = argsBefore.size + result.size;
    this.cost += sampler.lastCost;
    return returned;
  }

  /** Records every call that `action` makes, instead of a sample. */
  recordAll(action: () => void): void {
    this.recordsAll = true;
    try {
      action();
    } finally {
      this.recordsAll = false;
    }
  }

  /** Repeats the calls recorded since the last time, and starts sampling afresh. */
  repeatRecentCalls(): void {
    const calls = this.recent;
    this.recent = [];
    this.samplers = new Map();
    this.repeat(calls);
    this.kept.push(...calls.filter((_, i) => i % KEEP_ONE_IN === 0));
  }

  /** Finds state that leaks from one match into another. */
  repeatKeptCalls(): void {
    this.repeat(this.kept);
  }

  /** Repeats calls in reverse order, so that any hidden state differs from what each call saw the first time. */
  private repeat(calls: RecordedCall[]): void {
    for (const { method, args, run, argsBefore, result, position } of calls.toReversed()) {
      const impurity = (message: string, options?: ErrorOptions) => new Impurity(message, options, position());
      const change = differenceFrom(argsBefore, args);
      if (change) {
        const { path, was, now } = change;
        throw impurity(
          `A later call changed an argument of ${method}: ${path.slice(1)} was ${was}, and is now ${now}. ` +
            "No method may change its arguments, or reuse an object that it has returned.",
        );
      }
      const advice = "Look for a variable or private field that outlives a call, a random number, or a clock.";
      let again: unknown;
      try {
        again = run();
      } catch (cause) {
        throw impurity(`${method} is not pure: it threw when called again with the same arguments. ${advice}`, {
          cause,
        });
      }
      const difference = differenceFrom(result, again);
      if (difference) {
        const { path, was, now } = difference;
        throw impurity(
          `${method} is not pure: for the same arguments, result${path} was ${was} at first, and ${now} later. ${advice}`,
        );
      }
    }
  }

  private invoke<T>(method: string, run: () => T): T {
    this.globalUsed = null;
    let returned: T;
    try {
      returned = run();
    } catch (cause) {
      if (cause instanceof Problem) throw cause;
      throw new Problem(`${method} threw ${thrownText(cause)}`, { cause });
    }
    if (this.globalUsed) {
      const reason = method.startsWith("bots.")
        ? "A bot must use the dice that it is given, and bound its work by counting."
        : "A match is rebuilt from its moves, so nothing else may affect it.";
      throw new Impurity(`${method} is not pure: it calls ${this.globalUsed}. ${reason}`);
    }
    if (returned instanceof Promise) throw new Problem(`${method} returned a promise. It must not be async.`);
    return returned;
  }
}

export function thrownText(thrown: unknown): string {
  return thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : quote(thrown);
}
