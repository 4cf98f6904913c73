import type { LadderView } from "tiltyard/client";
import { labelOf } from "../format.ts";
import { gameDetails } from "../state/catalog.ts";

/** For a ladder with several brackets. Most put their own id in front of the game's id for each. */
export function bracketName({ id, game }: LadderView, bracket: string): string {
  return labelOf(bracket.startsWith(`${id}-`) ? bracket.slice(id.length + 1) : bracket, gameDetails(game));
}
