import { expect, test } from "vitest";
import { tactics } from "../../../../src/rules/games/tactics/index.ts";
import { Table } from "../../support/table.ts";
import { alone, changed, deploy, hexes, PLAIN, played, seen, stage } from "./fixtures.ts";

const table = (b = PLAIN) => new Table({ game: tactics }).start(PLAIN, b);
const turnsIn = (battle) => seen(battle).actions.map(({ number, turn, seat }) => `${number}: ${turn}${seat}`);

test("both squads deploy in one sealed step, seat b's in the mirror, and then seat a acts in the open", () => {
  const match = table();
  expect(match.view("a").step).toMatchObject({ name: "deploy", sealed: true, seats: ["a", "b"] });
  const { formations } = match.view().state.board;
  expect(formations.b.line).toEqual(hexes("8,-8 4,-8 0,-8"));
  const { step, state } = match.both("wedge", "line").view("a");
  expect(state.units.map(({ at }) => at)).toEqual([...formations.a.wedge, ...formations.b.line]);
  expect(state).toMatchObject({ turn: 1, turns: 20, active: "a" });
  expect(step).toMatchObject({ name: "action", sealed: false, seats: ["a"], todo: "move" });
  expect(match.move("b", "end")).toBe("not_your_turn");
});

test("until deployment closes, nobody else can tell a seat's squad or formation from the game's view", () => {
  const seenWith = (squad, formation) => {
    const match = table(squad);
    match.commit("b", formation, { escrow: true });
    return ["a", null].map((viewer) => match.view(viewer).state);
  };
  expect(seenWith(tactics.exampleLoadout, "wedge")).toEqual(seenWith(PLAIN, "line"));
});

test("seat b is dug in until its first turn, which spares it some damage", () => {
  const open = changed({ map: { obstacles: [] } });
  const near = played(deploy(open, undefined, { a: "wedge", b: "wedge" }), "move/a2/2,0");
  expect(seen(near).units.map(({ states }) => states.join())).toEqual(["", "", "", "dug-in", "dug-in", "dug-in"]);
  const shot = (battle) => seen(played(battle, "shoot/a2/b2")).actions.at(-1).effects[0].health;
  expect([shot(near), shot(played(near, "end", "end"))]).toEqual([-8, -14]);
});

test("a formation that is not on the list is refused", () => {
  expect(table().commit("a", "end", { escrow: true })).toBe("illegal_move");
});

test("running out of time in a turn loses, and leaves nobody to act", () => {
  const match = table().both("line").wait(3_600_000);
  expect(match.outcome).toEqual({ winner: "b", reason: "timeout" });
  expect(match.view().state.active).toBeNull();
});

test("a turn ends when it is ended, or when no unit has AP left", () => {
  const tired = alone({ health: 10, morale: 0 });
  expect(seen(played(tired, "end")).active).toBe("b");
  expect(seen(played(tired, "shoot/a1/b1")).active).toBe("a");
  expect(seen(played(tired, "shoot/a1/b1", "shoot/a1/b1", "end"))).toMatchObject({ turn: 2, active: "a" });
});

test("the last squad standing wins at once", () => {
  const battle = played(stage({ a1: "0,0", b1: { at: "0,-5", health: 14 } }), "shoot/a1/b1");
  expect(tactics.next(battle)).toEqual({ winner: "a", reason: "elimination" });
});

test.each([
  [61, "a"],
  [60, null],
  [59, "b"],
])("after 20 turns each, %i health against 30 + 30 gives the winner %s", (health, winner) => {
  const placed = { a1: { at: "0,0", health }, b1: { at: "0,-5", health: 30 }, b2: { at: "1,-5", health: 30 } };
  const last = played(stage(placed, { turn: 20 }), "end");
  expect(tactics.next(last)).toMatchObject({ seats: ["b"] });
  expect(tactics.next(played(last, "end"))).toEqual({ winner, reason: "health" });
  expect(seen(played(last, "end"))).toMatchObject({ turn: 20, active: null, health: { a: health, b: 60 } });
});

test("the view numbers the actions of this turn and of each side's turn before it", () => {
  const battle = played(deploy(), "move/a1/-8,9", "end", "end", "move/a1/-8,8");
  expect(turnsIn(battle)).toEqual(["1: 1a", "2: 1a", "3: 1b", "4: 2a"]);
  expect(turnsIn(played(battle, "end"))).toEqual(["3: 1b", "4: 2a", "5: 2a"]);
  expect(turnsIn(played(battle, "end", "end"))).toEqual(["4: 2a", "5: 2a", "6: 2b"]);
});

test("turn.ended reports each turn once with its actions, including the winning turn", () => {
  let battle = stage({ a1: "0,0", b1: { at: "0,-5", health: 20 } });
  const told = ["shoot/a1/b1", "end", "end", "shoot/a1/b1"].map((move) => {
    const before = seen(battle);
    battle = played(battle, move);
    const { between, schema } = tactics.events["turn.ended"];
    const events = between(before, seen(battle)).map((data) => schema.parse(data));
    return events.map(({ turn, seat, actions }) => `${turn}${seat} ${actions.map(({ action }) => action)}`);
  });
  expect(told).toEqual([[], ["1a shoot,end"], ["1b end"], ["2a shoot"]]);
});
