import type { Bot } from "../../rules/bots/context.ts";
import { botEntry } from "../../rules/bots/take-turn.ts";
import { apply, applyAll } from "../../rules/referee/apply.ts";
import { MAX_ENTRIES } from "../../rules/referee/limits.ts";
import type { Entry, Match } from "../../rules/referee/match.ts";

/** A bot moves inside the request that prompted it, so a game that asks it for ever would never answer. */
const MAX_BOT_MOVES_IN_A_ROW = 500;

/**
 * Applies the entries, and then every move that the bot can make, so that its commitment is there as soon as a step
 * opens. A match that runs past either limit is aborted.
 */
export function advance(before: Match, entries: Entry[], bot?: Bot): Match {
  let match = applyAll(before, entries);
  for (let botMoves = 0; !match.ending; botMoves++) {
    const entry = bot && botEntry(match, bot, match.updatedAt);
    const isTooLong = match.log.length >= MAX_ENTRIES - 1 || (entry && botMoves === MAX_BOT_MOVES_IN_A_ROW);
    if (isTooLong) return apply(match, { type: "abort", reason: "too-long", at: match.updatedAt });
    if (!entry) break;
    match = apply(match, entry);
  }
  return match;
}
