// The variants that have a sealed step before each round.
import { describe, expect, test } from "vitest";
import { arena } from "../../../../../src/rules/games/arena/index.ts";
import { Table } from "../../../support/table.ts";
import { changed } from "../fixtures.ts";
import { rulesOf, variant } from "./fixtures.ts";

describe.each([
  ["prediction", "predict", "none"],
  ["wager", "bet", "bet/10"],
])("a round of %s", (name, step, move) => {
  const begun = () => variant(name).choose({ a: move, b: move });

  test("lasts 10 s, after a sealed step, and the fight stands still in between", () => {
    expect(variant(name).next).toMatchObject({ name: step, kind: "sealed", seats: ["a", "b"], silence: move });
    const fight = begun();
    expect(fight.wait(199).next.name).toBe("fight");
    expect([fight.wait(50).next.name, fight.tick, fight.shown.round, fight.shown.rounds]).toEqual([step, 200, 2, 12]);
  });

  test("ends with the fighters back on their marks and at rest, keeping their health and stamina", () => {
    const fight = begun().waitUntil(140).strike("a", "smash").wait(10).send("a", "windmill", "walk/n").waitUntil(200);
    const atRest = { action: null, walk: null, states: {}, velocity: { x: 0, y: 0 } };
    expect([fight.a, fight.b]).toMatchObject([
      { ...atRest, position: { x: -300, y: 0 }, stamina: 3470 },
      { ...atRest, position: { x: 300, y: 0 }, health: 14_250 },
    ]);
    expect(fight.b.states).toEqual({});
  });

  test("is a live step whose ticks count from its own start, which the view gives", () => {
    const fight = begun().wait(200).choose({ a: move, b: move }).send("a", "smash");
    expect([fight.view.tickOffset, fight.a.action.until, arena.live.nextEventTick(fight.state)]).toEqual([
      200, 240, 40,
    ]);
    expect(arena.live.advance(fight.state, 7).tick).toBe(207);
  });
});

describe("prediction", () => {
  const guessing = (a, b = "none") => variant("prediction").choose({ a, b });

  test("the step names a skill within 5 s, and silence names none", () => {
    const table = new Table({ game: arena, ruleset: rulesOf("prediction") }).startAll().both("ready");
    table.commit("a", "smash", { escrow: true });
    expect([table.wait(4999).view().step.name, table.wait(1).view().step.name]).toEqual(["predict", "fight"]);
    expect(["a", "b"].map((seat) => table.view(seat).state.variants.prediction.guesses[seat].skill)).toEqual([
      "smash",
      null,
    ]);
  });

  test("a right guess gives +50% damage and half the charge time", () => {
    const fight = guessing("windmill").send("b", "windmill");
    expect(fight.notice).toMatchObject({ kind: "guessed", seat: "a", skill: "windmill" });
    expect([fight.send("a", "smash").phase("a"), fight.phase("b")]).toEqual([
      ["charging", 20],
      ["charging", 40],
    ]);
    expect(fight.wait(20).send("a", "release").wait(3).lost.b).toBe(1125);
  });

  test("the bonus lasts for the rest of the round, and no longer", () => {
    const fight = guessing("attack").strike("b", "attack").waitUntil(190);
    expect(fight.strike("a", "attack").last.damage).toBe(750);
    fight
      .waitUntil(200)
      .choose({ a: "none", b: "none" })
      .place({ a: [100, 0] });
    expect(fight.strike("a", "attack").last.damage).toBe(500);
    expect(fight.wait(5).send("a", "smash").phase("a")).toEqual(["charging", 40]);
  });

  test("only the opponent's next skill counts, and a wrong guess costs nothing", () => {
    const fight = guessing("smash").strike("b", "attack").wait(5).send("b", "smash");
    expect(fight.shown.guesses.a).toEqual({ skill: "smash", actual: "attack", right: false });
    expect(fight.strike("a", "attack").last.damage).toBe(500);
  });

  test("the opponent cannot see a guess, in the state or in the reveals, until they have started a skill", () => {
    const table = new Table({ game: arena, ruleset: rulesOf("prediction") })
      .startAll()
      .both("ready")
      .both("lunge", "none");
    const shows = (viewer) => {
      const { state, reveals } = table.view(viewer);
      return JSON.stringify([state, reveals]).includes("lunge");
    };
    expect(["a", "b", null].map(shows)).toEqual([true, false, false]);
    table.input("b", 1, "attack");
    expect(shows("b")).toBe(true);
  });

  test("a bot guesses a habit that it has read, and otherwise favours the last opening", () => {
    expect(variant("prediction").bot("b", { level: "boss", read: "lunge" })).toBe("lunge");
    const fight = guessing("none").send("a", "counter").waitUntil(200);
    const guesses = Array.from({ length: 15 }, (_, n) => fight.bot("b", { roll: (n + 0.5) / 15 }));
    expect(guesses.filter((skill) => skill === "counter")).toHaveLength(6);
  });
});

