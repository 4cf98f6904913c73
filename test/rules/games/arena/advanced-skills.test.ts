import { describe, expect, test } from "vitest";
import { core, full } from "./fixtures.ts";

describe("a riposte", () => {
  const countered = () => full().into("attack", "counter");

  test("is open for 1.5 seconds after a Counter, while the attacker reels", () => {
    const fight = countered();
    expect([fight.states("a").reeling, fight.states("b").riposte]).toEqual([30, 30]);
    expect(fight.wait(29).objection("a", "attack")).toBe("You are reeling, and can only charge a skill.");
    expect(fight.strike("b", "attack").last).toMatchObject({ riposte: true, damage: 750 });
    expect(countered().wait(30).strike("b", "attack").last.damage).toBe(500);
  });

  test.each(["counter", "parry"])(
    "may be struck in the very tick that a %s succeeds, as no other skill may",
    (guard) => {
      const fight = full().into("attack", guard);
      expect(fight.objection("b", "smash")).toMatch(/^You are recovering/);
      expect(fight.strike("b", "attack").last).toMatchObject({ riposte: true, damage: 750 });
    },
  );

  test("is one Attack only", () => {
    expect(countered().wait(10).strike("b", "attack").wait(5).strike("b", "attack").last.damage).toBe(500);
  });

  test("cannot be guarded against", () => {
    const fight = countered().wait(5).send("a", "defense").wait(24).strike("b", "attack");
    expect(fight.last).toMatchObject({ outcome: "broken", against: "defense", damage: 750 });
  });

  test("is off on the core rules", () => {
    const fight = core().into("attack", "counter");
    expect([fight.a.states, fight.b.states]).toEqual([{}, {}]);
  });
});

describe("a finisher", () => {
  /** b has been smashed down to this health, and a has recovered. */
  const felled = (health, gap = 200) =>
    full({ gap, b: { health: health + 750 } })
      .strike("a", "smash")
      .wait(10);

  test("needs an opponent who is down, below 20% health and within 2.5 paces", () => {
    expect(felled(2999, 250).objection("a", "finisher")).toBeNull();
    expect(felled(3000).objection("a", "finisher")).toMatch(/below 20% health/);
    expect(felled(2999, 250).send("a", "walk/away").wait(1).objection("a", "finisher")).toMatch(/within 2.5 paces/);
    expect(full({ b: { health: 1 } }).objection("a", "finisher")).toMatch(/knocked down/);
    expect(core().objection("a", "finisher")).toBe("This ruleset has no finishers.");
  });

  test("knocks out after 2.5 seconds, with the opponent pinned meanwhile", () => {
    const fight = felled(2999).send("a", "finisher").send("b", "walk/away").wait(49);
    expect(fight.b).toMatchObject({ health: 2999, position: { x: 0, y: 0 } });
    expect(fight.wait(1).next).toEqual({ winner: "a", reason: "knockout" });
  });

  test("takes any health from an opponent whom the meter felled", () => {
    const fight = full({ b: { meter: 9900 } })
      .strike("a", "attack")
      .send("a", "walk/toward")
      .wait(20);
    expect(fight.send("a", "finisher").wait(50).last).toMatchObject({ skill: "finisher", damage: 14_500 });
  });

  test("is interrupted by a blow from an opponent who rises in time", () => {
    const fight = felled(2999).send("a", "finisher").wait(47).strike("b", "attack").wait(20);
    expect(fight.view.happenings.at(-2)).toMatchObject({ seat: "a", skill: "finisher", outcome: "interrupted" });
    expect(fight.b.health).toBe(2999);
  });
});

