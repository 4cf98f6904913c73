import { describe, expect, test } from "vitest";
import { CHARGE, POISED, Table } from "../support/table.ts";

const lostOnTime = (winner) => ({ winner, reason: "timeout" });

/** Checks that the match lasts until exactly that moment. */
function endsAfter(table, ms) {
  expect(table.wait(ms - 1).outcome).toBeNull();
  return table.wait(1).outcome;
}

describe("running out of time", () => {
  test("whoever has not committed at the deadline loses", () => {
    const table = new Table().start();
    table.commit("a", CHARGE);

    expect(endsAfter(table, 30_000)).toEqual(lostOnTime("a"));
  });

  test("if both run out the match is aborted", () => {
    expect(endsAfter(new Table().start(), 30_000)).toBe("timeout");
  });

  test("revealing gets a clock of its own", () => {
    const table = new Table().start().wait(29_000);
    table.commit("a", CHARGE);
    table.commit("b", CHARGE);
    table.reveal("b", CHARGE);

    expect(endsAfter(table, 30_000)).toEqual(lostOnTime("b"));
  });

  test("time past the step's comes out of the slow seat's reserve, for the rest of the match", () => {
    const table = new Table({ reserveSeconds: 60 }).start();
    table.commit("a", CHARGE, { escrow: true });
    table.wait(50_000).commit("b", CHARGE, { escrow: true });

    expect(table.view().seats).toMatchObject({ a: { reserveSeconds: 60 }, b: { reserveSeconds: 40 } });
    expect(Date.parse(table.view("a").step.deadline) - table.now).toBe(90_000);
    expect(endsAfter(table, 70_000)).toEqual(lostOnTime("a"));
  });

  test("the seat that ran out first loses, though both have by the time it is noticed", () => {
    const table = new Table({ reserveSeconds: 1 }).start();
    table.commit("a", CHARGE, { escrow: true });
    table.wait(30_500).commit("b", CHARGE, { escrow: true });

    expect(table.away(32_000).outcome).toEqual(lostOnTime("a"));
  });
});

describe("silence in a shift", () => {
  test("means hold, and spends no reserve", () => {
    const table = new Table({ reserveSeconds: 60 }).start().both(POISED, CHARGE).wait(30_000);

    expect(table.view()).toMatchObject({
      step: { number: 3 },
      seats: { a: { reserveSeconds: 60 } },
      state: { passes: [{ a: { attack: "coup-de-pointe" } }] },
    });
    expect(table.move("a", "hold", 2)).toBe("step_closed");
  });

  test("means hold for both seats at once", () => {
    expect(new Table().start().both(POISED).wait(30_000).view().step).toMatchObject({ number: 3, name: "declare" });
  });

  function oneCommitted() {
    const table = new Table().start().both(POISED);
    table.commit("a", "coup-fort");
    return table.wait(30_000);
  }

  test("leaves the seat that committed its time to reveal, and the silent seat no second chance", () => {
    const table = oneCommitted().wait(29_999);

    expect(table.commit("b", "coup-fort")).toBe("step_closed");
    expect(table.reveal("a", "coup-fort")).toBe("accept");
    expect(table.view().state.passes[0]).toMatchObject({ a: { attack: "coup-fort" }, b: { attack: "coup-de-pointe" } });
  });

  test("does not excuse a commitment that is never revealed", () => {
    expect(endsAfter(oneCommitted(), 30_000)).toEqual(lostOnTime("b"));
  });
});

describe("no-shows", () => {
  test("a challenge that nobody joins is aborted after a day", () => {
    expect(endsAfter(new Table({ origin: "challenge" }).join("a"), 86_400_000)).toBe("unjoined");
  });

  test("whoever does not join a tournament match forfeits it, and if neither does it is aborted", () => {
    const forfeit = { winner: "b", reason: "forfeit" };

    expect(endsAfter(new Table({ origin: "tournament" }).join("b"), 300_000)).toEqual(forfeit);
    expect(endsAfter(new Table({ origin: "tournament" }), 300_000)).toBe("unjoined");
  });

  test.each([
    ["challenge", 300_000, "no-show"],
    ["tournament", 300_000, { winner: "a", reason: "forfeit" }],
    ["ladder", 40_000, lostOnTime("a")],
    ["bot", 40_000, lostOnTime("a")],
  ])("in a %s match the first commitment has %i ms, and missing it gives %j", (origin, ms, outcome) => {
    const table = new Table({ origin, reserveSeconds: 10 }).start();
    table.commit("a", CHARGE);

    expect(endsAfter(table, ms)).toEqual(outcome);
  });
});

describe("when the server was down", () => {
  test("a deadline noticed 2 s late stands", () => {
    expect(new Table().start().away(32_000).outcome).toBe("timeout");
  });

  test("a deadline noticed later gives the seats their whole time again", () => {
    expect(endsAfter(new Table().start().away(32_001), 30_000)).toBe("timeout");
  });

  test("time is given again at most three times in a match", () => {
    const table = new Table().start().away(60_000).away(60_000).both(CHARGE).away(60_000);

    expect(table.outcome).toBeNull();
    expect(table.away(60_000).outcome).toBe("timeout");
  });
});
