import { describe, expect, test } from "vitest";
import { arena } from "../../../../src/rules/games/arena/index.ts";
import { core, full, NIMBLE } from "./fixtures.ts";

describe("a feint", () => {
  test("returns half the stamina, and costs a stumble of 0.3 seconds", () => {
    const fight = full().send("a", "smash", "cancel");
    expect([fight.a.stamina, fight.phase("a")]).toEqual([3750, ["stumbling", 6]]);
    expect(fight.wait(5).objection("a", "attack")).toBe("You are stumbling (Smash) until tick 6.");
    expect(fight.wait(1).objection("a", "attack")).toBeNull();
  });

  test("returns nothing for a guard that has gone up", () => {
    const fight = full().charge("a", "counter");
    const { stamina } = fight.a;
    expect(fight.send("a", "cancel").a.stamina).toBe(stamina);
  });

  test("cannot be ruled out by the opponent, who is not shown a release sent early", () => {
    const { state } = full().send("a", "smash", "release");
    const queued = ["a", "b", null].map((viewer) => arena.view(state, viewer, false).fighters.a.action.queued);
    expect(queued).toEqual([true, undefined, undefined]);
  });

  test("drops a held strike or a guard, but not a Parry or a strike on its way", () => {
    expect(full().charge("a", "smash").objection("a", "cancel")).toBeNull();
    expect(full().charge("a", "defense").objection("a", "cancel")).toBeNull();
    expect(full().charge("a", "parry").objection("a", "cancel")).toBe("A Parry cannot be cancelled once it is up.");
    expect(full().send("a", "attack").objection("a", "cancel")).toBe("You have no charge or guard to cancel.");
  });
});

describe("winning an exchange", () => {
  /** b has blocked a shot, and both have recovered. */
  const won = () => full().into("ranged", "defense").wait(10);

  test("gives three seconds of advantage, and the loser disadvantage", () => {
    const fight = full().into("ranged", "defense");
    expect([fight.states("a"), fight.states("b")]).toEqual([{ disadvantage: 60 }, { advantage: 60 }]);
  });

  test("makes the winner 10% faster and the loser 10% slower", () => {
    const fight = won().send("a", "walk/n").send("b", "walk/n");
    expect([fight.a.velocity.y, fight.b.velocity.y]).toEqual([-18, -22]);
    expect(fight.put("b", { position: { x: 0, y: 900 } }).wait(50).b.velocity.y).toBe(-20);
  });

  test("takes 0.2 seconds from the winner's next charge and adds it to the loser's, once", () => {
    const fight = won().send("a", "smash").send("b", "smash");
    expect([fight.phase("a")[1], fight.phase("b")[1]]).toEqual([44, 36]);
    expect(fight.send("b", "cancel").wait(6).send("b", "smash").phase("b")[1]).toBe(40);
    expect(won().wait(50).send("b", "smash").phase("b")[1]).toBe(40);
  });

  test("replaces the advantage from the last exchange", () => {
    const fight = won().into("smash", "defense");
    expect(fight.a).toMatchObject({ streak: 1, states: { advantage: fight.tick + 60 } });
    expect([fight.b.streak, Object.keys(fight.b.states).sort()]).toEqual([0, ["disadvantage", "knocked-down"]]);
  });

  test("needs two skills to meet, on the full rules", () => {
    for (const { a } of [full().strike("a", "attack"), core().into("smash", "defense")]) {
      expect([a.streak, a.states]).toEqual([0, {}]);
    }
  });
});

describe("a streak", () => {
  function streakOf(wins) {
    const fight = full();
    for (let n = 0; n < wins; n++) fight.into("ranged", "defense").wait(10);
    return fight;
  }

  test.each([
    [1, null, 500, 200],
    [2, "on-fire", 525, 200],
    [3, "unstoppable", 550, 250],
    [4, "god-mode", 575, 300],
    [6, "god-mode", 575, 300],
  ])("of %i is %s: Attack deals %i, and stamina returns at %i a second", (wins, tier, damage, rate) => {
    const fight = streakOf(wins).put("b", { stamina: 0 }).wait(20);
    expect(fight.b).toMatchObject({ streak: wins, tier, stamina: rate, staminaRate: rate });
    expect(fight.strike("b", "attack").last.damage).toBe(damage);
  });

  test.each([
    [3, true],
    [4, false],
  ])("of %i is ended by a block, which stuns: %s", (wins, stunned) => {
    const { b } = streakOf(wins).charge("a", "defense").strike("b", "attack");
    expect([b.streak, "stunned" in b.states]).toEqual([0, stunned]);
  });
});

describe("escalation", () => {
  function tied(times, placement) {
    const fight = full(placement);
    for (let n = 0; n < times; n++) fight.clash("attack", "attack").wait(5);
    return fight;
  }

  test.each([
    [1, 500, false],
    [2, 625, false],
    [3, 750, false],
    [4, 1000, true],
    [5, 1000, true],
  ])("after %i ties makes the next blow deal %i; it knocks down: %s", (ties, damage, down) => {
    const fight = tied(ties).strike("a", "attack");
    expect([fight.last.damage, "knocked-down" in fight.b.states, fight.view.escalation]).toEqual([damage, down, 0]);
  });

  test("counts a clash that dexterity wins, at plain damage", () => {
    const fight = tied(2, { a: { loadout: NIMBLE } });
    expect([fight.view.escalation, fight.lost]).toEqual([2, { a: 0, b: 1000 }]);
  });

  test("applies to a clash that the skills decide, and on a reflection", () => {
    expect(tied(3).clash("attack", "ranged").last.damage).toBe(750);
    expect(tied(3).into("attack", "counter").last.recoil).toBe(750);
  });

  test("is ended by a block, and outlasts a miss", () => {
    expect(tied(3).into("attack", "defense").view.escalation).toBe(0);
    expect(tied(3).send("a", "walk/away").wait(5).strike("a", "attack").view.escalation).toBe(3);
  });

  test("is off on the core rules", () => {
    expect(core().clash("attack", "attack").view.escalation).toBe(0);
  });
});
