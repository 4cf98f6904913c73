import type { BotChoice, BotContext } from "../game/bot-strategy.ts";
import type { AnySeat } from "../game/seats.ts";
import { commitmentOf, sha256Hex } from "../referee/commitment.ts";
import { type Entry, isSecret, type Match, type StepRecord, todoOf } from "../referee/match.ts";
import { type Bot, botContextOf, observationOf, predictMove, type TeamObservation } from "./context.ts";

/** A prediction of the player's move that the bot acted on. */
export interface Read {
  step: number;
  expected: string;
  /** In a live step, the tick of the input that the read led to. */
  tick?: number;
}

/** Every view lists the reads, and a live step can have hundreds. */
const LIVE_READS_SHOWN = 5;

/** The arguments of the game's `choose`, for the current step. */
export function decisionIn(match: Match, bot: Bot): [TeamObservation, BotContext] {
  const step = match.step as StepRecord;
  const context = botContextOf(bot, String(step.number), (kind) => predictMove(bot, kind, match));
  return [observationOf(match, step, bot.seat, match.state), context];
}

/**
 * The bot's next entry in a sealed or open step, or null if it has nothing to do. `chosen` is its choice for this step,
 * if it has made one already. For live steps, see live-bot.ts.
 */
export function botEntry(match: Match, bot: Bot, at: number, chosen?: BotChoice): Entry | null {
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
  const choice = chosen ?? match.game.bots.choose(...decisionIn(match, bot));
  if (todo === "move") return { type: "move", at, seat, step, move: choice.move, ...(choice.expected && { choice }) };
  const commitment = commitmentOf(match.setup.id, step, seat, { move: choice.move, salt });
  return { type: "commitment", at, seat, step, commitment, choice };
}

function choicesIn({ log }: Match, seat: AnySeat): Map<number, BotChoice> {
  return new Map(
    log.flatMap((entry) =>
      entry.type !== "input" && "choice" in entry && entry.choice && entry.seat === seat
        ? [[entry.step, entry.choice]]
        : [],
    ),
  );
}

/**
 * The reads that the bot has acted on. A step that is still sealed or secret is left out, since its read would reveal the move.
 */
export function readsIn(match: Match, seat: AnySeat): Read[] {
  const closed = [...choicesIn(match, seat)].flatMap(([step, { expected }]) =>
    expected !== undefined && step <= match.closed.length && !isSecret(match, match.closed[step - 1])
      ? [{ step, expected }]
      : [],
  );
  const live = [...match.closed, ...(match.step ? [match.step] : [])].flatMap(({ number, inputs }) =>
    inputs.flatMap(({ seat: own, tick, expected }) =>
      expected === undefined || own !== seat ? [] : [{ step: number, expected, tick }],
    ),
  );
  return [...closed, ...live.slice(-LIVE_READS_SHOWN)];
}
