import { describe, expect, test } from "vitest";
import { arena } from "../../../../src/rules/games/arena/index.ts";
import { CORE, core, EVEN, full } from "./fixtures.ts";

describe("a skill", () => {
  test.each([
    ["defense", 20, 300],
    ["counter", 20, 400],
    ["smash", 40, 500],
    ["windmill", 40, 600],
    ["ranged", 20, 300],
    ["lunge", 30, 400],
    ["devastate", 70, 1000],
    ["parry", 6, 200],
    ["guard-break", 36, 500],
    ["provoke", 20, 400],
    ["adapt", 24, 600],
  ])("%s charges in plain sight for %i ticks, and costs %i stamina", (skill, until, cost) => {
    const { state } = full().send("a", skill);
    expect(arena.view(state, "b", false).fighters.a).toMatchObject({
      action: { skill, phase: "charging", from: 0, until },
      stamina: 4000 - cost,
    });
  });

  test("Attack has no charge, costs 2 stamina and lands three ticks later", () => {
    const fight = core().send("a", "attack");
    expect(fight.a).toMatchObject({ action: { phase: "striking", until: 3 }, stamina: 3800 });
    expect(fight.wait(2).lost.b).toBe(0);
    expect(fight.wait(1).lost.b).toBe(500);
  });

  test.each([
    ["attack", 200, 500],
    ["smash", 250, 750],
    ["windmill", 300, 500],
    ["ranged", 1000, 500],
    ["lunge", 400, 500],
    ["devastate", 250, 1250],
  ])("%s reaches %i and no further, for %i damage", (skill, gap, damage) => {
    const apart = (gap) => full({ a: { position: { x: -500, y: 0 } }, b: { position: { x: gap - 500, y: 0 } } });
    expect(apart(gap).strike("a", skill).last).toMatchObject({ outcome: "hit", damage });
    expect(apart(gap + 1).strike("a", skill).last).toMatchObject({ outcome: "missed", damage: 0 });
  });

  test.each([
    [0, 400],
    [7, 435],
    [40, 600],
  ])("with %i strength a plain blow deals %i", (strength, damage) => {
    const loadout = { strength, dexterity: 40 - strength, focus: 20 };
    expect(core({ a: { loadout } }).strike("a", "attack").lost.b).toBe(damage);
  });

  test.each([
    ["attack", 5],
    ["smash", 10],
    ["windmill", 10],
    ["ranged", 10],
    ["lunge", 10],
  ])("%s is followed by %i ticks of recovery", (skill, ticks) => {
    const fight = core().strike("a", skill);
    expect(fight.wait(ticks - 1).objection("a", "attack")).toMatch(/^You are recovering/);
    expect(fight.wait(1).objection("a", "attack")).toBeNull();
  });

  test("cannot be started without the stamina, which returns at 2 a second up to 40", () => {
    const fight = core({ a: { stamina: 320 } });
    expect(fight.objection("a", "smash")).toBe("Smash costs 5 stamina, and you have 3.2.");
    expect(fight.wait(18).objection("a", "smash")).toBeNull();
    expect(fight.wait(2).a.stamina).toBe(520);
    expect(fight.wait(1000).a.stamina).toBe(4000);
  });

  test("once charged waits for its release, and an early release waits for the charge", () => {
    expect(core().send("a", "smash").wait(500).phase("a")).toEqual(["charged", null]);
    expect(core().send("a", "smash", "release").wait(43).last).toMatchObject({ tick: 43, damage: 750 });
  });

  test("goes on charging through a plain hit", () => {
    expect(core().send("b", "smash").strike("a", "attack").phase("b")).toEqual(["charging", 37]);
  });
});

test("Lunge needs two paces of room", () => {
  expect(core({ gap: 199 }).strike("a", "lunge").last.outcome).toBe("missed");
  expect(core({ gap: 200 }).strike("a", "lunge").last.outcome).toBe("hit");
});

test("Lunge dashes two paces, but not through the opponent", () => {
  expect(core({ gap: 400 }).strike("a", "lunge").wait(20).a.position.x).toBe(-200);
  expect(core({ gap: 200 }).strike("a", "lunge").wait(20).a.position.x).toBe(-100);
});

