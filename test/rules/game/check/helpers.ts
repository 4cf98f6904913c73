import { expect } from "vitest";
import { checkGame, GameCheckError } from "../../../../src/rules/game/index.ts";
import { auction } from "../small-games.ts";

/** The error that `checkGame` rejects with. Fails the test if the game passes. */
export async function errorFrom(game, options) {
  const error = await checkGame(game, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(GameCheckError);
  return error;
}

/** The message for the auction with some members replaced. */
export async function messageFor(changes, options) {
  return (await errorFrom({ ...auction, ...changes }, options)).message;
}

export async function expectPass(game, options) {
  await expect(checkGame(game, options)).resolves.toBeUndefined();
}

/** Members for the auction that add fields to its state or its view. */
export const startWith = (extra) => ({ start: (...args) => ({ ...auction.start(...args), ...extra(...args) }) });
export const viewWith = (extra) => ({ view: (...args) => ({ ...auction.view(...args), ...extra(...args) }) });

/** A member for the auction that runs `action` on its arguments first. */
export const before = (method, action) => ({
  [method](...args) {
    action(...args);
    return auction[method](...args);
  },
});

export const botThat = (choose, levels = ["novice"]) => ({ bots: { levels, habits: { bid: ["0", "1"] }, choose } });
