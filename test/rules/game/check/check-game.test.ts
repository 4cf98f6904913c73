import { build } from "esbuild";
import { expect, test } from "vitest";
import { checkGame } from "../../../../src/rules/game/index.ts";
import { GAMES } from "../../../../src/rules/games/index.ts";
import { auction, race } from "../small-games.ts";
import { before, errorFrom, expectPass, messageFor } from "./helpers.ts";

/** The arena's variants take several times as long as all the rest, so a slow test checks them. */
const withoutVariants = (game) => (game.id === "arena" ? { ...game, rulesets: game.rulesets.slice(0, 2) } : game);

test.each([auction, ...GAMES.map(withoutVariants)])("$id passes", (game) => expectPass(game));

test("reports what is wrong with the definition, without playing", async () => {
  const error = await errorFrom({ ...auction, play: undefined });
  expect(error).toMatchObject({ message: "auction has no play.", reproduction: undefined });
});

test("prints the ruleset, seed, players, loadouts and moves, and keeps what was thrown", async () => {
  const thrown = new RangeError("Too rich");
  const play = before("play", (_, { a, b }) => {
    if (a === "10" && b === "10") throw thrown;
  });
  const game = { ...auction, ...play, normalize: (loadout) => loadout };
  const { message, cause } = await errorFrom(game, { seed: "x", rounds: 1 });
  expect(message).toBe(`auction: play threw RangeError: Too rich

Ruleset: auction-rich
Seed: "x"
Players: a: always last, b: always last
Loadouts: a: {"savings":1}, b: {"savings":1}
Moves:
  1. bid: a "10", b "10"`);
  expect(cause).toBe(thrown);
});

test.each([
  [auction, ({ lotsLeft, won }) => lotsLeft === 1 && won.b === 2],
  [race, ({ tick, ahead }) => tick > 10 && ahead.a > ahead.b + 2],
])("the turns in the error reproduce the problem: %#", async (game, isBroken) => {
  const next = (state) => (isBroken(state) ? null : game.next(state));
  const { ruleset, loadouts, turns } = (await errorFrom({ ...game, next })).reproduction;
  let state = game.start(game.rulesets.find(({ rules }) => rules.id === ruleset).rules, loadouts);
  for (const { tick, moves } of turns) {
    if (tick !== undefined) state = game.live.advance(state, tick);
    if (moves) state = game.play(state, moves);
  }
  expect(isBroken(state)).toBe(true);
  expect(turns.filter(({ tick, moves }, i) => !moves && tick === turns[i + 1]?.tick)).toEqual([]);
});

test("the seed decides which matches are played, and rounds how many", async () => {
  async function played(options) {
    const moves = [];
    await checkGame({ ...auction, ...before("play", (_, each) => moves.push(each)) }, options);
    return moves;
  }
  const first = await played({ seed: 7, rounds: 1 });
  expect(await played({ seed: 7, rounds: 1 })).toEqual(first);
  expect(await played({ seed: 8, rounds: 1 })).not.toEqual(first);
  expect((await played({ seed: 7, rounds: 3 })).length).toBeGreaterThan(2 * first.length);
});

test("checks that run at once do not disturb each other", async () => {
  const impure = messageFor(before("play", () => Math.random()));
  const [message] = await Promise.all([impure, expectPass(auction)]);
  expect(message).toContain("Math.random()");
});

test.each([
  [{ rounds: 0 }, "options.rounds must be a whole number from 1 to 10000"],
  [{ rounds: 1.5 }, "options.rounds"],
  [{ seed: {} }, "options.seed"],
  [{ moves: "0" }, "options.moves"],
  [{ loadouts: {} }, "options.loadouts must be an array"],
  [{ loadouts: [{ savings: 7 }] }, "options.loadouts[0] does not fit loadoutSchema"],
])("refuses the options %j", async (options, message) => {
  await expect(checkGame(auction, options)).rejects.toThrow(message);
});

test("none of it is bundled into the Worker", async () => {
  const { metafile } = await build({
    entryPoints: ["src/default-worker.ts"],
    bundle: true,
    format: "esm",
    external: ["cloudflare:*", "node:*"],
    write: false,
    metafile: true,
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  const bundled = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => path);
  expect(bundled).toContain("src/rules/game/contract.ts");
  expect(bundled.filter((path) => path.startsWith("src/rules/game/check/"))).toEqual([]);
});
