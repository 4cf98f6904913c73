import { expect, test } from "vitest";
import { verifyTranscript } from "../../../src/rules/verify-transcript.ts";
import { START, Table } from "../support/table.ts";
import { tug } from "../support/tug.ts";

const shouting = () => new Table({ game: tug }).start({}, {});

function pulling() {
  const table = shouting().wait(1234);
  table.move("a", "heave");
  return table;
}

test("an open step with too many moves to list still judges each one", () => {
  const table = shouting();

  expect(table.view("a").step).toMatchObject({ sealed: false, todo: "move", legal: null });
  expect(table.view("b").step).toMatchObject({ todo: null, legal: [] });
  expect(table.move("a", "two words")).toBe("illegal_move");
  expect(table.move("a", "heave")).toBe("accept");
});

test("an open step with no move for silence is lost on time", () => {
  expect(shouting().wait(30_000).outcome).toEqual({ winner: "b", reason: "timeout" });
});

test("an input is judged and played at the tick when it arrives, counted from the step's opening", () => {
  const table = pulling();

  expect(table.view("b").step.todo).toBe("input");
  expect(table.wait(199).input("a", 1, "pull")).toBe("illegal_move");
  expect(table.wait(1).input("a", 1, "pull")).toBe("accept");
  table.wait(1099).input("b", 1, "pull");
  expect(table.view().state.pulls).toEqual([
    { seat: "a", tick: 2 },
    { seat: "b", tick: 12 },
  ]);
});

test("each seat numbers its inputs upward, and a repeated one counts once", () => {
  const table = pulling().wait(500);
  const verdicts = [5, 5, 4, 7].map((seq) => table.input("a", seq, "pull"));

  expect(verdicts).toEqual(["accept", "repeat", "invalid_request", "accept"]);
  expect(table.input("a", 7, "push")).toBe("invalid_request");
  expect(table.input("b", 1, "pull")).toBe("accept");
  expect(table.view().state.pulls).toHaveLength(3);
});

test("a live step takes no commitment and no plain move", () => {
  const table = pulling().wait(500);

  expect([table.commit("a", "pull"), table.move("a", "pull")]).toEqual(["invalid_request", "invalid_request"]);
});

test("a live step ends by itself when nobody sends anything", () => {
  const table = pulling();

  expect(table.wait(4999).outcome).toBeNull();
  expect(table.wait(1).outcome).toEqual({ winner: null, reason: "last-pull" });
});

test("game time pauses at the next event whenever the server is down", () => {
  const table = pulling();
  const ticks = [1, 2, 3, 4].map(() => table.away(60_000).view().state.tick);
  table.wait(300).input("b", 1, "pull");

  expect(ticks).toEqual([10, 20, 30, 40]);
  expect(table.view().state.pulls).toEqual([{ seat: "b", tick: 43 }]);
});

test.each([
  ["played out", (table) => table.wait(5000), { winner: "b", reason: "last-pull" }],
  ["resigned", (table) => table.resign("b"), { winner: "a", reason: "resignation" }],
])("the transcript of a live match that was %s verifies, for a reader who knows the game", (_, end, result) => {
  const table = pulling();
  table.wait(450).input("a", 1, "pull");
  table.away(60_000).away(1400).input("b", 1, "pull");
  const transcript = end(table).transcript();
  const verification = verifyTranscript(transcript, () => tug);

  expect(verification).toMatchObject({ ok: true, builtInRuleset: true, transcript: { result } });
  expect([...verification.history()].at(-1).state).toEqual(table.match.state);
  expect(verifyTranscript(transcript).fault).toBe('This version does not know the game "tug".');
});

test("an outage is noticed within a second, however far off the next event is", () => {
  const table = new Table({ game: { ...tug, live: { ...tug.live, nextEventTick: () => 50 } } }).start({}, {});
  table.move("a", "heave");
  table.wait(300).input("a", 1, "pull");

  expect(table.away(60_000).view().state.tick).toBe(13);
});

test.each([
  [500, 15],
  [501, 10],
])("an event that is noticed %i ms late leaves game time at tick %i", (late, tick) => {
  expect(
    pulling()
      .away(1000 + late)
      .view().state.tick,
  ).toBe(tick);
});

test("the view ties game time to the server's clock, and tells a seat its last number", () => {
  const table = pulling().wait(450);
  table.input("a", 8, "pull");
  const zeroAt = new Date(START + 1234).toISOString();

  expect(table.view("a").step.live).toEqual({ tickMs: 100, tick: 4, zeroAt, seq: 8 });
  expect([table.view("b").step.live.seq, table.view().step.live.seq]).toEqual([null, null]);
  expect(table.away(60_000).view().step.live).toMatchObject({
    tick: 10,
    zeroAt: new Date(table.now - 1000).toISOString(),
  });
});

test("a seat has fifteen inputs in any second, and a repeat or the other seat's costs it none", () => {
  const table = pulling().wait(200);
  const verdicts = Array.from({ length: 16 }, (_, seq) => table.input("a", seq, "pull"));

  expect(verdicts).toEqual([...Array(15).fill("accept"), "rate_limited"]);
  expect([table.input("a", 14, "pull"), table.input("b", 1, "pull")]).toEqual(["repeat", "accept"]);
  expect(table.wait(999).input("a", 15, "pull")).toBe("rate_limited");
  expect(table.wait(1).input("a", 15, "pull")).toBe("accept");
});
