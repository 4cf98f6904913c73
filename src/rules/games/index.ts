import type { BuiltIn, Game } from "../game/contract.ts";
import { arena } from "./arena/index.ts";
import { joust } from "./joust/index.ts";
import { tactics } from "./tactics/index.ts";

/** Every game the server hosts. The first is the default. */
export const GAMES = [joust, arena, tactics] as const satisfies readonly Game[];

export type GameId = (typeof GAMES)[number]["id"];

export function findGame(id: string): Game | undefined {
  return GAMES.find((game) => game.id === id);
}

export function builtInRulesets(): (BuiltIn & { game: Game })[] {
  return GAMES.flatMap((game: Game) => game.rulesets.map((builtIn) => ({ ...builtIn, game })));
}

export function findRuleset(id: string): (BuiltIn & { game: Game }) | undefined {
  return builtInRulesets().find(({ rules }) => rules.id === id);
}
