import { beforeAll, expect, test } from "vitest";
import { billFor, sum } from "../../bench/cost/prices.js";
import { countScenarios } from "../../bench/cost/scenarios.js";

let scenarios = null;

beforeAll(async () => {
  scenarios = await countScenarios([
    "ladder",
    "bot",
    "spectators on sockets",
    "webhook for every event",
    "feeds on sockets",
    "feeds on long polls",
  ]);
}, 120_000);

const usdFor = (name) => billFor(scenarios[name].total).usd;

test("a decision costs one request, one row and no D1 query", () => {
  const { decisions } = scenarios.ladder;
  expect(decisions).toHaveLength(14);
  // The last ends the match, which is then recorded: after the reply, and not for it.
  for (const { workerRequests, rowsWritten, queries } of decisions.slice(0, -1)) {
    expect([sum(workerRequests), rowsWritten.MatchActor, sum(queries)]).toEqual([1, 1, 0]);
  }
});

test.each([
  ["ladder", 55],
  ["feeds on sockets", 55],
  ["feeds on long polls", 55],
  ["bot", 40],
  ["spectators on sockets", 115],
])("a million matches (%s) cost at most $%i with logs, and none is awake while a player thinks", (name, usd) => {
  const { total } = scenarios[name];
  // A bot waits a millisecond between slices of its own thinking. A player thinks for 5 s.
  expect(total.timerMs.MatchActor ?? 0).toBeLessThanOrEqual(name === "bot" ? 100 : 0);
  expect(total.rowsWritten["MatchActor deletion"], "followed until it was deleted").toBeGreaterThan(0);
  expect(usdFor(name)).toBeLessThanOrEqual(usd);
});

test("an endpoint for every event adds at most $45 to a million ladder matches", () => {
  expect(sum(scenarios["webhook for every event"].total.deliveries)).toBe(17);
  expect(usdFor("webhook for every event") - usdFor("ladder")).toBeLessThanOrEqual(45);
});
