import { isResult } from "../game/contract.ts";
import { liveClock, tickAt } from "../referee/clock.ts";
import { judge } from "../referee/judge.ts";
import { type Entry, type Input, type Match, type StepRecord, todoOf } from "../referee/match.ts";
import { type Bot, botContextOf, observationOf, predictMove } from "./context.ts";

/** A bot does not see an opponent's input until it is this old. */
const REACTION_MS = 250;
/** How often a bot is asked for an input. */
export const POLL_MS = 100;

/** A live step as the bot has seen it so far. */
interface DelayedState {
  step: number;
  state: unknown;
  inputs: number;
  /** Cached predictions, by kind of move. Cleared when the bot sees another of the opponent's inputs. */
  expected: Map<string, string | null>;
}

/** A bot in a live step. Its only state is a cache, which can be rebuilt from the match's inputs. */
export class LiveBot {
  private delayed: DelayedState | undefined;

  constructor(private readonly bot: Bot) {}

  /** The time of the first poll after `at`, or Infinity outside a live step. */
  nextPollAt(match: Match, at: number): number {
    if (todoOf(match, this.bot.seat) !== "input") return Number.POSITIVE_INFINITY;
    return at + POLL_MS - ((at - match.since) % POLL_MS);
  }

  /** Returns the input that the bot sends at this poll, or null. The match's clock must have been run up to `at`. */
  poll(match: Match, at: number): Entry | null {
    const { game, step } = match;
    const { seat } = this.bot;
    if (!step || !game.bots.react || todoOf(match, seat) !== "input") return null;
    const live = liveClock(match);
    const tick = tickAt(match, at);
    const seen = this.catchUp(match, step, tick - Math.ceil(REACTION_MS / live.tickMs));
    // The bot knows its own recent inputs, and assumes that the opponent has sent nothing new.
    const own = step.inputs.slice(seen.inputs).filter((input) => input.seat === seat);
    const assumed = live.advance(
      own.reduce((state, input) => afterInput(match, state, input), seen.state),
      tick,
    );
    if (isResult(game.next(assumed))) return null;
    const choice = game.bots.react(observationOf(match, step, seat, assumed), (decision) =>
      botContextOf(this.bot, `${step.number}|${decision}`, (kind) => this.predictKind(match, step, seen, kind)),
    );
    if (!choice) return null;
    const sent = { type: "input", step: step.number, seq: (step.lastSeq[seat] ?? 0) + 1, move: choice.move } as const;
    // The bot's view is delayed, so its input may be illegal by now. It is then dropped, as a player's would be.
    return judge(match, seat, sent, at) === "accept" ? { ...sent, seat, at, ...(choice.expected && { choice }) } : null;
  }

  private catchUp(match: Match, step: StepRecord, upToTick: number): DelayedState {
    if (this.delayed?.step !== step.number) {
      this.delayed = { step: step.number, state: step.openedOn, inputs: 0, expected: new Map() };
    }
    const seen = this.delayed;
    for (const input of step.inputs.slice(seen.inputs).filter(({ tick }) => tick <= upToTick)) {
      seen.state = afterInput(match, seen.state, input);
      seen.inputs++;
      if (input.seat !== this.bot.seat) seen.expected.clear();
    }
    return seen;
  }

  private predictKind(match: Match, step: StepRecord, { inputs, expected }: DelayedState, kind: string): string | null {
    if (!expected.has(kind)) {
      const known = { ...match, step: { ...step, inputs: step.inputs.slice(0, inputs) } };
      expected.set(kind, predictMove(this.bot, kind, known));
    }
    return expected.get(kind) ?? null;
  }
}

function afterInput(match: Match, before: unknown, { seat, tick, move, rolled, left }: Input): unknown {
  const { game } = match;
  const state = liveClock(match).advance(before, tick);
  if (isResult(game.next(state))) return state;
  if (left) return game.leave?.(state, seat) ?? state;
  if (game.objection(state, seat, move)) return state;
  // The bot's state can differ from the real one, so the game may roll other dice here than it really did.
  let rolls = 0;
  return game.play(state, { [seat]: move }, (sides) => (rolled?.[rolls++] ?? 0) % sides);
}
