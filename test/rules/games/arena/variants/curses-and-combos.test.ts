import { describe, expect, test } from "vitest";
import { LEVELS } from "../../../../../src/rules/game/bot-levels.ts";
import { changed, FULL, NIMBLE } from "../fixtures.ts";
import { rulesOf, variant } from "./fixtures.ts";

describe("mirror", () => {
  const starting = (a, ticks, b) => variant("mirror").send("a", a).wait(ticks).send("b", b);

  test.each(["attack", "smash", "ranged", "counter"])(
    "both starting %s within a clash's window curses both: base damage, a stun, and that skill barred for 5 s",
    (skill) => {
      const fight = starting(skill, 2, skill);
      expect(fight.lost).toEqual({ a: 500, b: 500 });
      for (const seat of ["a", "b"]) {
        expect([fight.states(seat), fight[seat].cooldowns]).toEqual([{ stunned: 36 }, { [skill]: 102 }]);
      }
      expect(fight.view.notices).toMatchObject(
        ["a", "b"].map((seat) => ({ kind: "cursed", seat, skill, damage: 500 })),
      );
      expect(fight.wait(99).objection("a", skill)).toMatch(/cooling down until tick 102/);
      expect(fight.wait(1).objection("a", skill)).toBeNull();
    },
  );

  test("neither skill takes effect", () => {
    const fight = starting("attack", 2, "attack").wait(10);
    expect([fight.view.happenings, fight.a.action, fight.shown.curses]).toEqual([[], null, 1]);
  });

  test("a later start, or another skill, is no curse", () => {
    for (const fight of [starting("smash", 3, "smash"), starting("smash", 0, "windmill")]) {
      expect([fight.lost, fight.shown.curses]).toEqual([{ a: 0, b: 0 }, 0]);
    }
  });

  test("a curse stops a walker, and can knock out", () => {
    const fight = variant("mirror", { gap: 600, b: { health: 500 } })
      .send("a", "walk/n", "smash")
      .send("b", "smash");
    expect([fight.a.velocity, fight.next]).toEqual([
      { x: 0, y: 0 },
      { winner: "a", reason: "knockout" },
    ]);
  });

  test.each(LEVELS)("%s uses another strike while Attack is barred", (level) => {
    expect(["smash", "windmill", "ranged", "lunge"]).toContain(starting("attack", 0, "attack").bot("b", { level }));
  });
});

describe("combo breaker", () => {
  const INPUT = "combo-breaker";
  /** Seat b is more dexterous, and so wins each clash. */
  const start = (rules = "combo-breaker") => variant(rules, { b: { loadout: NIMBLE } });
  const losing = (times, fight = start()) =>
    times === 0 ? fight : losing(times - 1, fight.wait(40).clash("attack", "attack"));

  test("three exchanges lost in a row give the input", () => {
    expect(losing(2).objection("a", INPUT)).toMatch(/needs 3 exchanges lost in a row, and you have lost 2/);
    expect(losing(3).legal("a")).toContain(INPUT);
    expect(losing(3).shown).toEqual({ needed: 3, losses: { a: 3, b: 0 }, ready: { a: true, b: false } });
  });

  test("winning an exchange starts the count again, and a hit on an unguarded fighter is no exchange", () => {
    expect(losing(2).wait(10).into("smash", "defense").shown.losses).toEqual({ a: 0, b: 1 });
    expect(losing(2).wait(10).strike("b", "attack").shown.losses).toEqual({ a: 2, b: 0 });
  });

  test("it knocks the opponent down at once, through a guard and at any distance, and then they are stunned", () => {
    const fight = losing(3)
      .wait(10)
      .place({ b: [900, 0] })
      .charge("b", "counter")
      .send("a", INPUT);
    expect([fight.b.action, fight.states("b")]).toEqual([null, { "knocked-down": 55, stunned: 55 + 37 }]);
    expect(fight.notice).toMatchObject({ kind: INPUT, seat: "a", other: "b" });
    expect(fight.wait(55).states("b")).toEqual({ stunned: 37, steady: 30 });
  });

  test("it can be used when stunned or down, and frees its user", () => {
    const stunned = losing(2).wait(10).into("attack", "defense");
    const down = losing(3).wait(10).strike("b", "smash");
    expect([stunned, down].map((fight) => Object.keys(fight.a.states))).toEqual([["stunned"], ["knocked-down"]]);
    expect([stunned, down].map((fight) => fight.send("a", INPUT).a.states)).toEqual([{}, {}]);
  });

  test("a strike that was waiting for the stun to end goes off at once", () => {
    const fight = losing(3).wait(10).charge("a", "smash");
    fight.put("a", { states: { stunned: fight.tick + 30 } }).send("a", "release");
    expect([fight.a.action.phase, fight.send("a", INPUT).a.action.phase]).toEqual(["charged", "striking"]);
  });

  test("there is one for each streak: a longer streak gives no second, and using it starts the count again", () => {
    const fight = losing(6).send("a", INPUT);
    expect(fight.objection("a", INPUT)).toMatch(/you have lost 0/);
    expect(losing(3, fight.wait(100)).objection("a", INPUT)).toBeNull();
  });

  test("it ends the opponent's streak, and stuns even one who is immune", () => {
    const fight = losing(4, start(changed(FULL, { comboBreaker: rulesOf("combo-breaker").comboBreaker })));
    expect(fight.b.tier).toBe("god-mode");
    expect(fight.send("a", INPUT).b).toMatchObject({ streak: 0, states: { stunned: expect.any(Number) } });
  });

  test.each(LEVELS)("%s uses it to get up", (level) => {
    expect(losing(3).wait(10).strike("b", "smash").bot("a", { level })).toBe(INPUT);
  });
});
