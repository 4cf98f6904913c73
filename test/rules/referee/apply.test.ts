import { expect, test } from "vitest";
import { CHARGE, Table } from "../support/table.ts";

test("a sealed step asks both to commit, then both to reveal, and then the next step opens", () => {
  const table = new Table().start();
  const todos = () => `${table.step}: ${table.view("a").step.todo} ${table.view("b").step.todo}`;
  const seen = [todos()];
  for (const action of ["commit", "reveal"]) {
    for (const seat of ["a", "b"]) {
      table[action](seat, CHARGE);
      seen.push(todos());
    }
  }

  expect(seen).toEqual([
    "1: commit commit",
    "1: null commit",
    "1: reveal reveal",
    "1: null reveal",
    "2: commit commit",
  ]);
});

test("with escrow on both sides a step takes one request each", () => {
  const table = new Table().start();
  table.commit("a", CHARGE, { escrow: true });
  table.commit("b", CHARGE, { escrow: true });

  expect(table.step).toBe(2);
  expect(table.view().reveals).toMatchObject([
    { step: 1, seat: "a", move: CHARGE, salt: table.saltFor("a", 1) },
    { step: 1, seat: "b", move: CHARGE, salt: table.saltFor("b", 1) },
  ]);
});

test("with escrow on one side only the other has to reveal", () => {
  const table = new Table().start();
  table.commit("a", CHARGE, { escrow: true });
  table.commit("b", CHARGE);

  expect([table.view("a").step.todo, table.view("b").step.todo]).toEqual([null, "reveal"]);
});

test("resigning loses a match that has started", () => {
  expect(new Table().start().resign("b").outcome).toEqual({ winner: "a", reason: "resignation" });
});

test("resigning before the start declines a challenge and forfeits a tournament match", () => {
  expect(new Table({ origin: "challenge" }).join("a").resign("b").outcome).toBe("declined");
  expect(new Table({ origin: "tournament" }).resign("b").outcome).toEqual({ winner: "a", reason: "forfeit" });
});
