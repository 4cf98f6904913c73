import { describe, expect, test } from "vitest";
import { integerSqrt } from "../../../../src/rules/games/arena/geometry.ts";
import { arena } from "../../../../src/rules/games/arena/index.ts";
import { core, full } from "./fixtures.ts";

describe("a fighter", () => {
  test.each([
    ["n", { x: -600, y: -400 }, { x: 0, y: -100 }],
    ["se", { x: -320, y: 280 }, { x: 71, y: 71 }],
    ["toward", { x: -200, y: 0 }, { x: 100, y: 0 }],
    ["away", { x: -1000, y: 0 }, { x: -100, y: 0 }],
  ])("walks %s at four paces a second, facing that way", (way, position, facing) => {
    expect(core({ gap: 600 }).send("a", `walk/${way}`).wait(20).send("a", "stop").wait(20).a).toMatchObject({
      position,
      facing,
    });
  });

  test("stops at the edge, ten paces out, and a pace short of the opponent", () => {
    expect(core().send("b", "walk/s").wait(200).b.position).toEqual({ x: 0, y: 1000 });
    expect(core().send("a", "walk/e").wait(200).a.position).toEqual({ x: -100, y: 0 });
  });

  test("who walks toward the opponent follows them", () => {
    const { x, y } = core().send("a", "walk/toward").send("b", "walk/s").wait(200).a.position;
    expect(Math.hypot(x, y - 1000)).toBeLessThan(120);
  });

  test("turns to the opponent on starting a skill, and stands still for a guard", () => {
    const fight = core().send("a", "walk/w").wait(5).send("a", "defense").wait(60);
    expect(fight.a).toMatchObject({ position: { x: -300, y: 0 }, facing: { x: 100, y: 0 }, walk: "w" });
  });

  test("walks while charging a strike, and turns to release it", () => {
    const fight = core().send("a", "walk/w", "ranged").wait(10);
    expect(fight.a).toMatchObject({ position: { x: -400, y: 0 }, facing: { x: -100, y: 0 } });
    expect(fight.send("a", "release").a).toMatchObject({ velocity: { x: 0, y: 0 }, facing: { x: 100, y: 0 } });
  });

  test("cannot outwalk a strike that was released in range", () => {
    expect(core().send("b", "walk/away").strike("a", "attack").last.outcome).toBe("hit");
  });
});

describe("the clock", () => {
  const nextEvent = ({ state }) => arena.live.nextEventTick(state);

  test("has no event for stamina or the meter", () => {
    expect(nextEvent(core({ a: { stamina: 0, meter: 9000 } }))).toBe(2400);
  });

  test("has an event for a straight walk only when it ends", () => {
    expect(nextEvent(core({ gap: 600 }).send("a", "walk/toward"))).toBe(25);
  });
});

describe("a blow", () => {
  /** b faces west, and a then strikes from this spot. */
  const from = (x, y, fight = full()) => fight.put("a", { position: { x, y } }).strike("a", "attack");

  test.each([
    [-100, 99, undefined, 500],
    [-100, 100, "flank", 625],
    [0, -150, "flank", 625],
    [99, 100, "flank", 625],
    [100, 100, "back", 750],
    [150, 0, "back", 750],
  ])("from (%i, %i) on a fighter facing west is at the angle %s, and deals %i", (x, y, angle, damage) => {
    const { last } = from(x, y);
    expect([last.angle, last.damage]).toEqual([angle, damage]);
  });

  test.each(["defense", "counter", "parry"])("from behind breaks %s", (guard) => {
    expect(from(150, 0, full().charge("b", guard)).last).toMatchObject({ outcome: "broken", damage: 750 });
  });

  test("from the flank is only half stopped by a guard", () => {
    expect(from(0, 150, full().charge("b", "defense")).last).toMatchObject({ outcome: "blocked", damage: 312 });
    expect(from(0, 150, full().charge("b", "counter")).lost).toEqual({ a: 500, b: 312 });
  });

  test("on a fighter who is walking away is a backstab, but not on the core rules", () => {
    expect(full().send("b", "walk/away").strike("a", "attack").lost.b).toBe(750);
    expect(core().send("b", "walk/away").strike("a", "attack").lost.b).toBe(500);
  });
});

test("an integer square root is exact where floating point rounds up", () => {
  expect([0, 24, 25, 94_906_265 ** 2 - 1].map(integerSqrt)).toEqual([0, 4, 5, 94_906_264]);
});
