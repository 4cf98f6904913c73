import { describe, expect, test } from "vitest";
import { alone, changed, hexes, legal, objection, played, seen, stage, unit } from "./fixtures.ts";

const STUNNED = { states: ["stunned"] };
const PSYCHIC = { at: "0,0", traits: ["psi-gear"] };
const lastAction = (battle) => seen(battle).actions.at(-1);
const damage = (battle) => -lastAction(played(battle, "shoot/a1/b1")).effects[0].health;

describe("moving", () => {
  test.each([
    [6, "light", 6],
    [9, "medium", 8],
    [9, "heavy", 7],
    [12, "light", 12],
  ])("speed %i in %s armor reaches %i hexes", (speed, armor, reach) => {
    const battle = alone({ at: "-10,0", speed, armor });
    expect(objection(battle, `move/a1/${reach - 10},0`)).toBeNull();
    expect(objection(battle, `move/a1/${reach - 9},0`)).toContain(`within a1's reach of ${reach}`);
  });

  test("four moves at speed 6 cover 24 hexes", () => {
    const { actions } = seen(played(alone({}), "move/a1/6,0", "move/a1/0,6", "move/a1/-6,6", "move/a1/-6,0"));
    expect(actions.flatMap(({ path }) => path.slice(1))).toHaveLength(24);
  });

  test.each([
    ["an obstacle", {}, "1,0"],
    ["a friend", { a2: "1,0" }, ""],
    ["an enemy", { b2: "1,0" }, ""],
  ])("a path goes round %s, and the detour counts", (_, others, obstacles) => {
    const battle = stage({ a1: "0,0", b1: "0,-5", ...others }, { obstacles });
    expect(lastAction(played(battle, "move/a1/2,0")).path).toEqual(hexes("0,0 1,-1 2,-1 2,0"));
    expect(legal(battle)).toContain("move/a1/5,0");
    expect(legal(battle)).not.toContain("move/a1/6,0");
  });

  test("a unit that is out blocks nothing", () => {
    const battle = stage({ a1: "0,0", b1: "0,-5", b2: { at: "1,0", health: 1 } });
    expect(legal(played(battle, "shoot/a1/b2"))).toEqual(expect.arrayContaining(["move/a1/1,0", "move/a1/6,0"]));
  });
});

describe("shooting", () => {
  test("a hit takes health and 1 morale, and each AP already spent takes 2 from the damage", () => {
    const battle = played(alone({}), "shoot/a1/b1", "shoot/a1/b1", "move/a1/1,0", "shoot/a1/b1");
    expect(unit(battle, "b1")).toMatchObject({ health: 100 - 14 - 12 - 8, morale: 7, states: ["under-fire"] });
    expect(damage(played(battle, "end"))).toBe(14);
  });

  test.each([
    ["light", 14, 7],
    ["medium", 12, 6],
    ["heavy", 10, 5],
  ])("%s armor takes %i in the open and %i in cover", (armor, open, covered) => {
    const placed = { a1: "3,4", b1: { at: "3,0", armor } };
    expect([damage(stage(placed)), damage(stage(placed, { obstacles: "4,0" }))]).toEqual([open, covered]);
  });

  test("a shot always does some damage", () => {
    const rules = changed({ shoot: { haste: 1000 }, armor: { light: { protection: 90 } } });
    expect(damage(played(alone({}, { rules }), "move/a1/1,0"))).toBe(1);
  });

  test("other units do not block sight", () => {
    expect(damage(stage({ a1: "0,0", a2: "0,-1", b2: "0,-2", b1: "0,-3" }))).toBe(14);
  });

  test("a unit at 0 health is out and has no AP, and its allies lose 3 morale", () => {
    const placed = { a1: "0,0", b1: { at: "0,-5", health: 9 }, b2: "5,-9", b3: { at: "6,-9", morale: 1 } };
    const battle = played(stage(placed), "shoot/a1/b1", "end");
    expect(unit(battle, "b1")).toMatchObject({ health: 0, states: ["out"], reach: 0, ap: { total: 0, terms: [] } });
    expect(["b2", "b3"].map((id) => unit(battle, id).morale)).toEqual([7, 0]);
    expect(objection(battle, "shoot/b1/a1")).toBe("b1 is out.");
  });
});

describe("suppressing", () => {
  const pinned = played(alone({}), "suppress/a1/b1");

  test("the target loses 2 morale, and for one turn keeps its AP but cannot move", () => {
    const theirs = played(pinned, "end");
    expect(unit(theirs, "b1")).toMatchObject({ health: 100, morale: 8, reach: 0, ap: { left: 4 } });
    expect(objection(theirs, "move/b1/0,-6")).toBe("b1 is suppressed, and cannot move.");
    expect(objection(theirs, "shoot/b1/a1")).toBeNull();
    expect(objection(played(theirs, "end", "end"), "move/b1/0,-6")).toBeNull();
  });

  test("the shooter cannot move again in that turn, nor suppress the same unit twice", () => {
    expect(objection(pinned, "move/a1/1,0")).toContain("a1 is suppressing");
    expect(objection(pinned, "suppress/a1/b1")).toBe("b1 is already suppressed.");
    expect(objection(played(pinned, "end", "end"), "move/a1/1,0")).toBeNull();
  });
});

