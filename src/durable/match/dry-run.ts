// A bot thinks in a dry run of the next write, where it can yield. The write itself then only applies its choices, so it
// needs no await, and a crash during the dry run loses nothing.
import type { Env } from "../../platform/env.ts";
import type { Bot } from "../../rules/bots/context.ts";
import type { AnySeat } from "../../rules/game/seats.ts";
import type { Sliced } from "../../rules/game/slices.ts";
import { overdue } from "../../rules/referee/clock.ts";
import { judge } from "../../rules/referee/judge.ts";
import { type Entry, type Match, openMatch, type Setup, type Submission } from "../../rules/referee/match.ts";
import { advanceInSlices, type BotChoices } from "./advance.ts";

export interface PendingMove {
  seat: AnySeat;
  sent: Submission;
}

/** The bots' choices as a match is made. */
export function* dryRunStart({ games }: Env, setup: Setup, entries: Entry[], bots: Bot[]): Sliced<BotChoices> {
  const choices: BotChoices = new Map();
  const game = games.exact(setup.game, setup.gameVersion);
  if (game?.bots.chooseInSlices) yield* advanceInSlices(openMatch(game, setup), entries, bots, choices);
  return choices;
}

/** The bots' choices after any deadlines that have passed, and then after the move if it is accepted. */
export function* dryRunRequest(before: Match, bots: Bot[], at: number, move?: PendingMove): Sliced<BotChoices> {
  const choices: BotChoices = new Map();
  let match = before;
  for (let call = overdue(match, at); call; call = overdue(match, at))
    match = yield* advanceInSlices(match, [call], bots, choices);
  if (move && judge(match, move.seat, move.sent, at) === "accept")
    yield* advanceInSlices(match, [{ ...move.sent, seat: move.seat, at }], bots, choices);
  return choices;
}
