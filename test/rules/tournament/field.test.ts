import { describe, expect, test } from "vitest";
import { previewOf } from "../../../src/rules/tournament/start.ts";
import { FORMATS, MAX_WAITING } from "../../../src/rules/tournament/tournament.ts";
import { begin, DOUBLE, entry, meeting, open, SINGLE, types } from "./fixtures.ts";

const statuses = (cup) => cup.state.entrants.map(({ playerId, status }) => `${playerId} ${status}`);
const enter = (cup, ...players) => cup.send({ type: "enter", entrants: players.map((player) => entry(player)) });
const change = (cup, fields) => cup.send({ type: "restructure", structure: { ...cup.state.structure, ...fields } });

function checkIn(cup, ...players) {
  return players.map((playerId) => cup.send({ type: "checkIn", playerId, checkedIn: true })).at(-1);
}

describe("a cap", () => {
  test("puts later entries on a waiting list, which moves up in order and has no standings", () => {
    const cup = open(SINGLE, 4, { maxEntrants: 2 });
    cup.send({ type: "enter", entrants: [entry("p4", 1)] });
    cup.remove("p1");
    expect(statuses(cup)).toEqual(["p2 in", "p3 in", "p4 waiting"]);
    expect(cup.ranks()).toEqual(["1 p2", "1 p3"]);
  });

  test("moves players on and off the waiting list when it changes", () => {
    const cup = open(SINGLE, 3);
    change(cup, { maxEntrants: 2 });
    expect(cup.statusOf("p3")).toBe("waiting");
    change(cup, { maxEntrants: null });
    expect(cup.statusOf("p3")).toBe("in");
  });

  test("has a waiting list of limited length", () => {
    expect(enter(open(SINGLE, 2 + MAX_WAITING, { maxEntrants: 2 }), "late").code).toBe("tournament_full");
  });
});

test("a structure cannot change to one that is too small, or after the start", () => {
  expect(change(open(SINGLE, 65), { format: "round-robin" }).code).toBe("tournament_full");
  expect(change(begin(SINGLE, 4), { bestOf: 3 }).code).toBe("wrong_status");
});

describe("check-in", () => {
  test("lets the start drop the absent, and fill their places from the waiting list", () => {
    const cup = open(SINGLE, 6, { maxEntrants: 3, checkIn: true });
    checkIn(cup, "p6", "p5", "p3", "p1");
    cup.send({ type: "enter", entrants: [entry("p3", 1)] });
    cup.send({ type: "start" });
    expect(statuses(cup)).toEqual(["p1 in", "p3 in", "p5 in"]);
    expect(cup.state.entrants.map(({ seed }) => seed)).toEqual([2, 1, 3]);
  });

  test("drops nobody if too few have checked in to start", () => {
    const cup = open(SINGLE, 3, { checkIn: true });
    checkIn(cup, "p1");
    expect(cup.send({ type: "start" }).detail).toContain("1 of its 3 checked in");
    expect(cup.state.entrants).toHaveLength(3);
  });

  test("is refused for a stranger, and where there is none", () => {
    expect(checkIn(open(SINGLE, 2, { checkIn: true }), "stranger").code).toBe("not_found");
    expect(checkIn(open(SINGLE, 2), "p1").code).toBe("wrong_status");
  });
});

test.each(FORMATS)("a preview of %s has the pairings that the start makes, and no match", (format) => {
  const { tournament, effects } = previewOf(open(format, 7).state, false);
  const seats = ({ pairings }) => pairings.map(({ id, a, b }) => [id, a, b]);
  expect(seats(tournament)).toEqual(seats(begin(format, 7).state));
  expect([effects, tournament.pairings.flatMap(({ legs }) => legs)]).toEqual([[], []]);
});