describe("stunning", () => {
  const close = stage({ a1: "0,0", a2: "1,0", b1: "0,-2" });

  test("it must be the unit's first action", () => {
    expect(objection(played(close, "move/a1/0,-1"), "stun/a1/b1")).toContain("must be its first action");
  });

  test("a unit cannot be stunned twice over, nor two turns running", () => {
    const stunned = played(close, "stun/a1/b1");
    expect(objection(stunned, "stun/a2/b1")).toBe("b1 is already stunned.");
    const braced = played(stunned, "end", "recover/b1");
    expect(objection(braced, "stun/a2/b1")).toContain("b1 is braced");
    expect(objection(played(braced, "end", "end"), "stun/a2/b1")).toBeNull();
  });

  test("it wears off even if the unit does nothing", () => {
    expect(unit(played(close, "stun/a1/b1", "end", "end", "end"), "b1")).toMatchObject({ states: [], ap: { left: 4 } });
  });

  test("a stunned unit's reach, psi attack, rally and suppression are halved, rounding up", () => {
    const battle = stage({ a1: { ...PSYCHIC, ...STUNNED, speed: 9, morale: 5 }, b1: "0,-3", b2: "4,0" });
    const { reach, options } = unit(battle);
    const effects = Object.fromEntries(options.map(({ move, effects }) => [move, effects[0]]));
    expect(reach).toBe(5);
    expect(effects).toMatchObject({
      "psi/a1/b1": { sanity: -2 },
      "rally/a1/a1": { morale: 2 },
      "suppress/a1/b1": { morale: -1 },
    });
    expect(objection(battle, "suppress/a1/b2")).toContain("a1's range is 3");
    expect(objection(battle, "stun/a1/b1")).toContain("a1's range is 2");
  });
});

test("a psi attack takes 3 sanity through any obstacle, until there is none", () => {
  const battle = stage({ a1: PSYCHIC, b1: "0,-5" }, { obstacles: "0,-3" });
  const twice = played(battle, "psi/a1/b1", "psi/a1/b1");
  expect(unit(twice, "b1")).toMatchObject({ health: 100, sanity: 4, states: [], ap: { total: 3 } });
  expect(objection(played(twice, "psi/a1/b1", "psi/a1/b1"), "psi/a1/b1")).toBe("b1 has no sanity left to lose.");
});

test("a rally gives a friend or the unit itself 4 morale, up to 10", () => {
  const battle = stage(
    { a1: { at: "0,0", morale: 8 }, a2: { at: "2,0", morale: 1 }, b1: "0,-5" },
    { obstacles: "1,0" },
  );
  const { units } = seen(played(battle, "rally/a1/a2", "rally/a1/a1"));
  expect(units.map(({ morale }) => morale)).toEqual([10, 5, 10]);
});

test.each([
  ["shoot", "b1", 6],
  ["suppress", "b1", 6],
  ["psi", "b1", 5],
  ["rally", "a2", 4],
  ["stun", "b1", 3],
])("%s reaches %s at %i hexes and no farther", (action, target, range) => {
  const at = (away) => stage({ a1: PSYCHIC, b2: "0,-9", [target]: { at: `${away},0`, morale: 5 } });
  expect(objection(at(range), `${action}/a1/${target}`)).toBeNull();
  expect(objection(at(range + 1), `${action}/a1/${target}`)).toContain("out of range");
});

describe("a refusal", () => {
  const battle = stage({ a1: "0,0", a2: "1,0", b1: "0,-3", b2: "3,-3" }, { obstacles: "0,-2" });

  test.each([
    ["shoot/a1/b1", "a1 has no line of sight to b1."],
    ["suppress/a1/b1", "a1 has no line of sight to b1."],
    ["stun/a1/b1", "a1 has no line of sight to b1."],
    ["shoot/b2/a1", "b2 is not your unit."],
    ["shoot/a1/a2", "a2 is on your side."],
    ["psi/a1/b2", "a1 has no psi gear."],
    ["rally/a1/b2", "b2 is an enemy, and cannot be rallied."],
    ["rally/a1/a2", "a2 has full morale."],
    ["recover/a1", "a1 is not stunned."],
    ["move/a1/0,2", "0,2 is an obstacle."],
    ["move/a1/0,0", "0,0 is taken by a1."],
    ["move/a1/6,5", "6,5 is off the board."],
  ])("of %s says: %s", (move, cause) => expect(objection(battle, move)).toBe(cause));

  test("of any other spelling says how to write a move", () => {
    const hexTexts = ["-0,1", "00,1", "+0,1", "0, 1", "0,1.0", "0,1\n", "0,1/", "0", "0,1,0", "b2"];
    const others = [
      "",
      "End",
      "end/",
      " end",
      "line",
      "shoot/a1",
      "shoot/A1/B2",
      "shoot/a1/b4",
      "recover/a1/",
      "id/a1/b2",
    ];
    for (const move of [...hexTexts.map((text) => `move/a1/${text}`), ...others]) {
      expect(objection(battle, move), move).toMatch(/^Write move\/UNIT\/Q,R/);
    }
  });
});
