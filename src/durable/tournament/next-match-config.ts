import { type GameCatalog, rulesetIn } from "../../rules/game/catalog.ts";
import { gameVersionOf } from "../../rules/game/contract.ts";
import type { Terms } from "../match/start.ts";
import { enteredLoadout } from "./entry-details.ts";
import type { StoredTournament } from "./storage.ts";

/** The loadout that a player entered, as it is played. `gear` may have changed since they entered. */
export function loadoutToPlay(games: GameCatalog, stored: StoredTournament, playerId: string): unknown {
  const { terms, conditions } = stored.config;
  const details = stored.details.get(playerId);
  // A player may have chosen their own before the organizer fixed the loadouts.
  const loadout = conditions.loadouts === "fixed" ? details?.loadout : enteredLoadout(details);
  const game = conditions.gear === "normalized" && games.exact(terms.game, terms.gameVersion);
  return game && loadout !== undefined ? game.normalize(loadout) : loadout;
}

/**
 * The game version, ruleset and options for a tournament's next matches. The original version is used while the server
 * hosts it, and then the newest, if that accepts the ruleset and every loadout. Otherwise this returns null.
 */
export function nextMatchConfig(games: GameCatalog, { config: { terms }, details }: StoredTournament): Terms | null {
  if (games.exact(terms.game, terms.gameVersion)) return terms;
  const game = games.newest(terms.game);
  const ruleset = game && rulesetIn(game, terms.ruleset);
  if (!game || !ruleset) return null;
  const fits = [...details.values()].every((each) => game.loadoutSchema.safeParse(enteredLoadout(each)).success);
  return fits ? { ...terms, gameVersion: gameVersionOf(game), ruleset } : null;
}
