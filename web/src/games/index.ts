import { joust } from "./joust/index.ts";
import type { GameScreens } from "./screens.ts";

/** By the game's id. */
export const GAMES: Record<string, GameScreens> = { joust };

export function screensOf(game: string): GameScreens {
  const screens = GAMES[game];
  if (!screens) throw new Error(`This page cannot show the game “${game}”.`);
  return screens;
}
