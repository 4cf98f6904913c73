import { describe, expect, test } from "vitest";
import { tactics } from "../../../../src/rules/games/tactics/index.ts";
import { priceOfSquad } from "../../../../src/rules/games/tactics/squad.ts";
import { changed, hexes, RECRUIT, RULES } from "./fixtures.ts";

const problems = (schema, value) => schema.safeParse(value).error?.issues.map(({ message }) => message) ?? [];
const squad = (...changes) => ({ units: [0, 1, 2].map((index) => ({ ...RECRUIT, ...changes[index] })) });

describe("a squad", () => {
  test("may spend the whole budget, as the example does", () => {
    expect(priceOfSquad(tactics.loadoutSchema.parse(tactics.exampleLoadout))).toBe(12);
  });

  test("may leave out traits", () => {
    const units = [0, 1, 2].map(() => ({ armor: "light", speed: 6 }));
    expect(tactics.loadoutSchema.parse({ units })).toEqual(squad());
  });

  test("cannot afford a leader and psi gear, and is shown the sum", () => {
    expect(problems(tactics.loadoutSchema, squad({ traits: ["leader"] }, { traits: ["psi-gear"] }))).toEqual([
      "The squad costs 7 + 6 + 0 = 13 points, and the budget is 12",
    ]);
  });

  test.each([
    ["two units", { units: [RECRUIT, RECRUIT] }],
    ["four units", { units: [RECRUIT, RECRUIT, RECRUIT, RECRUIT] }],
    ["a speed that is not sold", squad({ speed: 7 })],
    ["an unknown armor", squad({ armor: "plate" })],
    ["an unknown trait", squad({ traits: ["toString"] })],
    ["a trait twice", squad({ traits: ["adrenaline", "adrenaline"] })],
    ["health of its own", squad({ health: 500 })],
  ])("is refused with %s", (_, loadout) => expect(problems(tactics.loadoutSchema, loadout)).toHaveLength(1));
});

describe("a ruleset", () => {
  const line = (list) => ({ map: { formations: { line: hexes(list) } } });

  test("is normal by default, and each built-in one fits the schema", () => {
    expect(Object.keys(RULES)).toEqual(["normal", "easy", "hard"]);
    for (const rules of Object.values(RULES)) expect(tactics.rulesetSchema.parse(rules)).toEqual(rules);
  });

  test("may change one number and keep the rest", () => {
    const rules = tactics.rulesetSchema.parse(changed({ stun: { range: 1 }, armor: { heavy: { weight: 3 } } }));
    expect(rules).toMatchObject({ stun: { range: 1 }, armor: { heavy: { weight: 3, protection: 30 } } });
  });

  test.each([
    ["too many turns", { turns: 61 }, "<=60"],
    ["a fraction", { shoot: { damage: 1.5 } }, "expected int"],
    ["armor that would stop a unit moving", { armor: { heavy: { weight: 6 } } }, "<=5"],
    ["an unknown field", { shoot: { luck: 1 } }, "luck"],
    ["a huge board", { map: { radius: 1e9 } }, "<=12"],
    ["an obstacle off the board", { map: { obstacles: hexes("6,6") } }, "6,6 is off the board"],
    ["a hex that is walled off", { map: { obstacles: hexes("9,0 9,1 10,-1") } }, "wall off"],
    ["a formation on an obstacle", line("1,6 0,8 1,8"), "1,6, on an obstacle"],
    ["a formation on an obstacle's mirror image", { map: { obstacles: hexes("0,-8") } }, "0,8, on an obstacle"],
    ["a formation off the board", line("9,9 0,8 1,8"), "9,9, off the board"],
    ["a formation on the middle row", line("1,0 0,8 1,8"), "outside seat a's half"],
    ["two units on one hex", line("0,8 0,8 1,8"), "two units on one hex"],
    ["an empty formation", line(""), "3 items"],
  ])("is refused with %s", (_, changes, message) => {
    expect(problems(tactics.rulesetSchema, changed(changes))).toEqual([expect.stringContaining(message)]);
  });
});
