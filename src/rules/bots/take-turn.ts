import type { BotChoice } from "../game/bot-strategy.ts";
import { other, type Seat } from "../game/seats.ts";
import { commitmentOf, sha256Hex } from "../referee/commitment.ts";
import { type Entry, type Match, todoOf } from "../referee/match.ts";
import { type Bot, botContextOf, observationOf, predictMove } from "./context.ts";
import { habitsIn } from "./habits.ts";

/** A prediction of the player's move that the bot acted on. */
export interface Read {
  step: number;
  expected: string;
  /** In a live step, the tick of the input that the read led to. */
  tick?: number;
}

/** Every view lists the reads, and a live step can have hundreds. */
const LIVE_READS_SHOWN = 5;

/** The bot's next entry in a sealed or open step, or null if it has nothing to do. For live steps, see live-bot.ts. */
export function botEntry(match: Match, bot: Bot, at: number): Entry | null {
  const { seat, seed } = bot;
  const todo = todoOf(match, seat);
  if (!match.step || !todo || todo === "input") return null;
  const step = match.step.number;
  const salt = sha256Hex(`${seed}|salt|${step}`).slice(0, 32);
  if (todo === "reveal") {
    // Reveal the logged move instead of choosing again, since a later release might choose differently.
    const move = choicesIn(match, seat).get(step)?.move ?? "";
    return { type: "move", at, seat, step, move, salt };
  }
  const context = botContextOf(bot, String(step), (kind) =>
    predictMove(bot, kind, habitsIn(match, other(seat))[kind] ?? []),
  );
  const choice = match.game.bots.choose(observationOf(match, match.step, seat, match.state), context);
  if (todo === "move") return { type: "move", at, seat, step, move: choice.move, ...(choice.expected && { choice }) };
  const commitment = commitmentOf(match.setup.id, step, seat, { move: choice.move, salt });
  return { type: "commitment", at, seat, step, commitment, choice };
}

function choicesIn({ log }: Match, seat: Seat): Map<number, BotChoice> {
  return new Map(
    log.flatMap((entry) =>
      entry.type !== "input" && "choice" in entry && entry.choice && entry.seat === seat
        ? [[entry.step, entry.choice]]
        : [],
    ),
  );
}

/**
 * The reads that the bot has acted on. A step that is still sealed is left out, since its read would reveal the move.
 */
export function readsIn(match: Match, seat: Seat): Read[] {
  const closed = [...choicesIn(match, seat)].flatMap(([step, { expected }]) =>
    expected !== undefined && step <= match.closed.length ? [{ step, expected }] : [],
  );
  const live = [...match.closed, ...(match.step ? [match.step] : [])].flatMap(({ number, inputs }) =>
    inputs.flatMap(({ tick, expected }) => (expected === undefined ? [] : [{ step: number, expected, tick }])),
  );
  return [...closed, ...live.slice(-LIVE_READS_SHOWN)];
}
