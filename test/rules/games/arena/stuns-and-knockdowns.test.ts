import { describe, expect, test } from "vitest";
import { CORE, changed, core, EVEN, FOCUSED, full, stage, UNFOCUSED } from "./fixtures.ts";

/** An Attack lands on b's meter, which stands at `meter` just before. */
const hitAt = (meter, fight = core()) => fight.put("b", { meter: meter + 75 }).strike("a", "attack");

describe("a stun", () => {
  test.each([
    [UNFOCUSED, 40],
    [EVEN, 36],
    [{ strength: 20, dexterity: 37, focus: 3 }, 40],
    [FOCUSED, 32],
  ])("of %j lasts %i ticks", (loadout, stunned) => {
    expect(core({ a: { loadout } }).into("attack", "defense").states("a")).toEqual({ stunned });
  });

  test("stops walking and Attack, and the walk resumes by itself", () => {
    const fight = core().into("attack", "defense").send("a", "walk/w").wait(35);
    expect(fight.objection("a", "attack")).toBe("You are stunned, and can only charge a skill.");
    expect(fight.a.position.x).toBe(-200);
    expect(fight.wait(2).a.position.x).toBe(-220);
  });

  test.each([
    ["ranged", ["release"], "striking"],
    ["defense", [], "guarding"],
  ])("lets %s be charged, but not used until it ends", (skill, inputs, phase) => {
    const fight = core()
      .into("attack", "defense")
      .wait(5)
      .send("a", skill, ...inputs);
    expect(fight.wait(30).phase("a")).toEqual(["charged", null]);
    expect(fight.wait(1).a.action.phase).toBe(phase);
  });
});

describe("the meter", () => {
  test.each([
    [0, 0, 500],
    [40, 0, 900],
    [20, 30, 600],
    [0, 40, 367],
  ])("with %i strength against %i focus fills by %i", (strength, focus, meter) => {
    const placement = {
      a: { loadout: { strength, dexterity: 40 - strength, focus: 20 } },
      b: { loadout: { strength: 20, dexterity: 40 - focus, focus } },
    };
    expect(core(placement).strike("a", "attack").b.meter).toBe(meter);
  });

  test("fills by at least 1", () => {
    const fight = stage(changed(CORE, { meter: { buildup: 0, focusDivisor: 1 } }));
    expect(fight.strike("a", "attack").b.meter).toBe(100);
  });

  test.each(["attack", "ranged", "lunge"])("is filled by %s, and by its reflection", (skill) => {
    expect(core().strike("a", skill).b).toMatchObject({ meter: 634, states: {} });
    expect(core().into(skill, "counter").a.meter).toBe(634);
  });

  test("falls by 5 a second, down to nothing", () => {
    const fight = core().strike("a", "attack");
    expect(fight.wait(20).b.meter).toBe(134);
    expect(fight.wait(20).b.meter).toBe(0);
  });

  test("at 50 knocks back two paces in half a second, and the charge is lost", () => {
    expect(hitAt(4365).states("b")).toEqual({});
    const fight = hitAt(4366, core().send("b", "smash"));
    expect([fight.states("b"), fight.b.action]).toEqual([{ "knocked-back": 10 }, null]);
    expect(fight.objection("b", "defense")).toBe("You are knocked back.");
    expect(fight.wait(30).b.position).toEqual({ x: 200, y: 0 });
  });

  test("at 100 knocks down, throws three paces, and is not reset", () => {
    expect(hitAt(9365).states("b")).toEqual({});
    const fight = hitAt(9366);
    expect([fight.states("b"), fight.b.meter]).toEqual([{ "knocked-down": 54, overwhelmed: 54 }, 10_000]);
    expect(fight.wait(54).b).toMatchObject({ position: { x: 300, y: 0 }, meter: 8650 });
  });

  test.each([
    [5000, "knocked-back"],
    [10_000, "knocked-down"],
  ])("fires at %i again only after it has been below", (threshold, state) => {
    expect(hitAt(threshold).b.states).toEqual({});
    expect(hitAt(threshold - 1).b.states).toHaveProperty(state);
  });

  test("can be filled by Attacks alone before the health runs out", () => {
    const fight = core({ a: { position: { x: -800, y: 0 } }, b: { position: { x: -600, y: 0 } } }).send(
      "a",
      "walk/toward",
    );
    while (!fight.b.states.overwhelmed && fight.b.health > 0) {
      if (fight.objection("a", "attack") || fight.b.position.x - fight.a.position.x > 200) fight.wait(1);
      else fight.send("a", "attack");
    }
    expect(fight.b.states).toHaveProperty("overwhelmed");
    expect(fight.b.health).toBeGreaterThan(0);
  });
});

describe("a knockdown", () => {
  test.each(["smash", "windmill", "devastate"])("comes from %s without the meter", (skill) => {
    const fight = full().strike("a", skill);
    expect([fight.states("b"), fight.b.meter]).toEqual([{ "knocked-down": 54 }, 0]);
  });

  test.each([
    [UNFOCUSED, 60],
    [FOCUSED, 48],
  ])("of %j lasts %i ticks", (loadout, ticks) => {
    expect(core({ b: { loadout } }).strike("a", "smash").states("b")).toEqual({ "knocked-down": ticks });
  });

  test("allows no skill and no step", () => {
    const fight = core().strike("a", "smash").send("b", "walk/e").wait(53);
    expect([fight.objection("b", "defense"), fight.b.position.x]).toEqual(["You are knocked down.", 0]);
  });

  test("is not lengthened by another", () => {
    expect(core().strike("a", "smash").wait(10).strike("a", "smash").states("b")).toEqual({ "knocked-down": 1 });
  });

  test("leaves its victim steady for 1.5 seconds, against a heavy blow but not against the meter", () => {
    const risen = () => core().strike("a", "smash").wait(10).charge("a", "smash").wait(4);
    expect(risen().states("b")).toEqual({ steady: 30 });
    expect(risen().send("a", "release").wait(3).states("b")).toEqual({ steady: 27 });
    expect(hitAt(9500, core({ b: { states: { steady: 30 } } })).states("b")).toEqual({
      "knocked-down": 54,
      overwhelmed: 54,
    });
  });
});

describe("in order of priority", () => {
  test("knockback overrides a stun", () => {
    expect(hitAt(4900, core({ b: { states: { stunned: 99 } } })).states("b")).toEqual({ "knocked-back": 10 });
  });

  test.each(["stunned", "knocked-back"])("knockdown overrides being %s", (state) => {
    const fight = core({ b: { states: { [state]: 99 } } });
    expect(fight.strike("a", "smash").states("b")).toEqual({ "knocked-down": 54 });
  });

  test("a fighter who is down is not knocked back", () => {
    const fight = hitAt(4900, core().strike("a", "smash").wait(10));
    expect([fight.states("b"), fight.wait(10).b.position.x]).toEqual([{ "knocked-down": 41 }, 0]);
  });
});
