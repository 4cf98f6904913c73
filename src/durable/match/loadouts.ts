import { accept, invalidField, type Outcome, refuse, validate } from "../../api/problems.ts";
import type { Game } from "../../rules/game/contract.ts";
import { canonicalJson } from "../../rules/referee/commitment.ts";

export interface LoadoutRules {
  /** Where the loadout is in the request, for the error. By default `loadout`. */
  path?: string[];
  /** Used if none is offered. */
  fallback?: unknown;
  /** Removes earned gear. */
  normalized?: boolean;
  /** Refuses any loadout but the fallback. */
  locked?: boolean;
}

/** Every loadout goes through here. Checks it against the game, and returns it as it will be played. */
export function resolveLoadout(game: Game, offered: unknown, rules: LoadoutRules = {}): Outcome<unknown> {
  const { path = ["loadout"], fallback, normalized, locked } = rules;
  const parsed = validate(game.loadoutSchema, offered === undefined ? fallback : offered, ...path);
  if (!parsed.ok) return parsed;
  const loadout = normalized ? game.normalize(parsed.value) : parsed.value;
  if (!locked || offered === undefined || canonicalJson(loadout) === canonicalJson(fallback)) return accept(loadout);
  return refuse(
    invalidField(path.join("."), "This tournament locks loadouts at entry. Join with {} to play with yours"),
  );
}
