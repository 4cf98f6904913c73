import { describe, expect, test } from "vitest";
import { LEVELS } from "../../../../../src/rules/game/bot-levels.ts";
import { arena } from "../../../../../src/rules/games/arena/index.ts";
import { Table } from "../../../support/table.ts";
import { changed, NIMBLE } from "../fixtures.ts";
import { rulesOf, variant } from "./fixtures.ts";

const APART = { a: [-200, 0], b: [0, 0], c: [0, -900], d: [0, 900] };
const teams = (spots, rules = "teams") => variant(rules).place({ ...APART, ...spots });
const boss = (spots) => teams(spots, "boss");

describe("with several fighters", () => {
  test("each faces the nearest enemy by default, as they move", () => {
    const fight = teams({ d: [-200, 400], c: [-200, -50] });
    expect(fight.a.target).toBe("b");
    expect(fight.send("a", "walk/s").wait(10).a.target).toBe("d");
  });

  test("target/SEAT chooses whom a fighter faces and walks toward, until target/nearest", () => {
    const fight = teams({ d: [-200, 400] }).send("a", "target/d");
    expect(fight.a).toMatchObject({ target: "d", targetChosen: true, facing: { x: 0, y: 100 } });
    expect(fight.send("a", "walk/toward").wait(1).a).toMatchObject({ target: "d", position: { x: -200, y: 20 } });
    expect(fight.send("a", "target/nearest").a.target).toBe("b");
  });

  test("a target must be a standing enemy, and one who falls is replaced by the nearest", () => {
    const fight = teams().put("b", { health: 500 }).send("a", "target/b").strike("a", "attack");
    expect([fight.a.target, fight.a.targetChosen]).toEqual(["d", undefined]);
    for (const seat of ["a", "b", "c", "e"]) {
      expect(fight.objection("a", `target/${seat}`)).toMatch(/Send one of: target\/d, target\/nearest\.$/);
    }
  });

  test("a fallen fighter loses their skill, cannot act or be hit, and the fight goes on", () => {
    const fight = teams().put("b", { health: 500 }).send("b", "smash", "walk/away").strike("a", "attack");
    const { position } = fight.b;
    expect([fight.b.action, fight.objection("b", "attack"), fight.next.name]).toEqual([
      null,
      "You have fallen.",
      "fight",
    ]);
    expect(
      fight
        .wait(10)
        .place({ a: [0, 0] })
        .strike("a", "attack").last.outcome,
    ).toBe("missed");
    expect(fight.b.position).toEqual(position);
  });

  test("any enemy stops a walk, and an ally does not", () => {
    const endOfWalk = (spots) =>
      teams({ b: [900, 0], ...spots })
        .send("a", "target/b", "walk/e")
        .wait(20).a.position.x;
    expect([endOfWalk({ d: [0, 0] }), endOfWalk({ c: [0, 0] })]).toEqual([-100, 200]);
  });

  test("a team loses when all of it has fallen, or has less of its health left when time runs out", () => {
    const last = teams().leave("d").put("b", { health: 500 }).strike("a", "attack");
    expect(last.next).toEqual({ winner: "a", reason: "knockout" });
    const timed = teams().put("a", { health: 100 }).put("b", { health: 8000 }).put("d", { health: 8000 });
    expect(timed.wait(2400).next).toEqual({ winner: "b", reason: "health" });
  });

  test("a seat that resigns falls, and its team fights on", () => {
    const table = new Table({ game: arena, ruleset: rulesOf("teams") }).startAll();
    for (const seat of "abcd") table.commit(seat, "ready", { escrow: true });
    const { state, step } = table.wait(500).resign("c").view();
    expect([state.fighters.c, step.name]).toMatchObject([{ health: 0, left: true }, "fight"]);
    expect(table.resign("a").outcome).toMatchObject({ winner: "b" });
  });

  test("a seat that never readies falls, and its team fights on", () => {
    const table = new Table({ game: arena, ruleset: rulesOf("boss") }).startAll();
    for (const seat of "abc") table.commit(seat, "ready", { escrow: true });
    const { state, step } = table.wait(Date.parse(table.view("d").step.deadline) - table.now).view();
    expect([state.fighters.d, step]).toMatchObject([
      { health: 0, left: true },
      { name: "fight", seats: ["a", "b", "c"] },
    ]);
  });

  test("a skilled bot turns to a weak enemy who is a little farther away", () => {
    const fight = teams({ d: [-200, 300] });
    expect(fight.bot("a")).not.toMatch(/^target/);
    expect(fight.put("d", { health: 1000 }).bot("a")).toBe("target/d");
  });
});