describe("wager", () => {
  /** A whole round, in which each seat in `strikers` lands one Attack. */
  function round(fight, a, b, ...strikers) {
    fight.choose({ a: `bet/${a}`, b: `bet/${b}` }).place({ a: [-200, 0], b: [0, 0] });
    for (const seat of strikers) fight.strike(seat, "attack").wait(10);
    return fight.waitUntil(fight.shown.until);
  }
  const twoRounds = (placement) => variant(changed(rulesOf("wager"), { fightTicks: 400 }), placement);

  test("a bet comes from a purse of 100, in tens", () => {
    const fight = variant("wager");
    expect(fight.legal("a")).toEqual([10, 20, 30, 40, 50, 60, 70, 80, 90, 100].map((chips) => `bet/${chips}`));
    for (const move of ["bet/0", "bet/15", "bet/110", "bet/-10", "attack"]) {
      expect(fight.objection("a", move)).toMatch(/^Choose one of: bet\/10, /);
    }
  });

  test("whoever dealt more damage in the round takes both bets", () => {
    const fight = round(variant("wager"), 20, 70, "a", "b", "a");
    expect(fight.shown).toMatchObject({ purses: { a: 170, b: 30 }, dealt: { a: 1000, b: 500 }, lastWinner: "a" });
    expect(fight.legal("b")).toEqual(["bet/10", "bet/20", "bet/30"]);
    expect(round(fight, 40, 10, "b").shown.purses).toEqual({ a: 130, b: 70 });
  });

  test("a tie returns them, even if they were everything", () => {
    const fight = round(variant("wager"), 100, 30, "a", "b");
    expect([fight.shown.purses, fight.shown.lastWinner, fight.next.name]).toEqual([{ a: 100, b: 100 }, null, "bet"]);
  });

  test("an empty purse loses", () => {
    expect(round(variant("wager"), 100, 10, "b").next).toEqual({ winner: "b", reason: "empty-purse" });
  });

  test("a knockout loses, whatever the purses", () => {
    const fight = round(variant("wager", { a: { health: 500 } }), 10, 90, "a");
    expect(round(fight, 10, 10, "b").next).toEqual({ winner: "b", reason: "knockout" });
  });

  test("otherwise the larger purse wins, after the last round's bets, and then the healthier", () => {
    expect(round(round(twoRounds(), 10, 10, "a", "a"), 20, 10, "b").next).toEqual({ winner: "b", reason: "purse" });
    expect(round(round(twoRounds(), 10, 10, "a", "a"), 10, 10, "b").next).toEqual({ winner: "a", reason: "health" });
  });

  test("a skilled bot risks the least, and the novice sometimes more", () => {
    const bet = (level) => variant("wager").bot("b", { level, roll: 0.99 });
    expect([bet("nash"), bet("novice")]).toEqual(["bet/10", "bet/30"]);
  });
});
