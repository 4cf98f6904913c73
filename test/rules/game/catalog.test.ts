import { expect, test } from "vitest";
import { GameCatalog, rulesetIn } from "../../../src/rules/game/catalog.ts";
import { joust } from "../../../src/rules/games/joust/index.ts";
import { auction, race } from "./small-games.ts";

const revised = { ...auction, version: 2, rulesets: [{ description: "", rules: { id: "auction-poor", coins: 6 } }] };

test("new matches use each game's newest version, and older versions can still be found", () => {
  for (const catalog of [new GameCatalog([auction, race, revised]), new GameCatalog([revised, race, auction])]) {
    expect(catalog.current).toEqual([revised, race]);
    expect(catalog.defaultGame).toBe(revised);
    expect(catalog.newest("auction")).toBe(revised);
    expect(catalog.exact("auction")).toBe(auction);
    expect(catalog.exact("auction", 2)).toBe(revised);
    expect([catalog.exact("auction", 3), catalog.newest("chess")]).toEqual([undefined, undefined]);
  }
});

test("it serves the rulesets of the newest versions only", () => {
  const catalog = new GameCatalog([auction, revised, race]);
  expect(catalog.rulesets.map(({ rules }) => rules.id)).toEqual(["auction-poor", "race"]);
  expect(catalog.ruleset("auction-poor")).toMatchObject({ game: revised, rules: { coins: 6 } });
  expect(catalog.ruleset("auction-rich")).toBeUndefined();
});

test("the ladders play the first game with gear, or else the first game", () => {
  expect(new GameCatalog([auction, joust]).ladderGame).toBe(joust);
  expect(new GameCatalog([auction, race]).ladderGame).toBe(auction);
});

test("it refuses games that cannot be hosted, and lists every reason", () => {
  const games = [
    { ...auction, play: undefined },
    { ...race, version: 0 },
  ];
  expect(() => new GameCatalog(games)).toThrow(/cannot be hosted:\n- auction has no play\.\n- race needs a version/);
});

test("rulesetIn prefers the version's own built-in ruleset, and otherwise asks its schema", () => {
  expect(rulesetIn(revised, { id: "auction-poor", coins: 5 })).toEqual({ id: "auction-poor", coins: 6 });
  expect(rulesetIn(revised, { id: "custom", coins: 7 })).toEqual({ id: "custom", coins: 7 });
  expect(rulesetIn(revised, { id: "custom", coins: 99 })).toBeNull();
});
