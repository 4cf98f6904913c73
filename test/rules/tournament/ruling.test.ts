import { expect, test } from "vitest";
import { begin, DOUBLE, SINGLE, types } from "./fixtures.ts";

test("a ruling decides a pairing in play and stops its leg", () => {
  const cup = begin(SINGLE, 4);
  expect(cup.rule("m1-1", "p4").effects[0]).toEqual({ type: "stop", legKey: "leg-1", winner: "b", undone: false });
  expect(cup.pairing("m2-1").a).toBe("p4");
});

test("an overturned result cancels the match that followed from it", () => {
  const cup = begin(SINGLE, 4);
  cup.win("p1");
  cup.win("p2");
  const { effects } = cup.rule("m1-1", "p4");
  expect(effects[0]).toEqual({ type: "stop", legKey: "leg-3", winner: null, undone: true });
  expect(effects.at(-1)).toEqual({ type: "make", legKey: "leg-4", pairingId: "m2-1", a: "p4", b: "p2" });
  expect(cup.ignores({ type: "report", legKey: "leg-3", report: { kind: "played", winner: "a" } })).toBe(true);
});

test("a ruling that agrees with the result disturbs nothing", () => {
  expect(begin(SINGLE, 4).playOut().ignores({ type: "rule", pairingId: "m1-1", winner: "p1" })).toBe(true);
});

test.each([
  ["a played leg", (cup) => cup.win("p1")],
  ["a forfeit", (cup) => cup.miss("m2-1", "a")],
  ["a ruling", (cup) => cup.rule("m2-1", "p1")],
])("a result stands once a pairing that depends on it has %s", (_, decide) => {
  const cup = begin(SINGLE, 4, { bestOf: 3 });
  for (const winner of ["p1", "p1", "p2", "p2"]) cup.win(winner);
  decide(cup);
  expect(cup.rule("m1-1", "p4")).toEqual({ code: "wrong_status", detail: expect.stringContaining("m2-1") });
});

test("an overturned result is carried through a bye in the lower bracket", () => {
  const cup = begin(DOUBLE, 3);
  cup.win("p2");
  cup.rule("u1-2", "p3");
  expect(cup.pairing("l1-1")).toMatchObject({ a: "p2", winner: "p2", decision: "bye" });
  expect(cup.pairing("l2-1").b).toBe("p2");
});

test("a ruling for an absent player brings them back, undoes the walkover and reopens the tournament", () => {
  const cup = begin(SINGLE, 4);
  cup.miss("m1-1", "a", "b");
  cup.win("p2");
  cup.rule("m1-1", "p4");
  expect([cup.state.status, cup.statusOf("p4"), cup.statusOf("p1")]).toEqual(["running", "in", "absent"]);
  expect(cup.pairing("m2-1")).toMatchObject({ a: "p4", b: "p2", status: "playing" });
});

test("a ruling on a double forfeit leaves the lower bracket alone", () => {
  const cup = begin(DOUBLE, 4);
  cup.miss("u1-1", "a", "b");
  cup.win("p2");
  const walkover = cup.pairing("l1-1");
  cup.rule("u1-1", "p1");
  expect(cup.pairing("l1-1")).toBe(walkover);
});

test("a ruling on the final adds its replay, or takes it away and finishes again", () => {
  const cup = begin(DOUBLE, 2).playOut();
  cup.rule("f1-1", "p2");
  expect(cup.pairing("f2-1").status).toBe("playing");
  expect(types(cup.rule("f1-1", "p1"))).toEqual(["stop", "pairing.finished", "tournament.finished"]);
  expect(cup.pairing("f2-1")).toBeUndefined();
  expect(cup.pairing("f1-1").winnerTo).toBeNull();
});

test("in Swiss the next round is paired again, until any of it has been played", () => {
  const cup = begin("swiss", 4);
  cup.win("p1");
  cup.win("p2");
  expect(cup.rule("m1-1", "p3").effects.filter(({ undone }) => undone)).toHaveLength(2);
  expect(cup.round(2)).toEqual(["p2-p3", "p4-p1"]);
  cup.win("p2");
  expect(cup.rule("m1-2", "p4").code).toBe("wrong_status");
});

test("in round robin any result can be changed, even to a draw", () => {
  const cup = begin("round-robin", 4).playOut();
  expect(types(cup.rule("m1-1", null))).toEqual(["pairing.finished", "tournament.finished"]);
  expect(cup.standing("p4")).toMatchObject({ draws: 1, points: 0.5 });
});

test("a draw in place of a double forfeit brings both back", () => {
  const cup = begin("swiss", 4);
  cup.miss("m1-1", "a", "b");
  cup.rule("m1-1", null);
  expect([cup.statusOf("p1"), cup.statusOf("p3")]).toEqual(["in", "in"]);
});

test.each([
  ["an unknown pairing", "m9-9", "p1", "not_found"],
  ["a pairing that has not begun", "m2-1", "p4", "wrong_status"],
  ["a player of another pairing", "m1-2", "p4", "invalid_request"],
  ["a player who withdrew", "m1-1", "p1", "invalid_request"],
  ["a draw in an elimination", "m1-2", null, "invalid_request"],
])("a ruling is refused for %s", (_, pairingId, winner, code) => {
  const cup = begin(SINGLE, 4);
  cup.remove("p1");
  expect(cup.rule(pairingId, winner).code).toBe(code);
});
