import { expect, test } from "vitest";
import { PRESENT, traceActions } from "../../bench/scale/traces.js";

test("creating and joining take 2 calls in a row, queueing 4 and a move 1, and none goes to D1", async () => {
  const { Sydney } = await traceActions(PRESENT, { Sydney: "oc" });
  expect(Sydney).toMatchObject({
    create: { calls: 2, d1: 0 },
    join: { calls: 2, d1: 0 },
    queue: { calls: 4, d1: 0 },
    move: { calls: 1, d1: 0 },
  });
});