describe("Parry", () => {
  test.each([
    [2, "hit"],
    [3, "parried"],
    [6, "parried"],
    [7, "hit"],
  ])("is up for 0.2 seconds: an Attack sent %i ticks after it is %s", (ticks, outcome) => {
    const fight = full().send("b", "parry").wait(ticks).strike("a", "attack");
    expect(fight.last).toMatchObject({ outcome, damage: outcome === "hit" ? 500 : 0 });
  });

  test.each(["attack", "lunge", "ranged", "guard-break"])("stuns the user of %s, and opens a riposte", (skill) => {
    const fight = full().into(skill, "parry");
    expect([fight.lost.b, fight.states("a").stunned, fight.states("b").riposte]).toEqual([0, 36, 30]);
  });

  test.each([
    ["smash", 750],
    ["windmill", 500],
    ["devastate", 1250],
  ])("does nothing against %s", (skill, damage) => {
    expect(full().into(skill, "parry").lost).toEqual({ a: 0, b: damage });
  });

  test("that catches nothing leaves its user open for half a second more", () => {
    expect(full().into("attack", "parry").phase("b")).toEqual(["recovering", 10]);
    expect(full().charge("b", "parry").wait(4).phase("b")).toEqual(["recovering", 20]);
  });
});

describe("Guard Break", () => {
  test.each(["defense", "counter"])("breaks %s and stuns, from up to 2.5 paces", (guard) => {
    const fight = full({ gap: 250 }).into("guard-break", guard);
    expect([fight.last.outcome, fight.lost, fight.states("b").stunned]).toEqual(["broken", { a: 0, b: 500 }, 36]);
    expect(full({ gap: 251 }).into("guard-break", guard).last.outcome).toBe("missed");
  });

  test("earns one free Attack from Defense, and none from Counter", () => {
    const drained = (guard) => full().into("guard-break", guard).wait(10).put("a", { stamina: 0 });
    const fight = drained("defense").strike("a", "attack").wait(5);
    expect(fight.objection("a", "attack")).toBe("Attack costs 2 stamina, and you have 0.8.");
    expect(drained("counter").objection("a", "attack")).toBe("Attack costs 2 stamina, and you have 0.");
  });

  test("misses an opponent with no guard up, and then takes 1.5 seconds to recover", () => {
    const fight = full().strike("a", "guard-break");
    expect([fight.last.outcome, fight.phase("a")]).toEqual(["missed", ["recovering", 30]]);
    expect(full().clash("guard-break", "guard-break").lost).toEqual({ a: 0, b: 0 });
  });
});

describe("Provoke", () => {
  const provoked = (gap) => full({ gap }).charge("a", "provoke");

  test("reaches five paces, and lasts three seconds", () => {
    expect([provoked(500).states("a"), provoked(500).states("b")]).toEqual([{ fortified: 60 }, { provoked: 60 }]);
    expect([provoked(501).states("a"), provoked(501).states("b")]).toEqual([{}, {}]);
  });

  test.each(["defense", "counter", "parry", "provoke", "adapt"])("forbids %s", (skill) => {
    expect(provoked().objection("b", skill)).toBe("You are provoked: use an offensive skill, or resist.");
  });

  test("can be resisted for 4 stamina", () => {
    const fight = provoked().send("b", "resist");
    expect([fight.b.stamina, fight.objection("b", "defense")]).toEqual([3600, null]);
    expect(fight.objection("b", "resist")).toBe("You are not provoked.");
    expect(provoked().put("b", { stamina: 399 }).objection("b", "resist")).toMatch(/^Resisting costs 4 stamina/);
  });

  test("gives its user 50% more defense, so that 7.5 damage becomes 5", () => {
    expect(provoked().strike("b", "smash").lost.a).toBe(500);
  });
});

describe("Adapt", () => {
  test.each([
    ["attack", "counter"],
    ["lunge", "counter"],
    ["smash", "defense"],
    ["windmill", "defense"],
    ["ranged", "defense"],
    ["devastate", "defense"],
    ["guard-break", "defense"],
  ])("answers the opponent's last %s with %s", (strike, skill) => {
    const fight = full({ gap: 900 }).strike("a", strike).charge("b", "adapt");
    expect([fight.b.action.skill, fight.phase("b")]).toEqual([skill, ["guarding", 60]]);
  });

  test("is Defense before the opponent has struck", () => {
    expect(full().into("attack", "adapt").last).toMatchObject({ against: "defense", outcome: "blocked" });
  });

  test("cools down for ten seconds", () => {
    const fight = full().send("b", "adapt");
    expect(fight.wait(199).objection("b", "adapt")).toBe("Adapt is cooling down until tick 200.");
    expect(fight.wait(1).objection("b", "adapt")).toBeNull();
  });
});
