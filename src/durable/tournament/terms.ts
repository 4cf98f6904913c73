import { type GameCatalog, rulesetIn } from "../../rules/game/catalog.ts";
import { gameVersionOf } from "../../rules/game/contract.ts";
import type { Terms } from "../match/start.ts";
import { enteredLoadout } from "./entry-details.ts";
import type { StoredTournament } from "./storage.ts";

/**
 * The terms of a tournament's next matches. It keeps its own version of the game while the server lists it, and then
 * moves to the newest, if that accepts its ruleset and its entrants' loadouts. Otherwise this returns null.
 */
export function playableTerms(games: GameCatalog, { config: { terms }, details }: StoredTournament): Terms | null {
  if (games.exact(terms.game, terms.gameVersion)) return terms;
  const game = games.newest(terms.game);
  const ruleset = game && rulesetIn(game, terms.ruleset);
  if (!game || !ruleset) return null;
  const fits = [...details.values()].every((each) => game.loadoutSchema.safeParse(enteredLoadout(each)).success);
  return fits ? { ...terms, gameVersion: gameVersionOf(game), ruleset } : null;
}
