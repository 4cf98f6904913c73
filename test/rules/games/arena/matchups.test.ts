import { describe, expect, test } from "vitest";
import { CORE, core, FULL, full, NIMBLE, stage } from "./fixtures.ts";

const FIVE = ["attack", "smash", "windmill", "ranged", "lunge"];
const pairs = FIVE.flatMap((a) => FIVE.map((b) => [a, b]));
const hurt = ({ lost }) => Object.keys(lost).filter((seat) => lost[seat] > 0);

describe.each([CORE, FULL])("on $id", (rules) => {
  test.each([
    ["attack", "defense", "blocked", { a: 0, b: 0 }, true],
    ["lunge", "defense", "blocked", { a: 0, b: 0 }, true],
    ["ranged", "defense", "blocked", { a: 0, b: 0 }, false],
    ["smash", "defense", "broken", { a: 0, b: 750 }, false],
    ["windmill", "defense", "broken", { a: 0, b: 500 }, false],
    ["attack", "counter", "reflected", { a: 500, b: 0 }, false],
    ["lunge", "counter", "reflected", { a: 500, b: 0 }, false],
    ["ranged", "counter", "reflected", { a: 500, b: 0 }, false],
    ["smash", "counter", "reflected", { a: 750, b: 0 }, false],
    ["windmill", "counter", "broken", { a: 0, b: 500 }, false],
  ])("%s into %s is %s, costing %j; its user is stunned: %s", (skill, against, outcome, lost, stunned) => {
    const fight = stage(rules).into(skill, against);
    expect(fight.last).toMatchObject({ seat: "a", skill, against, outcome });
    expect([fight.lost, "stunned" in fight.a.states]).toEqual([lost, stunned]);
  });

  test.each([
    ["defense", "defense"],
    ["defense", "counter"],
    ["counter", "counter"],
  ])("nothing comes of %s against %s", (a, b) => {
    expect(stage(rules).send("a", a).send("b", b).wait(100).view.happenings).toEqual([]);
  });
});

describe("a clash", () => {
  test.each(pairs)("on the core rules between %s and %s goes to dexterity, and with equals both land", (a, b) => {
    expect(hurt(core({ a: { loadout: NIMBLE } }).clash(a, b))).toEqual(["b"]);
    expect(hurt(core({ b: { loadout: NIMBLE } }).clash(a, b))).toEqual(["a"]);
    expect(hurt(core().clash(a, b))).toEqual(["a", "b"]);
  });

  test.each([
    ["attack", "lunge"],
    ["attack", "ranged"],
    ["lunge", "smash"],
    ["lunge", "windmill"],
    ["smash", "attack"],
    ["smash", "ranged"],
    ["windmill", "attack"],
    ["windmill", "smash"],
    ["ranged", "lunge"],
    ["ranged", "windmill"],
    ["attack", "devastate"],
    ...["smash", "windmill", "ranged", "lunge"].map((loser) => ["devastate", loser]),
    ...[...FIVE, "devastate"].map((winner) => [winner, "guard-break"]),
  ])("on the full rules goes to %s over %s, whatever the dexterity", (skill, against) => {
    const fight = full({ b: { loadout: NIMBLE } }).clash(skill, against);
    expect(fight.view.happenings).toMatchObject([{ seat: "a", skill, against, outcome: "clash" }]);
    expect(hurt(fight)).toEqual(["b"]);
  });

  test.each([...FIVE, "devastate"])("on the full rules between two of %s goes to dexterity", (skill) => {
    expect(hurt(full({ b: { loadout: NIMBLE } }).clash(skill, skill))).toEqual(["a"]);
  });

  test("takes two releases within two ticks", () => {
    const answered = (ticks) =>
      core({ b: { loadout: NIMBLE } })
        .send("a", "attack")
        .wait(ticks)
        .send("b", "attack")
        .wait(5);
    expect(answered(2).lost).toEqual({ a: 500, b: 0 });
    expect(answered(3).lost).toEqual({ a: 500, b: 500 });
  });

  test("takes both in range", () => {
    expect(full({ gap: 300 }).clash("attack", "lunge").view.happenings).toMatchObject([
      { skill: "attack", outcome: "missed" },
      { skill: "lunge", outcome: "hit" },
    ]);
  });
});

describe("Devastate", () => {
  test("is blocked by Defense, which stuns its user", () => {
    const fight = full().into("devastate", "defense");
    expect([fight.lost, fight.states("a").stunned]).toEqual([{ a: 0, b: 0 }, 36]);
  });

  test("is reflected threefold by Counter", () => {
    expect(full().into("devastate", "counter").last).toMatchObject({ outcome: "reflected", recoil: 3750 });
  });
});

describe("on the full rules", () => {
  // The meter falls by 75 and stamina rises by 30 while the blow is on its way.
  test.each([...FIVE, "devastate"])("%s breaks the Defense of a fighter whose meter is above 80", (skill) => {
    expect(full().into(skill, "defense", { meter: 8076 }).last.outcome).toBe("broken");
  });

  test("Defense holds with the meter at 80, and Counter above it", () => {
    expect(full().into("attack", "defense", { meter: 8075 }).last.outcome).toBe("blocked");
    expect(full().into("attack", "counter", { meter: 9000 }).last.outcome).toBe("reflected");
  });

  test("Lunge, and not Attack, breaks the Defense of a fighter below 20% stamina", () => {
    expect(full().into("lunge", "defense", { stamina: 769 }).last.outcome).toBe("broken");
    expect(full().into("lunge", "defense", { stamina: 770 }).last.outcome).toBe("blocked");
    expect(full().into("attack", "defense", { stamina: 0 }).last.outcome).toBe("blocked");
  });

  test("Attack with advantage breaks Counter, and Lunge does not", () => {
    const ahead = () => full({ a: { states: { advantage: 999 } } });
    expect(ahead().into("attack", "counter").lost).toEqual({ a: 0, b: 500 });
    expect(ahead().into("lunge", "counter").lost).toEqual({ a: 500, b: 0 });
  });

  test("Counter cannot reflect Ranged from more than six paces", () => {
    expect(full({ gap: 601 }).into("ranged", "counter").lost).toEqual({ a: 0, b: 500 });
    expect(full({ gap: 600 }).into("ranged", "counter").lost).toEqual({ a: 500, b: 0 });
  });
});

test("on the core rules a guard holds whatever the meter, the stamina or the distance", () => {
  expect(core().into("lunge", "defense", { meter: 9000, stamina: 0 }).last.outcome).toBe("blocked");
  expect(core({ gap: 900 }).into("ranged", "counter").last.outcome).toBe("reflected");
});
