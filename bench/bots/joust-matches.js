// Players for whole jousts under the referee. The tests of the joust's bots use them too.
import { joust } from "../../dist/rules/games/joust/index.js";
import { player, playMatch, series, shareOf } from "./play-match.js";

const DUELIST = { archetype: "duelist", gear: {} };

export const playJoust = (a, b, terms) =>
  playMatch(a, b, { game: joust, loadouts: { a: DUELIST, b: DUELIST }, ...terms });

/** A bot's share of the points when both riders are duelists. */
export const scoreOf = (level, opponentIn, length) => shareOf(series(playJoust, level, opponentIn, length));

/** Cycles through the given declarations, never shifts, and always uses the same melee attack. */
export function cycling(...declarations) {
  let turn = 0;
  return player((legal, name) =>
    name === "declare" ? declarations[turn++ % declarations.length] : name === "shift" ? "hold" : legal[2],
  );
}
