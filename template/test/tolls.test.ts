import assert from "node:assert/strict";
import { test } from "node:test";
import { tolls } from "../src/tolls.ts";

test("whoever takes two bridges of three wins", () => {
  let state = tolls.start(tolls.rulesets[0].rules, { a: {}, b: {} });
  state = tolls.play(state, { a: "6", b: "1" });
  state = tolls.play(state, { a: "2", b: "4" });

  assert.deepEqual(tolls.view(state, "a", false), { bridgesLeft: 1, taken: { a: 1, b: 1 }, purse: 2 });
  assert.equal(tolls.objection(state, "a", "3"), "Choose one of: 0, 1, 2.");

  state = tolls.play(state, { a: "2", b: "5" });
  assert.deepEqual(tolls.next(state), { winner: "b", reason: "bridges" });
});
