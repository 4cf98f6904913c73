import type { HostedRuleset } from "../game/catalog.ts";
import type { Game } from "../game/index.ts";
import { arena } from "./arena/index.ts";
import { joust } from "./joust/index.ts";
import { tactics } from "./tactics/index.ts";

/** The built-in games. A released version stays listed, so that its matches can continue and be verified. */
export const GAMES = [joust, arena, tactics] as const satisfies readonly Game[];

export function findGame(id: string): Game | undefined {
  return GAMES.find((game) => game.id === id);
}

export function findRuleset(id: string): HostedRuleset | undefined {
  return GAMES.flatMap((game: Game) => game.rulesets.map((builtIn) => ({ ...builtIn, game }))).find(
    ({ rules }) => rules.id === id,
  );
}
