import { expect, test } from "vitest";
import { problemsInDefinition } from "../../../src/rules/game/definition-checks.ts";
import { defineGame } from "../../../src/rules/game/index.ts";
import { auction } from "./small-games.ts";

const { names: _names, events: _events, normalize: _normalize, bots: _bots, ...required } = auction;

test.each([
  ["left out", required],
  ["undefined", { ...required, names: undefined, events: undefined, normalize: undefined, bots: undefined }],
])("fills in the members that are %s", (_, definition) => {
  const game = defineGame(definition);
  expect(problemsInDefinition(game)).toEqual([]);
  expect([game.names, game.events, game.bots.levels]).toEqual([{}, {}, []]);
  expect(game.normalize({ savings: 2 })).toEqual({ savings: 2 });
  expect(() => game.bots.choose()).toThrow("This game has no bots");
});

test("keeps the members that are given", () => {
  const definition = { ...auction, version: 3, names: { bid: "Bid" }, bots: { levels: [], habits: { bid: ["0"] } } };
  expect(defineGame(definition)).toEqual(definition);
});
