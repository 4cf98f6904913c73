// Whole fights of two or four seats, with dice, under the referee. The tests of the arena's variants use them too.

import { POLL_MS } from "../../dist/rules/bots/live-bot.js";
import { byAnySeat } from "../../dist/rules/game/seats.js";
import { arena } from "../../dist/rules/games/arena/index.js";
import { apply } from "../../dist/rules/referee/apply.js";
import { nextDeadline, overdue } from "../../dist/rules/referee/clock.js";
import { sha256Hex } from "../../dist/rules/referee/commitment.js";
import { judge } from "../../dist/rules/referee/judge.js";
import { openMatch, todoOf } from "../../dist/rules/referee/match.js";
import { DEFAULT_OPTIONS } from "../../dist/rules/referee/options.js";

/**
 * `playerAt(seat)` gives a player as in play-match.js. The seed fixes the referee's dice, and which seat is asked first
 * at each poll. `watch` sees each change.
 */
export function variantFight(
  rules,
  playerAt,
  { seed = "", loadoutAt = () => arena.exampleLoadout, watch = null } = {},
) {
  const teams = arena.teams(rules) ?? undefined;
  const secret = sha256Hex(seed);
  let match = openMatch(arena, {
    id: "m",
    game: arena.id,
    ruleset: rules,
    options: DEFAULT_OPTIONS,
    origin: "bot",
    rated: false,
    createdAt: 0,
    players: byAnySeat(teams, (seat) => seat),
    teams,
    diceSecret: arena.usesDice(rules) ? secret : undefined,
  });
  const players = Object.entries(byAnySeat(teams, playerAt));
  for (const [seat] of players) {
    match = apply(match, { type: "join", at: 0, seat, player: seat, loadout: loadoutAt(seat), salt: secret });
  }
  if (secret < "8") players.reverse();
  const write = (entry) => {
    match = apply(match, entry);
    watch?.(match);
  };
  for (let now = 0; !match.ending; now += POLL_MS) {
    while (nextDeadline(match) <= now) write(overdue(match, nextDeadline(match)));
    for (const [seat, player] of players) {
      const entry = todoOf(match, seat) && player(match, seat, now);
      if (!entry) continue;
      const verdict = judge(match, seat, entry, now);
      if (verdict !== "accept") throw new Error(`Seat ${seat}'s ${entry.type} was refused: ${JSON.stringify(verdict)}`);
      write(entry);
    }
  }
  return match;
}
