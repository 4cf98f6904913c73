import { describe, expect, test } from "vitest";
import { FORMATS, MAX_ENTRANTS } from "../../../src/rules/tournament/tournament.ts";
import { begin, DOUBLE, entry, open, SINGLE, types } from "./fixtures.ts";

describe("entry", () => {
  test.each(FORMATS)("%s refuses an entrant past its limit, but lets a full field enter again", (format) => {
    const cup = open(format, MAX_ENTRANTS[format]);
    expect(cup.send({ type: "enter", entrants: [entry("late")] }).code).toBe("tournament_full");
    expect(cup.ignores({ type: "enter", entrants: [entry("p1")] })).toBe(true);
  });

  test("two entrants cannot hold one seed, though they can swap", () => {
    const cup = open(SINGLE, 0);
    cup.send({ type: "enter", entrants: [entry("x", 1), entry("y", 2)] });
    expect(cup.send({ type: "enter", entrants: [entry("z", 1)] }).code).toBe("invalid_request");
    cup.send({ type: "enter", entrants: [entry("x", 2), entry("y", 1)] });
    expect(cup.ranks()).toEqual(["1 y", "1 x"]);
  });

  test("removal before the start deletes the entrant, and one entrant cannot start", () => {
    const cup = open(SINGLE, 2);
    cup.remove("p1");
    expect(cup.ranks()).toEqual(["1 p2"]);
    expect(cup.ignores({ type: "remove", playerId: "p1", status: "withdrawn" })).toBe(true);
    expect(cup.send({ type: "start" }).code).toBe("wrong_status");
  });

  test("entry closes at the start", () => {
    expect(begin(SINGLE, 2).send({ type: "enter", entrants: [entry("late")] }).code).toBe("wrong_status");
  });

  test.each([
    ["manual", [3, 2, 4, 1]],
    ["rating", [4, 2, 3, 1]],
  ])("given seeds come first, and %s seeding orders the rest", (seeding, seeds) => {
    const cup = open(SINGLE, 0, { seeding });
    cup.send({ type: "enter", entrants: [entry("w", null, 1), entry("x", 40), entry("y", null, 2000), entry("z", 7)] });
    cup.send({ type: "start" });
    expect(cup.state.entrants.map(({ seed }) => seed)).toEqual(seeds);
  });
});

describe("status", () => {
  test("a repeated command changes nothing", () => {
    const cup = open(SINGLE, 8);
    for (const command of [
      { type: "start" },
      { type: "pause" },
      { type: "resume" },
      { type: "report", legKey: "leg-1", report: { kind: "void" } },
      { type: "rule", pairingId: "m1-1", winner: "p8" },
      { type: "remove", playerId: "p2", status: "withdrawn" },
      { type: "cancel" },
    ]) {
      expect(cup.send(command).code).toBeUndefined();
      expect(cup.ignores(command)).toBe(true);
      expect(cup.ignores({ type: "start" })).toBe(true);
    }
  });

  test("a tournament cancelled before its start cannot start, and a finished one cannot be cancelled", () => {
    const cup = open(SINGLE, 2);
    cup.send({ type: "cancel" });
    expect(cup.send({ type: "start" }).code).toBe("wrong_status");
    expect(begin(SINGLE, 2).playOut().send({ type: "cancel" }).code).toBe("wrong_status");
  });

  test("a pause records results, and holds new matches until the resume", () => {
    const cup = begin(SINGLE, 4);
    cup.send({ type: "pause" });
    expect([...types(cup.win("p1")), ...types(cup.win("p2"))]).toEqual(["pairing.finished", "pairing.finished"]);
    expect(types(cup.send({ type: "resume" }))).toEqual(["pairing.ready", "make"]);
  });

  test("a series that was paused goes on without being announced again", () => {
    const cup = begin(SINGLE, 2, { bestOf: 3 });
    cup.send({ type: "pause" });
    expect(types(cup.win("p1"))).toEqual([]);
    expect(types(cup.send({ type: "resume" }))).toEqual(["make"]);
  });

  test("cancelling stops every leg in play, and their reports are ignored", () => {
    const cup = begin(SINGLE, 4);
    expect(cup.send({ type: "cancel" }).effects).toEqual([
      ...["leg-1", "leg-2"].map((legKey) => ({ type: "stop", legKey, winner: null, undone: false })),
      { type: "tournament.cancelled" },
    ]);
    expect(cup.ignores({ type: "report", legKey: "leg-1", report: { kind: "played", winner: "a" } })).toBe(true);
  });
});

