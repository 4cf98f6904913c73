import { describe, expect, test } from "vitest";
import { begin, favourite, meeting, SINGLE } from "./fixtures.ts";

const onSide = (cup, side) => cup.state.pairings.filter((pairing) => pairing.side === side);

function finishGroups(cup) {
  while (cup.playing()[0]?.side === "group") cup.win(favourite(cup.playing()[0]));
  return cup;
}

describe("a third-place match", () => {
  test("is between the losers of the semi-finals, and separates their ranks", () => {
    const cup = begin(SINGLE, 6, { thirdPlace: true });
    cup.playOut((pairing) => (pairing.side === "third-place" ? "p4" : favourite(pairing)));
    expect(cup.ranks()).toEqual(["1 p1", "2 p2", "3 p4", "4 p3", "5 p5", "5 p6"]);
    expect(cup.pairing("m2-1")).toMatchObject({ winnerTo: "m3-1", loserTo: "t1-1" });
  });

  test("is left out of a field of three", () => {
    expect(onSide(begin(SINGLE, 3, { thirdPlace: true }), "third-place")).toEqual([]);
  });

  test("is paired again when a semi-final is overturned", () => {
    const cup = begin(SINGLE, 4, { thirdPlace: true });
    for (const winner of ["p1", "p2"]) cup.win(winner);
    cup.rule("m1-1", "p4");
    expect(cup.playing().map(meeting)).toEqual(["p1,p3", "p2,p4"]);
  });
});

describe("groups", () => {
  test("are dealt forwards and backwards, and differ in size by at most one", () => {
    const cup = begin("groups", 10);
    const groups = cup.state.entrants.map(({ playerId }) => cup.standing(playerId).group.number);
    expect(groups).toEqual([1, 2, 3, 3, 2, 1, 1, 2, 3, 3]);
  });

  test("lead into playoffs, and those who miss them rank by their place in their group", () => {
    const cup = begin("groups", 8, { thirdPlace: true }).playOut();
    expect(onSide(cup, "main").map(meeting)).toEqual(["p1,p3", "p2,p4", "p1,p2"]);
    expect(cup.ranks()).toEqual(["1 p1", "2 p2", "3 p3", "4 p4", "5 p5", "5 p6", "7 p7", "7 p8"]);
    expect(cup.standing("p2")).toMatchObject({ wins: 4, losses: 1, group: { number: 2, rank: 1, wins: 3, losses: 0 } });
  });

  test("never send two of their players to the same opening pairing, with two from each", () => {
    for (let count = 2; count <= 13; count++) {
      const cup = finishGroups(begin("groups", 3 * count, { groupSize: 3 }));
      const opening = onSide(cup, "main").filter(({ round, b }) => round === 1 && b);
      expect(opening.length).toBeGreaterThan(0);
      for (const { a, b } of opening) expect(cup.standing(a).group.number).not.toBe(cup.standing(b).group.number);
    }
  });

  test("allow draws, and their playoffs do not", () => {
    const cup = begin("groups", 4);
    cup.draw("g1-1");
    expect(cup.pairing("g1-1")).toMatchObject({ status: "finished", winner: null });
    finishGroups(cup).draw("m1-1");
    expect(cup.pairing("m1-1").legs).toHaveLength(2);
    expect(cup.rule("m1-1", null).code).toBe("invalid_request");
  });

  test("need no playoffs for a single qualifier", () => {
    const cup = begin("groups", 3, { advance: 1 }).playOut();
    expect([cup.state.status, cup.ranks()]).toEqual(["finished", ["1 p1", "2 p2", "3 p3"]]);
  });

  test("can be ruled on until a playoff has a result, and the playoffs are then drawn again", () => {
    const cup = finishGroups(begin("groups", 8));
    const { id } = cup.state.pairings.find((pairing) => meeting(pairing) === "p4,p5");
    expect(cup.rule(id, "p5").effects.filter(({ undone }) => undone)).toHaveLength(2);
    expect(cup.playing().map(meeting)).toEqual(["p1,p3", "p2,p5"]);
    cup.win("p1");
    expect(cup.rule(id, "p4").code).toBe("wrong_status");
  });

  test("give a leaver's place to the next player, and give it back if they are reinstated in time", () => {
    const cup = begin("groups", 8);
    while (cup.standing("p1").wins < 3) cup.win(favourite(cup.playing()[0]));
    cup.remove("p1");
    expect(finishGroups(cup).playing().map(meeting)).toEqual(["p3,p4", "p2,p5"]);
    cup.reinstate("p1");
    expect(cup.playing().map(meeting)).toEqual(["p1,p3", "p2,p4"]);
  });
});