describe("teams", () => {
  test("a and c fight b and d, and start side by side", () => {
    const { teams: sides, fighters } = arena.view(
      arena.start(rulesOf("teams"), { a: NIMBLE, b: NIMBLE, c: NIMBLE, d: NIMBLE }),
      null,
      false,
    );
    expect([sides, arena.teams(rulesOf("teams"))]).toEqual(
      [0, 1].map(() => [
        ["a", "c"],
        ["b", "d"],
      ]),
    );
    expect(Object.values(fighters).map(({ position, target }) => [position.x, target])).toEqual([
      [-240, "b"],
      [240, "a"],
      [-240, "d"],
      [240, "c"],
    ]);
  });

  test("a strike hits everyone in its range, allies too", () => {
    const fight = teams({ c: [-450, 0], d: [-200, 251] }).strike("a", "smash");
    expect(fight.lost).toEqual({ a: 0, b: 750, c: 750, d: 0 });
    expect(fight.view.happenings).toMatchObject(["b", "c"].map((target) => ({ seat: "a", target, outcome: "hit" })));
    expect(teams().strike("a", "ranged").lost).toEqual({ a: 0, b: 500, c: 500, d: 500 });
  });

  test("Smash can knock out an ally", () => {
    expect(
      teams({ c: [-300, 0] })
        .put("c", { health: 700 })
        .strike("a", "smash").c.health,
    ).toBe(0);
  });

  test("a custom ruleset can spare allies", () => {
    const rules = changed(rulesOf("teams"), { teamFight: { friendlyFire: false } });
    expect(teams({}, rules).strike("a", "ranged").lost).toEqual({ a: 0, b: 500, c: 0, d: 500 });
  });

  test("each fighter in range meets the strike with their own guard, or their own strike", () => {
    const fight = teams({ c: [-400, 0], d: [-200, 200] }).put("b", { loadout: NIMBLE });
    fight.charge("d", "counter").send("a", "attack").wait(2).send("b", "attack").wait(1);
    expect(fight.view.happenings.map(({ seat, target, outcome }) => `${seat} ${outcome} ${target}`)).toEqual([
      "b clash a",
      "a hit c",
      "a reflected d",
    ]);
    expect(fight.lost).toEqual({ a: 1000, b: 0, c: 500, d: 0 });
  });

  test("a guard stops every blow that lands in one tick, and is then spent", () => {
    const fight = teams({ c: [200, 0] })
      .charge("b", "defense")
      .send("a", "attack")
      .send("c", "attack")
      .wait(3);
    expect([fight.view.happenings.map(({ outcome }) => outcome), fight.b.action.phase]).toEqual([
      ["blocked", "blocked"],
      "recovering",
    ]);
  });

  test("a fighter is thrown away from whoever hit them", () => {
    const fight = teams({ c: [0, -200] })
      .put("b", { meter: 4900 })
      .send("b", "target/a")
      .strike("c", "attack");
    expect(fight.b.velocity).toEqual({ x: 0, y: 20 });
  });

  test.each(LEVELS)("%s steps aside instead of hitting its ally", (level) => {
    expect(teams().bot("a", { level })).toBe("attack");
    expect(teams({ c: [-100, -150] }).bot("a", { level })).toBe("walk/se");
    expect(
      teams({ c: [-100, -150] })
        .charge("a", "smash")
        .bot("a", { level }),
    ).toBe("walk/se");
  });
});

