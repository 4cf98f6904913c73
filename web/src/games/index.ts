import type { GameId } from "tiltyard/client";
import { arena } from "./arena/index.ts";
import type { GameScreens } from "./contract.ts";
import { joust } from "./joust/index.ts";
import { tactics } from "./tactics/index.ts";

const SCREENS: { [Id in GameId]?: GameScreens<Id> } = { joust, tactics, arena };

/** By the game's id. Each is only ever handed its own game's views. */
export const GAMES = SCREENS as Record<string, GameScreens>;

export function screensOf(game: string): GameScreens {
  const screens = GAMES[game];
  if (!screens) throw new Error(`This page cannot show the game “${game}”.`);
  return screens;
}
