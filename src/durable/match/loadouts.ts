import { accept, invalidField, type Outcome, refuse, validate } from "../../api/problems.ts";
import type { TeamGame } from "../../rules/game/contract.ts";
import { itemsUsedBy, missingItems } from "../../rules/game/items.ts";
import type { AnySeat } from "../../rules/game/seats.ts";
import { canonicalJson } from "../../rules/referee/commitment.ts";
import { refusalOfUnowned } from "../player/ownership.ts";
import type { MatchContext } from "./storage.ts";

export interface LoadoutRules {
  /** Where the loadout is in the request, for the error. By default `loadout`. */
  path?: string[];
  /** Used if none is offered. */
  fallback?: unknown;
  /** Removes earned gear. */
  normalized?: boolean;
}

const FIXED = "The organizer has fixed the loadouts. Join with {} to play with yours";
const LOCKED = "This tournament locks loadouts at entry. Join with {} to play with yours";

/** Every loadout goes through here. Checks it against the game, and returns it as it will be played. */
export function resolveLoadout(game: TeamGame, offered: unknown, rules: LoadoutRules = {}): Outcome<unknown> {
  const { path = ["loadout"], fallback, normalized } = rules;
  const parsed = validate(game.loadoutSchema, offered === undefined ? fallback : offered, ...path);
  return parsed.ok && normalized ? accept(game.normalize(parsed.value)) : parsed;
}

/** The loadout that a player who joins will play. `inventory` is what they own, if the server checks that. */
export function loadoutForJoin(
  game: TeamGame,
  { leg, fixedLoadouts }: MatchContext,
  seat: AnySeat,
  offered: unknown,
  inventory?: string[],
): Outcome<unknown> {
  const fallback = (fixedLoadouts ?? leg?.entered)?.[seat];
  const resolved = resolveLoadout(game, offered, { fallback, normalized: leg?.normalized });
  if (!resolved.ok) return resolved;
  const loadout = resolved.value;
  const isReplaced = () => offered !== undefined && !isSame(loadout, fallback);
  if (fixedLoadouts) return isReplaced() ? refuse(invalidField("loadout", FIXED)) : resolved;
  if (leg?.locked && isReplaced() && !(inventory && onlyDropsGear(game, fallback, loadout, inventory)))
    return refuse(invalidField("loadout", LOCKED));
  const unowned = inventory && refusalOfUnowned(inventory, itemsUsedBy(game, loadout));
  return unowned ? refuse(unowned) : resolved;
}

function isSame(x: unknown, y: unknown): boolean {
  return canonicalJson(x) === canonicalJson(y);
}

/** A player who lacks an item of their locked loadout may leave items out, or they could only forfeit. */
function onlyDropsGear(game: TeamGame, locked: unknown, loadout: unknown, inventory: string[]): boolean {
  const lockedItems = itemsUsedBy(game, locked);
  return (
    missingItems(inventory, lockedItems).length > 0 &&
    missingItems(lockedItems, itemsUsedBy(game, loadout)).length === 0 &&
    isSame(game.normalize(loadout), game.normalize(locked))
  );
}
