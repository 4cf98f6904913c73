// The variants that decide which skills a fighter may start.
import { describe, expect, test } from "vitest";
import { LEVELS } from "../../../../../src/rules/game/bot-levels.ts";
import { isSkill } from "../../../../../src/rules/games/arena/names.ts";
import { changed, FULL, NIMBLE } from "../fixtures.ts";
import { rolling, rulesOf, variant } from "./fixtures.ts";

const SEVEN = ["attack", "smash", "windmill", "ranged", "lunge", "defense", "counter"];
const STRIKES = SEVEN.slice(0, 5);
const skillsOf = (fight, seat) => fight.legal(seat).filter(isSkill);

describe("roulette", () => {
  /** The deals go to a and b in turn. */
  const dealing = (skills, placement) =>
    variant("roulette", { roll: rolling(...skills.map((id) => SEVEN.indexOf(id))), ...placement });

  test("each fighter is dealt one skill, the only one that they may start", () => {
    const fight = dealing(["smash", "counter"]);
    expect([skillsOf(fight, "a"), skillsOf(fight, "b")]).toEqual([["smash"], ["counter"]]);
    expect(fight.objection("a", "attack")).toBe("You were dealt Smash, and may start only that.");
  });

  test("every 10 s there is a new deal", () => {
    const fight = dealing(["smash", "counter", "attack", "lunge"]).waitUntil(199);
    expect(fight.shown).toMatchObject({ round: 1, until: 200, dealt: { a: "smash", b: "counter" } });
    expect(fight.wait(1).shown).toMatchObject({ round: 2, until: 400, dealt: { a: "attack", b: "lunge" } });
  });

  test("not starting it in that time costs a tenth of full health", () => {
    const fight = dealing(["defense", "counter"]).waitUntil(199).send("a", "defense").wait(1);
    expect(fight.lost).toEqual({ a: 0, b: 1500 });
    expect(fight.notice).toMatchObject({ kind: "forfeited", seat: "b", skill: "counter", damage: 1500 });
    expect(fight.wait(200).lost).toEqual({ a: 1500, b: 3000 });
  });

  test("the skill may be started again, and a charge may be released after the next deal", () => {
    const fight = dealing(["smash", "defense", "defense", "defense"]).strike("a", "smash").wait(10);
    expect(fight.charge("a", "smash").waitUntil(201).send("a", "release").wait(3).lost.b).toBe(2 * 750 + 1500);
  });

  test("a forfeit can knock out, and the last round can be forfeited", () => {
    expect(dealing(["attack"], { b: { health: 1500 } }).wait(200).next).toEqual({ winner: "a", reason: "knockout" });
    const short = variant(changed(rulesOf("roulette"), { fightTicks: 200 }), { gap: 600, roll: () => 0 });
    expect(short.send("b", "attack").wait(200).next).toEqual({ winner: "b", reason: "health" });
  });

  test.each(LEVELS)("%s starts its skill in time, even out of range", (level) => {
    expect(dealing(["attack", "counter"]).bot("b", { level })).toBe("counter");
    const far = dealing(["attack"], { gap: 900 });
    expect([far.bot("b", { level }), far.waitUntil(150).bot("b", { level })]).toEqual(["walk/toward", "attack"]);
  });
});

describe("draft", () => {
  const BANS = ["parry", "provoke", "adapt", "devastate"];
  const PICKS = ["smash", "counter", "lunge", "windmill", "defense", "ranged"];
  const after = (moves) =>
    moves.reduce((fight, move) => fight.choose({ [fight.next.seats[0]]: move }), variant("draft"));

  test("in open steps, a, b, a and b ban, then a picks three, and then b", () => {
    const moves = [...BANS, ...PICKS];
    const steps = moves.map((_, count) => after(moves.slice(0, count)).next);
    expect(steps.map(({ kind }) => kind)).toEqual(moves.map(() => "open"));
    expect(steps.map(({ name, seats }) => `${name} ${seats}`).join(", ")).toBe(
      "ban a, ban b, ban a, ban b, pick a, pick a, pick a, pick b, pick b, pick b",
    );
    expect(after(moves).next).toMatchObject({ name: "fight", kind: "live" });
  });

  test("the pool is the twelve skills but Attack, and one of it is left unpicked", () => {
    expect(after([]).legal("a").toSorted()).toEqual(
      Object.keys(FULL.skills)
        .filter((id) => id !== "attack")
        .sort(),
    );
    expect(after([...BANS, ...PICKS]).shown.pool).toEqual(["guard-break"]);
  });

  test("a skill that is banned or picked is gone", () => {
    expect(after(["smash"]).objection("b", "smash")).toMatch(/^Choose one of: windmill, /);
    expect(after([...BANS, "smash"]).legal("a")).not.toContain("smash");
  });

  test("each fights with their picks and Attack", () => {
    const fight = after([...BANS, ...PICKS]);
    expect(skillsOf(fight, "a")).toEqual(["attack", "smash", "lunge", "counter"]);
    expect(skillsOf(fight, "b")).toEqual(["attack", "windmill", "ranged", "defense"]);
    expect(fight.objection("b", "smash")).toBe("You did not pick Smash.");
  });

  test("silence takes the first skill that is left, and no time passes in the fight", () => {
    expect(after(["smash"]).next.silence).toBe("windmill");
    expect(after(BANS).wait(100).tick).toBe(0);
  });

  test("a bot bans the skill that it expects, and picks a guard before anything else", () => {
    expect(after(["parry"]).bot("b", { level: "boss", read: "lunge" })).toBe("lunge");
    for (const roll of [0, 0.5, 0.99]) expect(["defense", "counter"]).toContain(after(BANS).bot("a", { roll }));
  });
});

