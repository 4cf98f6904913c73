import { randomInt } from "node:crypto";
import { hasCode } from "../../client/errors.ts";
import type { Match, RulesetGuideOf } from "../../client/index.ts";
import type { Game } from "../../rules/game/contract.ts";
import { NAMES, say, signUpPlayers } from "./players.ts";

/** Random play can go on for long, so a player resigns after this many moves. */
const MAX_MOVES = 50;

async function resign(match: Match<Game>, announcement: string): Promise<void> {
  try {
    await match.resign();
    say(announcement);
  } catch (error) {
    // The other player may have resigned first.
    if (!hasCode(error, "match_over")) throw error;
    await match.refresh();
  }
}

async function playAtRandom(match: Match<Game>, name: string): Promise<void> {
  for (let moves = 0, step = await match.turn(); step; moves++, step = await match.turn()) {
    const legal = step.live ? [] : (step.legal ?? []);
    const move = legal.length > 0 ? legal[randomInt(legal.length)] : undefined;
    if (move === undefined || moves === MAX_MOVES) {
      const why = move === undefined ? "cannot play live steps or unlisted moves" : `stops after ${MAX_MOVES} moves`;
      return resign(match, `${name} resigns, as the demo ${why}.`);
    }
    say(`Step ${step.number} (${step.name}): ${name} plays ${move}`);
    await match.play(move);
  }
}

/** Plays random legal moves, and returns the finished match. */
export async function playAnyGame(url: string, ruleset: RulesetGuideOf<Game>): Promise<Match<Game>> {
  const clients = await signUpPlayers<Game[]>(url);
  const a = await clients.a.createMatch({ ruleset: ruleset.id, loadout: ruleset.exampleLoadout });
  const b = await clients.b.joinMatch(a.id, ruleset.exampleLoadout);
  say(`${NAMES.a} meets ${NAMES.b} in ${ruleset.game}, at ${url}/v1/matches/${a.id}`);
  say("Both play random legal moves.\n");
  await Promise.all([playAtRandom(a, NAMES.a), playAtRandom(b, NAMES.b)]);
  return b;
}
