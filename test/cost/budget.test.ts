import { beforeAll, expect, test } from "vitest";
import { billFor, sum } from "../../bench/cost/prices.js";
import { countScenarios } from "../../bench/cost/scenarios.js";

let scenarios = null;

beforeAll(async () => {
  scenarios = await countScenarios(["ladder", "bot", "spectators on sockets"]);
});

test("a decision costs one request, one row and no D1 query", () => {
  const { decisions } = scenarios.ladder;
  expect(decisions).toHaveLength(14);
  // The last ends the match, which is then recorded: after the reply, and not for it.
  for (const { workerRequests, rowsWritten, queries } of decisions.slice(0, -1)) {
    expect([sum(workerRequests), rowsWritten.MatchActor, sum(queries)]).toEqual([1, 1, 0]);
  }
});

// Beyond one of each for a decision, since a bot's dice decide how many there are.
test.each([
  ["ladder", { requests: 5, objectRequests: 26, rows: 42, usd: 75 }],
  ["bot", { requests: 1, objectRequests: 8, rows: 17, usd: 50 }],
  ["spectators on sockets", { requests: 105, objectRequests: 126, rows: 42, usd: 135 }],
])("%s keeps to its budget, and no object is kept awake while a player thinks", (name, budget) => {
  const { total, decisions } = scenarios[name];
  expect(sum(total.workerRequests) - decisions.length).toBeLessThanOrEqual(budget.requests);
  expect(sum(total.objectRequests) - decisions.length).toBeLessThanOrEqual(budget.objectRequests);
  expect(sum(total.rowsWritten) - decisions.length).toBeLessThanOrEqual(budget.rows);
  expect(sum(total.timerMs)).toBe(0);
  expect(total.rowsWritten["MatchActor deletion"], "followed until it was deleted").toBeGreaterThan(0);
  expect(billFor(total).usd).toBeLessThanOrEqual(budget.usd);
});