describe("boss", () => {
  /** Hero c has fallen at d's feet, far from the boss. */
  const fallen = () =>
    boss({ c: [0, 750] })
      .put("c", { health: 0 })
      .wait(1);

  test("a fights b, c and d, with three times their health and twice their damage", () => {
    expect(arena.teams(rulesOf("boss"))).toEqual([["a"], ["b", "c", "d"]]);
    const fight = boss();
    expect([fight.a.health, fight.a.fullHealth, fight.b.health]).toEqual([45_000, 45_000, 15_000]);
    expect(fight.clash("attack", "attack").lost).toEqual({ a: 500, b: 1000, c: 0, d: 0 });
  });

  test.each(["devastate", "adapt"])("the boss alone has %s", (skill) => {
    expect(boss().objection("a", skill)).toBeNull();
    for (const seat of "bcd") expect(boss().objection(seat, skill)).toMatch(/^Only the boss has /);
  });

  test("a strike hits only its target, but Windmill every enemy in range, and heroes never hit each other", () => {
    const crowd = () => boss({ c: [-100, 150], d: [-100, -160] });
    expect(crowd().send("a", "target/b").strike("a", "smash").lost).toEqual({ a: 0, b: 1500, c: 0, d: 0 });
    expect(crowd().strike("a", "windmill").lost).toEqual({ a: 0, b: 1000, c: 1000, d: 1000 });
    expect(crowd().strike("b", "windmill").lost).toEqual({ a: 500, b: 0, c: 0, d: 0 });
  });

  test("a hero revives a fallen one, with half their health, by standing beside them for 3 s", () => {
    const fight = fallen();
    expect(fight.shown.revivals).toEqual([{ seat: "c", by: "d", from: fight.tick, until: fight.tick + 60 }]);
    expect([fight.wait(59).c.health, fight.wait(1).c.health]).toEqual([0, 7500]);
    expect([fight.notice, fight.objection("c", "smash")]).toMatchObject([
      { kind: "revived", seat: "c", other: "d" },
      null,
    ]);
  });

  test("harm starts the 3 s again, even in the last tick", () => {
    const fight = fallen().send("a", "target/d").wait(37).strike("a", "ranged");
    expect([fight.c.health, fight.wait(59).c.health, fight.wait(1).c.health]).toEqual([0, 0, 7500]);
  });

  test("a hero who is walking or too far away revives nobody, and neither does the boss", () => {
    expect(fallen().wait(30).send("d", "walk/n").shown.revivals).toEqual([]);
    expect(
      fallen()
        .place({ d: [0, 901], a: [0, 700] })
        .wait(100).c.health,
    ).toBe(0);
  });

  test("a hero who has left cannot be revived", () => {
    expect(fallen().wait(30).leave("c").wait(100).c.health).toBe(0);
  });

  test("the boss wins when all three are down at once, and the heroes when the boss is", () => {
    const finish = (seat, by) => boss().leave("c").leave("d").put(seat, { health: 500 }).strike(by, "attack").next;
    expect([finish("b", "a"), finish("a", "b")]).toEqual(["a", "b"].map((winner) => ({ winner, reason: "knockout" })));
  });

  test.each(LEVELS)("%s walks to a fallen hero and waits there, if it is the nearest", (level) => {
    const fight = fallen().place({ d: [400, 750] });
    expect([fight.bot("d", { level }), fight.bot("b", { level })]).toEqual(["walk/w", "attack"]);
    expect(fight.send("d", "walk/w").wait(14).bot("d", { level })).toBe("stop");
  });

  test("a skilled boss answers a crowd with Windmill", () => {
    expect(boss({ c: [-100, 150] }).bot("a")).toBe("windmill");
  });
});
