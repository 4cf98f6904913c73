import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RoundMatcher } from "../../../src/rules/tournament/swiss-matching.ts";
import { begin, DOUBLE, favourite, meeting, SINGLE } from "./fixtures.ts";

const underdog = (pairing) => (favourite(pairing) === pairing.a ? pairing.b : pairing.a);
const pairSwissRound = (field, earlier) => new RoundMatcher(field, earlier, { nearOnly: true }).best();

test.each([
  [SINGLE, 5, 4],
  [DOUBLE, 7, 12],
  ["round-robin", 5, 10],
  ["swiss", 5, 6],
])("%s of %i ranks the last seed first for winning every match, after %i in all", (format, size, legs) => {
  const cup = begin(format, size).playOut(underdog);
  expect(cup.ranks().filter((rank) => rank.startsWith("1 "))).toEqual([`1 p${size}`]);
  expect(cup.state).toMatchObject({ status: "finished", legsMade: legs });
});

describe("elimination", () => {
  test("the bracket is laid out at the start, with byes for the top seeds that are not wins", () => {
    const cup = begin(SINGLE, 6);
    expect(cup.round(1)).toEqual(["p1-null", "p4-p5", "p2-null", "p3-p6"]);
    expect(cup.round(2)).toEqual(["p1-null", "p2-null"]);
    expect(cup.pairing("m2-2")).toMatchObject({ status: "waiting", winnerTo: "m3-1", loserTo: null });
    expect(cup.standing("p1").wins).toBe(0);
  });

  test("players rank by how far they got", () => {
    expect(begin(SINGLE, 6).playOut().ranks()).toEqual(["1 p1", "2 p2", "3 p3", "3 p4", "5 p5", "5 p6"]);
    expect(begin(DOUBLE, 7).playOut().ranks()).toEqual(["1 p1", "2 p2", "3 p3", "4 p4", "5 p5", "5 p6", "7 p7"]);
  });

  test("a player who drops to the lower bracket opposite a bye advances", () => {
    const cup = begin(DOUBLE, 3);
    cup.win("p2");
    expect(cup.pairing("l1-1")).toMatchObject({ a: "p3", b: null, winner: "p3", decision: "bye" });
    expect(cup.pairing("l2-1").b).toBe("p3");
  });

  test("when both miss a semi-final, the other finalist has a walkover", () => {
    const cup = begin(SINGLE, 4);
    cup.miss("m1-1", "a", "b");
    cup.win("p3");
    expect(cup.pairing("m2-1")).toMatchObject({ winner: "p3", decision: "walkover" });
    expect(cup.state.status).toBe("finished");
  });

  test.each([8, 16, 32, 64])("the lower bracket of %i opens with two rounds free of rematches", (size) => {
    const { pairings } = begin(DOUBLE, size).playOut().state;
    const early = pairings.filter(({ side, round }) => side !== "final" && round <= 2).map(meeting);
    expect(new Set(early).size).toBe(early.length);
  });

  test.each([
    [["p1", "p1"], "p1"],
    [["p1", "p2", "p1"], "p1"],
    [["p1", "p2", "p2"], "p2"],
  ])("the final is replayed only if its loser had not lost before: %j", (winners, champion) => {
    const cup = begin(DOUBLE, 2);
    for (const winner of winners) cup.win(winner);
    expect(cup.state.pairings).toHaveLength(winners.length);
    expect(cup.state.status).toBe("finished");
    expect(cup.ranks()[0]).toBe(`1 ${champion}`);
  });
});

describe("round robin", () => {
  test("everyone meets once, and sitting out is neither a pairing nor a win", () => {
    const cup = begin("round-robin", 5).playOut();
    expect(cup.state.pairings).toHaveLength(10);
    expect(new Set(cup.state.pairings.map(meeting)).size).toBe(10);
    expect(cup.standing("p5")).toMatchObject({ wins: 0, losses: 4, buchholz: null });
  });

  test("two players who are free do not wait for the rest of the round", () => {
    const cup = begin("round-robin", 6);
    cup.win("p1");
    cup.win("p2");
    expect(cup.playing().map(meeting)).toEqual(["p3,p4", "p1,p5"]);
  });

  test("players tied on points are ranked by their own meeting", () => {
    const upsets = { "p1,p2": "p2", "p2,p4": "p4" };
    const cup = begin("round-robin", 4).playOut((pairing) => upsets[meeting(pairing)] ?? favourite(pairing));
    expect(cup.ranks()).toEqual(["1 p2", "2 p1", "3 p3", "4 p4"]);
  });
});

