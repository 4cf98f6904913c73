import { expect, test } from "vitest";
import { z } from "zod";
import { problemsInDefinition, problemsInDefinitions } from "../../../src/rules/game/definition-checks.ts";
import { GAMES } from "../../../src/rules/games/index.ts";
import { auction, race } from "./small-games.ts";

const rulesets = (...all) => ({ rulesets: all.map((rules) => ({ description: "", rules })) });
const event = (type) => ({ events: { [type]: { summary: "", schema: z.object({}), between: () => [] } } });
const items = (...ids) => ({ items: { ids, usedBy: () => [] } });
const brackets = (...ids) => ({ gear: { score: () => 0, brackets: ids.map((id, from) => ({ id, from })) } });

test("correct games have no problems", () => {
  expect(problemsInDefinitions([...GAMES, auction, race, { ...auction, version: 2 }])).toEqual([]);
  expect(problemsInDefinition({ ...auction, ...event("match.paused"), ...brackets("low", "high") })).toEqual([]);
});

test.each([
  [{ id: "" }, "A game needs an id of 1 to 100 characters."],
  [{ id: "x".repeat(101) }, "A game needs an id"],
  [{ start: undefined, viewSchema: {}, names: undefined }, "auction has no start, viewSchema, names."],
  [{ rulesets: [] }, "auction has no rulesets."],
  [{ bots: undefined }, "auction has no bots.levels or bots.habits."],
  [{ bots: { levels: ["novice"], habits: {} } }, "auction has no bots.choose."],
  [{ live: { tickMs: 50 } }, "auction has no live.nextEventTick, live.advance."],
  [{ items: { ids: [] } }, "auction has no items.ids or items.usedBy."],
  [items("a sword"), 'as the id of its item "a sword"'],
  [items("x".repeat(65)), "needs 1 to 64 letters"],
  [items("sword", "sword"), 'lists the item "sword" twice'],
  [items(...Array.from({ length: 10_001 }, (_, n) => `i${n}`)), "has 10001 items"],
  [{ gear: {} }, "auction has no gear.score or gear.brackets."],
  [{ events: { sold: {} } }, 'auction has no schema or between for its event "sold".'],
  [{ rulesets: [{ id: "bare" }] }, "needs each ruleset as { description, rules }"],
  [{ version: 0 }, "needs a version that is a whole number from 1"],
  [{ version: 1.5 }, "needs a version"],
  [{ live: { ...race.live, tickMs: 0 } }, "needs a live.tickMs that is a whole number from 1"],
  [rulesets({ id: "x" }, { id: "x" }), "has two rulesets called x"],
  [rulesets({ id: "x", base: 1 }), 'has the field "base" in its ruleset x'],
  [{ bots: { ...auction.bots, levels: ["expert"] } }, 'has the bot level "expert". Choose from novice, nash'],
  [event("match.finished"), 'has the event "match.finished", which is the server\'s own'],
  [event("tournament.anything"), "is the server's own"],
  [brackets(), "has gear but no brackets"],
  [brackets("Gold"), 'needs a short, lower-case id for its bracket "Gold"'],
  [brackets("gold", "gold"), 'has the bracket "gold", whose id is already taken'],
  [brackets("normalized"), "already taken"],
])("one game: %j", (changes, problem) => {
  expect(problemsInDefinition({ ...auction, ...changes })).toEqual([expect.stringContaining(problem)]);
});

test.each([
  [[], "The list of games is empty."],
  [undefined, "The list of games is empty."],
  [[auction, undefined], "A game needs an id of 1 to 100 characters."],
  [[auction, { ...auction, version: 1 }], "Version 1 of auction is listed twice."],
  [[race, { ...race, id: "dash" }], "race and dash both have a ruleset called race. Rename one."],
])("a list of games: %#", (games, problem) => {
  expect(problemsInDefinitions(games)).toEqual([problem]);
});