describe("quantum", () => {
  const chosen = (roll, placement) =>
    variant("quantum", { roll, ...placement }).choose({ a: "attack/smash/ranged", b: "smash/windmill/lunge" });

  test("a sealed step chooses three strikes", () => {
    const fight = variant("quantum");
    expect(fight.next).toEqual({ name: "choose", kind: "sealed", seats: ["a", "b"], silence: "attack/smash/windmill" });
    expect(new Set(fight.legal("a")).size).toBe(10);
    for (const move of ["attack/smash", "attack/attack/smash", "attack/smash/defense"]) {
      expect(fight.objection("a", move)).toMatch(/^Choose one of: /);
    }
    expect(chosen().shown.strikes).toEqual({ a: ["attack", "smash", "ranged"], b: ["smash", "windmill", "lunge"] });
  });

  test("no strike can be started by name, and the guards are as usual", () => {
    expect(skillsOf(chosen(), "a")).toEqual(["defense", "counter"]);
    expect(chosen().objection("a", "smash")).toMatch(/Send quantum/);
  });

  test.each([
    [0, "attack", 500],
    [1, "smash", 750],
    [2, "ranged", 500],
  ])("at the release, a draw of %i gives %s at full power", (value, skill, damage) => {
    const fight = chosen(() => value)
      .charge("a", "quantum")
      .send("a", "release");
    expect(fight.a.action).toMatchObject({ skill, phase: "striking" });
    expect(fight.wait(3).last).toMatchObject({ skill, outcome: "hit", damage });
  });

  test("a charge shows no tell: it takes 1.5 s and 4 stamina, and looks the same to its owner, whatever is drawn", () => {
    const [first, ...others] = [0, 1, 2].map((value) => {
      const fight = chosen(() => value)
        .send("a", "quantum", "release")
        .wait(29);
      return [fight.seenBy("a"), fight.seenBy("b"), fight.legal("a"), fight.objection("a", "defense")];
    });
    expect(others).toEqual([first, first]);
    const { a } = chosen(() => 1).send("a", "quantum");
    expect([a.action, a.stamina]).toEqual([
      { skill: "attack", hidden: true, phase: "charging", from: 0, until: 30 },
      3600,
    ]);
  });

  test("the strike that is drawn has its own range", () => {
    const outcomeOf = (value) => chosen(() => value, { gap: 500 }).strike("a", "quantum").last.outcome;
    expect([0, 1, 2].map(outcomeOf)).toEqual(["missed", "missed", "hit"]);
  });

  test.each(LEVELS)("%s charges, and releases once all of its strikes would reach", (level) => {
    expect(chosen().bot("a", { level })).toBe("quantum");
    const charged = (gap) =>
      chosen(() => 0, { gap })
        .charge("a", "quantum")
        .bot("a", { level });
    expect([charged(240), charged(200)]).toEqual(["walk/toward", "release"]);
  });
});

describe("permadeath", () => {
  /** Both use up their strikes, too far apart to hit. */
  function spent(placement, strikes = STRIKES) {
    const fight = variant("permadeath", { gap: 1500, ...placement });
    return strikes.reduce((each, skill) => each.wait(10).clash(skill, skill), fight);
  }

  test.each(SEVEN)("%s can be started once", (skill) => {
    const fight = variant("permadeath").send("a", skill);
    expect(fight.objection("a", skill)).toMatch(/^You have used up /);
    expect(fight.a.skills).toEqual(SEVEN.filter((id) => id !== skill));
    expect(skillsOf(fight, "b")).toEqual(SEVEN);
  });

  test("when neither has a strike left, the healthier wins, whatever guards remain", () => {
    expect(spent({ a: { loadout: NIMBLE, health: 14_999 } }).next).toEqual({ winner: "b", reason: "health" });
  });

  test("with equal health the higher dexterity wins, and with equal dexterity it is a draw", () => {
    expect(spent({ b: { loadout: NIMBLE } }).next).toEqual({ winner: "b", reason: "dexterity" });
    expect(spent().next).toEqual({ winner: null, reason: "dexterity" });
  });

  test("the fight goes on while one has a strike left, and until the last blow has landed", () => {
    const fight = spent({}, STRIKES.slice(0, 4)).wait(10).strike("a", "lunge");
    expect(
      fight
        .place({ a: [-300, 0], b: [0, 0] })
        .charge("b", "lunge")
        .send("b", "release")
        .wait(2).next.name,
    ).toBe("fight");
    expect(fight.wait(1).next).toEqual({ winner: "b", reason: "health" });
  });

  test.each(LEVELS)("%s goes on to another strike once Attack is gone", (level) => {
    expect(STRIKES.slice(1)).toContain(variant("permadeath").strike("b", "attack").wait(20).bot("b", { level }));
  });
});
