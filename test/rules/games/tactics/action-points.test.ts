import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { alone, changed, legal, objection, played, RULES, stage, terms, unit } from "./fixtures.ts";

const total = (battle, id) => unit(battle, id).ap.total;
const STUNNED = { states: ["stunned"] };

describe("three soldiers", () => {
  test("a healthy one in medium armor has 4 AP and moves 8, and has 1 left after moving, shooting and moving", () => {
    const battle = alone({ morale: 8, armor: "medium", speed: 9 });
    expect(unit(battle)).toMatchObject({ reach: 8, ap: { total: 4, left: 4 } });
    expect(unit(played(battle, "move/a1/3,-8", "shoot/a1/b1", "move/a1/3,0")).ap.left).toBe(1);
  });

  test("a wounded, panicked one in heavy armor has 2 AP and moves 4, so a move and a shot are its turn", () => {
    const wounded = { at: "0,0", health: 25, morale: 2, sanity: 5, armor: "heavy", speed: 6 };
    const battle = stage({ a1: wounded, a2: "0,9", b1: "0,-5" });
    expect(terms(battle)).toEqual({ base: 4, health: -1, morale: -1 });
    expect(unit(battle)).toMatchObject({ reach: 4, ap: { total: 2 } });
    expect(objection(played(battle, "move/a1/0,-4", "shoot/a1/b1"), "shoot/a1/b1")).toBe("a1 is out of AP.");
  });

  test("a stunned one has 2 AP, for one action at half effect or for recovering, and 4 in its next turn", () => {
    const battle = stage({ a1: { at: "0,0", health: 80, morale: 6, sanity: 8, ...STUNNED }, a2: "0,9", b1: "0,-5" });
    expect(total(battle)).toBe(2);
    const [shot, recovered] = [played(battle, "shoot/a1/b1"), played(battle, "recover/a1")];
    expect(unit(shot, "b1").health).toBe(100 - 14 / 2);
    expect(unit(shot)).toMatchObject({ morale: 6, ap: { left: 0 } });
    expect(unit(recovered)).toMatchObject({ morale: 7, ap: { left: 0 } });
    for (const each of [shot, recovered]) {
      expect(unit(played(each, "end", "end"))).toMatchObject({ states: [], ap: { total: 4, left: 4 } });
    }
  });
});

test("every penalty at once comes to -1, which is clamped to 1, and each term gives its reason", () => {
  expect(unit(alone({ health: 30, morale: 1, sanity: 3, ...STUNNED })).ap).toEqual({
    terms: [
      { term: "base", amount: 4, reason: "Every unit starts with this" },
      { term: "health", amount: -1, reason: "Health 30 of 100 is 50% or less" },
      { term: "morale", amount: -1, reason: "Morale 1 is 2 or less" },
      { term: "sanity", amount: -1, reason: "Sanity 3 is 4 or less" },
      { term: "stunned", amount: -2, reason: "Stunned since its last turn" },
      { term: "clamp", amount: 2, reason: "Never fewer than 1" },
    ],
    total: 1,
    left: 1,
  });
});

describe("one unit, step by step", () => {
  test.each([
    ["at full health it has 4 AP", {}, 4],
    ["at half health it has 3", { health: 50 }, 3],
    ["panicked as well, it has 2", { health: 50, morale: 2 }, 2],
    ["stunned as well, it has 0, clamped to 1", { health: 50, morale: 2, ...STUNNED }, 1],
  ])("%s", (_, state, ap) => expect(total(alone(state))).toBe(ap));

  test("with speed 9, 1 AP moves it 9 hexes and no more", () => {
    const battle = alone({ speed: 9 });
    expect(unit(played(battle, "move/a1/9,0"))).toMatchObject({ at: { q: 9, r: 0 }, ap: { left: 3 } });
    expect(legal(battle)).not.toContain("move/a1/10,0");
  });

  test("near a leader it has 1 more", () => {
    expect(terms(stage({ a1: "0,0", a2: { at: "1,0", traits: ["leader"] }, b1: "0,-5" }))).toEqual({
      base: 4,
      leader: 1,
    });
  });
});