describe("a late entrant to a Swiss", () => {
  test("is seeded last, and paired from the next round with no points", () => {
    const cup = begin("swiss", 4, { rounds: 3, lateEntry: true });
    expect(enter(cup, "p5", "p6").effects).toEqual([]);
    cup.playOut();
    expect(cup.state.entrants.at(-1).seed).toBe(6);
    expect([1, 2, 3].map((round) => cup.round(round).length)).toEqual([2, 3, 3]);
    expect(cup.standing("p6")).toMatchObject({ points: 0, losses: 2 });
  });

  test.each([
    ["unless it allows them", { lateEntry: false }, "p5", "wrong_status"],
    ["in its last round", { rounds: 1 }, "p5", "wrong_status"],
    ["if they are already in it", {}, "p1", "wrong_status"],
    ["at its cap", { maxEntrants: 4 }, "p5", "tournament_full"],
  ])("is refused %s", (_, structure, player, code) => {
    expect(enter(begin("swiss", 4, { lateEntry: true, ...structure }), player).code).toBe(code);
  });
});

describe("reinstating", () => {
  test.each(FORMATS)("in %s undoes a mistaken withdrawal", (format) => {
    const cup = begin(format, 6);
    cup.remove("p4");
    cup.reinstate("p4");
    expect(cup.playOut().ranks()).toEqual(begin(format, 6).playOut().ranks());
    expect(cup.ignores({ type: "reinstate", playerId: "p4" })).toBe(true);
  });

  test("reopens a finished tournament, and a series goes on from its score", () => {
    const cup = begin(SINGLE, 2, { bestOf: 3 });
    cup.win("p2");
    cup.remove("p2");
    cup.reinstate("p2");
    cup.win("p2");
    expect(cup.pairing("m1-1")).toMatchObject({ winner: "p2", decision: "played" });
  });

  test("in a bracket calls off the match that followed, and is refused once that has a result", () => {
    const cup = begin(DOUBLE, 4);
    cup.win("p2");
    cup.remove("p1");
    expect(cup.reinstate("p1").effects[0]).toMatchObject({ type: "stop", undone: true });
    cup.remove("p1");
    cup.win("p2");
    expect(cup.reinstate("p1")).toEqual({ code: "wrong_status", detail: expect.stringContaining("u2-1") });
  });

  test("in a round robin gives back the walkovers, each when its opponent is free", () => {
    const cup = begin("round-robin", 4);
    cup.remove("p1");
    cup.win("p2");
    expect(types(cup.reinstate("p1"))).toEqual([]);
    expect(cup.playOut().standing("p1")).toMatchObject({ rank: 1, wins: 3 });
  });

  test("in a Swiss leaves earlier rounds as they are", () => {
    const cup = begin("swiss", 6, { rounds: 3 });
    cup.remove("p1");
    for (const winner of ["p2", "p3"]) cup.win(winner);
    cup.reinstate("p1");
    expect(cup.playOut().standing("p1")).toMatchObject({ wins: 1, losses: 1 });
  });

  test("both absent players replays their pairing, but a no-show's forfeit stands", () => {
    const cup = begin(DOUBLE, 4);
    cup.miss("u1-1", "a", "b");
    cup.miss("u1-2", "b");
    cup.remove("p3");
    for (const player of ["p1", "p4", "p3"]) cup.reinstate(player);
    expect(cup.playing().map(meeting)).toEqual(["p1,p4"]);
    expect(cup.pairing("u1-2").winner).toBe("p2");
  });
});

test.each(FORMATS)("the champion of %s can be disqualified after the end, and reinstated", (format) => {
  const cup = begin(format, 4).playOut();
  const [ranks, { pairings }] = [cup.ranks(), cup.state];
  expect(cup.remove("p1", "withdrawn").code).toBe("wrong_status");
  expect(types(cup.remove("p1", "disqualified"))).toEqual(["tournament.finished"]);
  expect([cup.ranks()[0], cup.ranks().at(-1), cup.state.pairings]).toEqual(["1 p2", "4 p1", pairings]);
  cup.reinstate("p1");
  expect([cup.state.status, cup.ranks()]).toEqual(["finished", ranks]);
});
