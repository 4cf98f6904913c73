import { describe, expect, test } from "vitest";
import { judgeJoin, judgeResignation } from "../../../src/rules/referee/judge.ts";
import { CHARGE, POISED, Table } from "../support/table.ts";

const WRONG = { type: "commitment", commitment: "0".repeat(64), opening: { move: "nonsense", salt: "1".repeat(32) } };

describe("of several errors in a move, the first is reported", () => {
  test("the match is over, the step is closed, the step is not open, it is not your turn", () => {
    const table = new Table({ escrow: false }).start().both(POISED, CHARGE);

    expect([1, 3, 2].map((step) => table.send("b", { ...WRONG, step }))).toEqual([
      "step_closed",
      "step_not_open",
      "not_your_turn",
    ]);
    expect(table.resign("a").send("b", { ...WRONG, step: 1 })).toBe("match_over");
  });

  test("you have committed, it is too early to reveal, there is no escrow", () => {
    const table = new Table({ escrow: false }).start();
    table.commit("a", CHARGE);

    expect(table.send("a", { ...WRONG, step: 1 })).toBe("already_committed");
    expect([table.move("a", "nonsense"), table.move("b", "nonsense")]).toEqual([
      "reveal_too_early",
      "reveal_too_early",
    ]);
    expect(table.send("b", { ...WRONG, step: 1 })).toBe("escrow_disabled");
  });

  test("the hash is wrong, the move is illegal", () => {
    const table = new Table().start();

    expect(table.send("a", { ...WRONG, step: 1 })).toBe("commitment_mismatch");
    expect(table.commit("a", "nonsense", { escrow: true })).toBe("illegal_move");
  });
});

test("nobody moves before both have joined", () => {
  expect(new Table().join("a").commit("a", CHARGE)).toBe("step_not_open");
});

test("a reveal with the wrong move, the wrong salt or no salt may be tried again", () => {
  const table = new Table().start();
  table.commit("a", CHARGE);
  table.commit("b", CHARGE);

  expect(table.reveal("a", POISED)).toBe("commitment_mismatch");
  expect(table.reveal("a", CHARGE, { salt: table.saltFor("a", 1).toUpperCase() })).toBe("commitment_mismatch");
  expect(table.move("a", CHARGE)).toBe("invalid_request");
  expect(table.reveal("a", CHARGE)).toBe("accept");
});

test("a copy of the opponent's commitment cannot be opened", () => {
  const table = new Table().start();
  table.commit("a", CHARGE);
  table.send("b", { type: "commitment", step: 1, commitment: table.view().step.commitments.a });

  expect(table.reveal("b", CHARGE, { salt: table.saltFor("a", 1) })).toBe("commitment_mismatch");
});

test("an open step takes a legal move and no commitment", () => {
  const table = new Table().start().both(POISED, CHARGE);

  expect(table.commit("a", "hold")).toBe("invalid_request");
  expect(table.input("a", 1, "hold")).toBe("invalid_request");
  expect(table.move("a", "coup-de-pointe")).toBe("illegal_move");
  expect(table.move("a", "hold")).toBe("accept");
});

test("a repeated commitment, reveal, open move or resignation succeeds even after the match", () => {
  const table = new Table().start().both(POISED, CHARGE);
  table.move("a", "hold");
  table.commit("b", CHARGE, { escrow: true });
  table.resign("a");

  expect([
    table.commit("a", POISED, { step: 1 }),
    table.reveal("a", POISED, { step: 1 }),
    table.move("a", "hold", 2),
    table.commit("b", CHARGE, { escrow: true }),
    judgeResignation(table.match, "a"),
  ]).toEqual(Array(5).fill("repeat"));
  expect(table.move("a", "coup-fort", 2)).toBe("match_over");
  expect(judgeResignation(table.match, "b").code).toBe("match_over");
});

test("the first to come takes a free seat, and a reserved seat is for its player alone", () => {
  const open = new Table({ players: { a: "alice", b: null } }).join("a");

  expect(judgeJoin(open.match, "alice")).toEqual({ seat: "a", repeat: true });
  expect(judgeJoin(open.match, "carol")).toEqual({ seat: "b", repeat: false });
  expect(judgeJoin(open.join("b").match, "carol").code).toBe("match_full");
  expect(judgeJoin(new Table().join("a").match, "carol").code).toBe("forbidden");
  expect(judgeJoin(new Table().join("a").resign("a").match, "bruno").code).toBe("match_over");
});
