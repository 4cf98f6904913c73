import type { Refusal } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { isOwnershipEnforced } from "../../platform/settings.ts";
import type { Game } from "../../rules/game/contract.ts";
import { itemsUsedBy, missingItems } from "../../rules/game/items.ts";

/** The items that a player must own to play this loadout. Pass the loadout as it will be played. */
export function requiredItems(env: Env, game: Game, loadout: unknown): string[] {
  return isOwnershipEnforced(env) ? itemsUsedBy(game, loadout) : [];
}

export function refusalOfUnowned(owned: readonly string[], required?: readonly string[]): Refusal | null {
  const items = missingItems(owned, required);
  if (items.length === 0) return null;
  const detail = `The loadout uses items that the player does not own: ${items.join(", ")}. Send one without them.`;
  return { code: "not_owned", detail, items };
}