test.each([
  [0, 0, 0],
  [5, 125, 158],
  [10, 250, 317],
  [20, 500, 634],
  [60, 500, 634],
])("Ranged aimed for %i ticks deals %i and builds %i", (ticks, damage, meter) => {
  const fight = core().send("a", "ranged").wait(ticks).send("a", "release").wait(3);
  expect([fight.lost.b, fight.b.meter]).toEqual([damage, meter]);
});

test.each(["defense", "counter"])("%s holds for three seconds or one blow", (guard) => {
  const fight = core().charge("b", guard);
  expect(fight.phase("b")).toEqual(["guarding", 60]);
  expect(fight.wait(60).phase("b")).toEqual(["recovering", 10]);
  expect(core().into("attack", guard).phase("b")).toEqual(["recovering", 10]);
});

test("a guard that is still charging stops nothing", () => {
  expect(core().send("b", "defense").wait(16).strike("a", "attack").last.outcome).toBe("hit");
  expect(core().send("b", "defense").wait(17).strike("a", "attack").last.outcome).toBe("blocked");
});

describe("a fight", () => {
  test("opens with a sealed step, and then is live with the fighters six paces apart and face to face", () => {
    const start = arena.start(CORE, { a: EVEN, b: EVEN });
    expect(arena.next(start)).toEqual({ name: "ready", kind: "sealed", seats: ["a", "b"] });
    expect(arena.legal(start, "a")).toEqual(["ready"]);
    expect(arena.objection(start, "a", "attack")).toBe("The only move before the fight is ready.");
    const begun = arena.play(start, { a: "ready", b: "ready" });
    expect(arena.next(begun)).toEqual({ name: "fight", kind: "live", seats: ["a", "b"] });
    expect(arena.view(begun, null, false).fighters).toMatchObject({
      a: { position: { x: -300, y: 0 }, facing: { x: 100, y: 0 }, health: 15_000, stamina: 4000 },
      b: { position: { x: 300, y: 0 }, facing: { x: -100, y: 0 } },
    });
  });

  test("ends at once on a knockout", () => {
    const fight = core({ b: { health: 500 } })
      .send("a", "attack")
      .wait(100);
    expect([fight.tick, fight.next]).toEqual([3, { winner: "a", reason: "knockout" }]);
    expect(fight.objection("a", "stop")).toBe("The fight is over.");
  });

  test("is drawn when both are knocked out together", () => {
    const fight = core({ a: { health: 1 }, b: { health: 400 } }).clash("attack", "attack");
    expect(fight.next).toEqual({ winner: null, reason: "knockout" });
  });

  test("goes to the healthier after two minutes, or is drawn", () => {
    const fight = core({ a: { health: 14_999 } });
    expect(fight.wait(2399).next.name).toBe("fight");
    expect(fight.wait(1).next).toEqual({ winner: "b", reason: "health" });
    expect(core().wait(9999).next).toEqual({ winner: null, reason: "health" });
  });

  test("shows a loadout to its owner alone until it is over", () => {
    const loadouts = (viewer, over) =>
      Object.values(arena.view(core().state, viewer, over).fighters).map(({ loadout }) => loadout);
    expect(loadouts("b", false)).toEqual([undefined, EVEN]);
    expect(loadouts(null, false)).toEqual([undefined, undefined]);
    expect(loadouts(null, true)).toEqual([EVEN, EVEN]);
  });

  test("numbers its happenings, and shows the last four", () => {
    const fight = core();
    for (let blows = 0; blows < 6; blows++) fight.strike("a", "attack").wait(5);
    expect(fight.view.happenings.map(({ number, tick }) => [number, tick])).toEqual([
      [3, 19],
      [4, 27],
      [5, 35],
      [6, 43],
    ]);
  });

  test("on the core rules has seven skills and no feints", () => {
    const inputs = arena.legal(core().state, "a").filter((input) => !input.startsWith("walk/"));
    expect(inputs).toEqual(["stop", "attack", "smash", "windmill", "ranged", "lunge", "defense", "counter"]);
    expect(core().objection("a", "parry")).toBe("This ruleset has no Parry.");
    expect(core().send("a", "smash").objection("a", "cancel")).toBe("This ruleset has no feints.");
  });

  test.each(["", "walk", "walk/up", "ready", "constructor", "Attack"])("refuses the input %j", (input) => {
    expect(full().objection("a", input)).toMatch(/^Send walk\/WAY/);
  });
});