describe("a pairing", () => {
  test.each([
    [SINGLE, { bestOf: 3 }, "bb", "p2", "played"],
    [SINGLE, { bestOf: 3 }, "aba", "p1", "played"],
    [SINGLE, { bestOf: 5 }, "b-b-", "p2", "played"],
    [SINGLE, {}, "--b", "p2", "played"],
    [SINGLE, {}, "----", "p1", "higher-seed"],
    [SINGLE, { onDraw: "higher-seed" }, "-", "p1", "higher-seed"],
    ["swiss", { bestOf: 3 }, "ab-", null, "played"],
    ["round-robin", {}, "-", null, "played"],
  ])("in %s with %j ends after the legs %s", (format, structure, legs, winner, decision) => {
    const cup = begin(format, 2, structure);
    for (const leg of legs) {
      expect(cup.state.status).toBe("running");
      cup.report("m1-1", { kind: "played", winner: leg === "-" ? null : leg });
    }
    expect(cup.pairing("m1-1")).toMatchObject({ status: "finished", winner, decision });
    expect(cup.state.legsMade).toBe(legs.length);
  });

  test("replays a void leg under a new key", () => {
    const { effects } = begin(SINGLE, 2).report("m1-1", { kind: "void" });
    expect(effects).toEqual([{ type: "make", legKey: "leg-2", pairingId: "m1-1", a: "p1", b: "p2" }]);
  });

  test("is lost whole by missing one leg, and the loser drops to the lower bracket", () => {
    const cup = begin(DOUBLE, 4, { bestOf: 3 });
    cup.win("p1");
    cup.miss("u1-1", "a");
    expect(cup.pairing("u1-1")).toMatchObject({ winner: "p4", decision: "forfeit" });
    expect(cup.pairing("l1-1").a).toBe("p1");
  });

  test.each(FORMATS)("in %s is lost by both if neither comes, and both are out", (format) => {
    const cup = begin(format, 4);
    const [{ id, a, b }] = cup.playing();
    cup.miss(id, "a", "b");
    // A round robin leaves out the results of those who leave this early.
    const losses = ["round-robin", "groups"].includes(format) ? 0 : 1;
    for (const player of [a, b]) {
      expect(cup.statusOf(player)).toBe("absent");
      expect(cup.standing(player)).toMatchObject({ wins: 0, draws: 0, losses });
    }
    expect(cup.playOut().state.status).toBe("finished");
  });
});

describe("removal", () => {
  test("a player removed mid-match loses it and is never paired again", () => {
    const cup = begin(DOUBLE, 4);
    expect(cup.remove("p1").effects[0]).toEqual({ type: "stop", legKey: "leg-1", winner: "b", undone: false });
    cup.playOut();
    expect(cup.state.pairings.filter(({ a, b }) => a === "p1" || b === "p1")).toHaveLength(1);
    expect(cup.pairing("l1-1")).toMatchObject({ winner: "p3", decision: "walkover" });
  });

  test("a player removed between matches gives the next opponent a walkover", () => {
    const cup = begin(SINGLE, 3);
    cup.remove("p1");
    cup.win("p3");
    expect(cup.pairing("m2-1")).toMatchObject({ winner: "p3", decision: "walkover", legs: [] });
    expect(cup.ranks()).toEqual(["1 p3", "2 p1", "3 p2"]);
  });

  test("a disqualified player ranks last, and cannot withdraw their way out of it", () => {
    const cup = begin("round-robin", 4);
    cup.win("p1");
    cup.remove("p1", "disqualified");
    cup.remove("p1", "withdrawn");
    expect(cup.ranks().at(-1)).toBe("4 p1");
    expect(cup.remove("stranger").code).toBe("not_found");
  });

  test.each(FORMATS)("%s ends even when nobody comes", (format) => {
    const cup = begin(format, 8);
    for (const { id } of cup.playing()) cup.miss(id, "a", "b");
    expect(cup.state.status).toBe("finished");
  });
});