describe.each([
  ["easy", 5, { health: 25, morale: 1, sanity: 4 }, 2],
  ["normal", 4, { health: 50, morale: 2, sanity: 4 }, 2],
  ["hard", 4, { health: 60, morale: 3, sanity: 4 }, 3],
])("on %s", (difficulty, base, bounds, stun) => {
  const options = { rules: RULES[difficulty] };

  test.each(Object.entries(bounds))(
    "%s costs 1 AP at %i, none just above, and no more at its lowest",
    (stat, bound) => {
      const at = (value) => total(alone({ [stat]: value }, options));
      expect([at(bound + 1), at(bound), at(stat === "health" ? 1 : 0)]).toEqual([base, base - 1, base - 1]);
    },
  );

  test(`a stun costs ${stun} AP, and suppression none`, () => {
    expect(total(alone(STUNNED, options))).toBe(base - stun);
    expect(total(alone({ states: ["suppressed"] }, options))).toBe(base);
  });

  test("a leader counts at 8 hexes, even behind an obstacle, and not at 9", () => {
    const led = (at) =>
      stage({ a1: "0,0", a2: { at, traits: ["leader"] }, b1: "0,-5" }, { ...options, obstacles: "4,0" });
    expect([terms(led("8,0")).leader, terms(led("9,0")).leader]).toEqual([1, undefined]);
  });
});

test("the health threshold is not rounded when full health is odd", () => {
  const rules = changed({ unit: { health: 75 } });
  expect([38, 37].map((health) => total(alone({ health }, { rules })))).toEqual([4, 3]);
});

test("a leader does nothing for itself, for the enemy, or once it is out", () => {
  const leader = { at: "1,0", traits: ["leader"] };
  const battle = stage({ a1: "0,0", a2: leader, b1: "0,-5" });
  expect([total(battle, "a2"), total(battle, "b1")]).toEqual([4, 4]);
  expect(total(stage({ a1: "0,0", a2: { ...leader, health: 0, states: ["out"] }, b1: "0,-5" }))).toBe(4);
});

test.each(["shoot", "suppress"])("adrenaline gives 1 AP for the one turn after an enemy's %s", (action) => {
  const battle = alone({ traits: ["adrenaline"] });
  const fired = played(battle, "end", `${action}/b1/a1`, "end");
  expect([battle, fired, played(fired, "end", "end")].map((each) => total(each))).toEqual([4, 5, 4]);
});

test("bonuses are added before the one clamp, so they offset penalties and never pass 5", () => {
  const gifted = { traits: ["adrenaline", "psi-gear"], states: ["under-fire"] };
  expect(terms(alone(gifted))).toEqual({ base: 4, adrenaline: 1, "psi-gear": 1, clamp: -1 });
  expect(total(alone({ ...gifted, health: 50 }))).toBe(5);
  expect(total(alone({ health: 30, morale: 1, sanity: 3, traits: ["psi-gear"], ...STUNNED }))).toBe(1);
});

test("AP is fixed as a turn begins, while the waiting side is shown what it would get", () => {
  const battle = stage({ a1: "0,0", a2: { at: "8,0", traits: ["leader"] }, b1: { at: "0,-5", health: 60 } });
  const later = played(battle, "shoot/a1/b1", "move/a1/-6,0");
  expect(unit(later).ap).toMatchObject({ total: 5, left: 3 });
  expect([total(battle, "b1"), unit(later, "b1").ap]).toMatchObject([4, { total: 3, left: 0 }]);
});

test("the manual's ten worked examples are right, term by term", () => {
  const page = readFileSync(new URL("../../../../docs/games/tactics.md", import.meta.url), "utf8");
  const rows = [...page.matchAll(/^\| +\d+ \| (?:easy|normal|hard) .*/gm)];
  expect(rows).toHaveLength(10);
  for (const [row] of rows) {
    const [, , difficulty, health, morale, sanity, besides, sum, ap] = row.split("|").map((cell) => cell.trim());
    const named = (ids) => ids.filter((id) => besides.includes(id.replace("-", " ")));
    const a1 = {
      at: "0,0",
      health: Number(health),
      morale: Number(morale),
      sanity: Number(sanity),
      traits: named(["adrenaline", "psi-gear"]),
      states: named(["stunned", "suppressed", "under-fire"]),
    };
    const away = /leader (\d+) hexes away/.exec(besides)?.[1];
    const a2 = away && { at: `${away},0`, traits: ["leader"] };
    const worked = unit(stage({ a1, a2, b1: "0,-5" }, { rules: RULES[difficulty] })).ap;
    const written = worked.terms.map(({ term, amount }) =>
      term === "base" ? amount : `${amount < 0 ? "−" : "+"} ${Math.abs(amount)} ${term.replace("-", " ")}`,
    );
    expect([sum, Number(ap)], row).toEqual([written.join(" "), worked.total]);
  }
});
