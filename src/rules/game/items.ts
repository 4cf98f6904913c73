import type { Game } from "./contract.ts";

export const MAX_ITEM_ID_CHARACTERS = 64;
export const MAX_ITEMS_PER_GAME = 10_000;
export const ITEM_ID: RegExp = new RegExp(`^[\\w./:-]{1,${MAX_ITEM_ID_CHARACTERS}}$`);

export interface HostedItem {
  id: string;
  games: string[];
}

/** Sorted by id. Games that list the same id share the item. */
export function itemsOfGames(games: readonly Game[]): HostedItem[] {
  const gamesById = new Map<string, Set<string>>();
  for (const game of games)
    for (const id of game.items?.ids ?? []) gamesById.set(id, (gamesById.get(id) ?? new Set<string>()).add(game.id));
  return [...gamesById.keys()].sort().map((id) => ({ id, games: [...(gamesById.get(id) ?? [])] }));
}

/** Each id once. A game without items has none. */
export function itemsUsedBy(game: Pick<Game, "items">, loadout: unknown): string[] {
  return [...new Set(game.items?.usedBy(loadout))];
}

export function missingItems(owned: readonly string[], required: readonly string[] = []): string[] {
  return required.filter((id) => !owned.includes(id));
}
