import { test } from "node:test";
import { checkGame, type Game } from "tiltyard/game";
import { games } from "../src/games.ts";

for (const game of games as readonly Game[]) {
  test(`version ${game.version ?? 1} of ${game.id} keeps the game contract in random play`, async () => {
    await checkGame(game);
  });
}
