import type { Bot } from "../../rules/bots/context.ts";
import { botEntry, decisionIn } from "../../rules/bots/take-turn.ts";
import type { BotChoice } from "../../rules/game/bot-strategy.ts";
import { runAllSlices, type Sliced } from "../../rules/game/slices.ts";
import { apply, applyAll } from "../../rules/referee/apply.ts";
import { DICE_LIMITS } from "../../rules/referee/dice.ts";
import { MAX_ENTRIES } from "../../rules/referee/limits.ts";
import { type Entry, type Match, todoOf } from "../../rules/referee/match.ts";

/** A bot moves inside the request that prompted it, so a game that asks it for ever would never answer. */
const MAX_BOT_MOVES_IN_A_ROW = 500;

/** What a bot has chosen in a dry run, by step number and seat. */
export type BotChoices = Map<string, BotChoice>;

/**
 * Applies the entries, and then every move that the bots can make, so that their commitments are there as soon as a step
 * opens. A match that runs past a limit is aborted.
 */
export function advance(before: Match, entries: Entry[], bots: Bot[], choices: BotChoices = new Map()): Match {
  return runAllSlices(advanceInSlices(before, entries, bots, choices));
}

/** Uses the choices that are in `choices`, and adds those that the bot makes in slices. */
export function* advanceInSlices(before: Match, entries: Entry[], bots: Bot[], choices: BotChoices): Sliced<Match> {
  let match = applyAll(before, entries);
  for (let botMoves = 0; !match.ending; botMoves++) {
    const bot = botToMove(match, bots);
    const entry = bot && botEntry(match, bot, match.updatedAt, yield* slicedChoice(match, bot, choices));
    const isTooLong =
      match.log.length >= MAX_ENTRIES - 1 ||
      match.draws.length > DICE_LIMITS.drawsPerMatch ||
      (entry && botMoves === MAX_BOT_MOVES_IN_A_ROW * bots.length);
    if (isTooLong) return apply(match, { type: "abort", reason: "too-long", at: match.updatedAt });
    if (!entry) break;
    match = apply(match, entry);
  }
  return match;
}

function botToMove(match: Match, bots: Bot[]): Bot | undefined {
  return match.step?.kind === "live" ? undefined : bots.find(({ seat }) => todoOf(match, seat));
}

function* slicedChoice(match: Match, bot: Bot, choices: BotChoices): Sliced<BotChoice | undefined> {
  const { step, game } = match;
  const todo = todoOf(match, bot.seat);
  if (!step || !game.bots.chooseInSlices || (todo !== "commit" && todo !== "move")) return undefined;
  const key = `${step.number}|${bot.seat}`;
  if (!choices.has(key)) choices.set(key, yield* game.bots.chooseInSlices(...decisionIn(match, bot)));
  return choices.get(key);
}