describe("Swiss", () => {
  test.each([
    [2, null, 1],
    [8, null, 3],
    [9, null, 4],
    [4, 9, 3],
    [5, 9, 5],
  ])("a field of %i that asks for %s rounds plays %i", (size, rounds, played) => {
    const { structure, pairings } = begin("swiss", size, { rounds }).playOut().state;
    expect([structure.rounds, pairings.at(-1).round]).toEqual([played, played]);
  });

  test("the top half meets the bottom half, and the lowest has a bye that is a win", () => {
    const cup = begin("swiss", 7);
    expect(cup.round(1)).toEqual(["p1-p4", "p5-p2", "p3-p6", "p7-null"]);
    expect(cup.standing("p7")).toMatchObject({ wins: 1, points: 1, buchholz: 0.5 });
  });

  test("players tied on points are ranked by their opponents' points", () => {
    const cup = begin("swiss", 4);
    for (const winner of ["p3", "p2", "p2"]) cup.win(winner);
    cup.draw(cup.pairingOf("p1").id);
    expect(cup.ranks()).toEqual(["1 p2", "2 p3", "3 p4", "4 p1"]);
    expect(cup.standing("p4")).toMatchObject({ points: 0.5, buchholz: 2.5 });
  });

  test("the leaders are kept apart where pairing them first would force a rematch below", () => {
    const field = [2, 2, 1, 1].map((points, i) => ({ playerId: "wxyz"[i], points }));
    expect(pairSwissRound(field, [{ a: "y", b: "z" }]).map(meeting)).not.toContain("y,z");
  });

  test("no other way to pair a round has fewer repeats, a lower bye or closer scores", () => {
    const waysToPair = ([a, ...rest]) =>
      a === undefined
        ? [[]]
        : rest.flatMap((b) => waysToPair(rest.filter((each) => each !== b)).map((way) => [{ a, b }, ...way]));
    const scores = fc.array(fc.nat(8), { minLength: 2, maxLength: 8, size: "max" });
    const history = fc.array(fc.boolean(), { minLength: 28, maxLength: 28 });

    fc.assert(
      fc.property(scores, history, (halves, met) => {
        const field = halves.toSorted((x, y) => y - x).map((half, i) => ({ playerId: `${i}`, points: half / 2 }));
        const places = [...field.map(({ playerId }) => playerId), ...(field.length % 2 ? [null] : [])];
        const earlier = places.flatMap((a, i) => places.slice(i + 1).map((b) => ({ a, b }))).filter((_, i) => met[i]);
        const repeats = new Set(earlier.map(meeting));
        const costOf = (way) =>
          way.reduce((sum, { a, b }) => {
            const lesser = b === null ? 1e3 * (field.length - Number(a)) : (field[a].points - field[b].points) ** 2;
            return sum + 1e6 * Number(repeats.has(meeting({ a, b }))) + lesser;
          }, 0);

        const round = pairSwissRound(field, earlier);
        expect(round.flatMap(({ a, b }) => [a, b]).sort()).toEqual(places);
        expect(costOf(round)).toBe(Math.min(...waysToPair(places).map(costOf)));
      }),
      { numRuns: 300 },
    );
  });
});

test("a Swiss round looks past its likely meetings when they would force a rematch", () => {
  const field = Array.from({ length: 40 }, (_, i) => ({ playerId: `p${i}`, points: 0 }));
  const earlier = field.slice(1, -1).map(({ playerId }) => ({ a: "p0", b: playerId }));
  const meetings = pairSwissRound(field, earlier);
  expect(meetings).toContainEqual({ a: "p0", b: "p39" });
  expect(meetings).toHaveLength(20);
});
