// What the player who made a challenge may do while it waits for the others.
import { invalidField, type Refusal } from "../../api/problems.ts";
import { botId, type Level, levelOf } from "../../rules/game/bot-levels.ts";
import type { Game } from "../../rules/game/contract.ts";
import type { AnySeat } from "../../rules/game/seats.ts";
import { refusalOfSeat } from "../../rules/referee/judge.ts";
import { type Entry, type Match, statusOf } from "../../rules/referee/match.ts";

/** The join of the player who made a challenge. Only they and bots are seated as it is made: a key seats nobody. */
export function challengerJoin({ setup, log }: Match): Extract<Entry, { type: "join" }> | null {
  const first = log.find((entry) => entry.type !== "join" || !levelOf(entry.player));
  return setup.origin === "challenge" && first?.type === "join" && first.at === setup.createdAt ? first : null;
}

/** The player whose challenge waits for an answer. */
export function waitingChallenger(match: Match): string | null {
  return statusOf(match) === "open" ? (challengerJoin(match)?.player ?? null) : null;
}

export function refusalOfLevel(
  { id, bots: { levels } }: Pick<Game, "id" | "bots">,
  level: Level,
  path: string,
): Refusal | null {
  if (levels.includes(level)) return null;
  const choice = levels.length > 0 ? `Choose ${levels.join(" or ")}` : "Challenge a player";
  return invalidField(path, `The game ${id} has no ${level} bot. ${choice}`);
}

export function judgeBot(match: Match, player: string, seat: AnySeat, level: Level): "accept" | "repeat" | Refusal {
  if (!match.setup.teams)
    return { code: "wrong_status", detail: "Only a match with teams can be given a bot later. Create a bot match." };
  if (challengerJoin(match)?.player === player && match.seats[seat]?.player === botId(level)) return "repeat";
  const refusal = refusalOfSeat(match, seat);
  if (refusal) return refusal;
  if (waitingChallenger(match) !== player)
    return { code: "forbidden", detail: "Only the player who made the match can give a seat to a bot." };
  return refusalOfLevel(match.game, level, "level") ?? "accept";
}
