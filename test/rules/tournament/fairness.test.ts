import { describe, expect, test } from "vitest";
import { begin, diceFrom, favourite, meeting } from "./fixtures.ts";

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
const repeatsIn = ({ pairings }) => pairings.map(meeting).filter((each, i, all) => all.indexOf(each) < i);

function playAtRandom(cup, seed) {
  const roll = diceFrom(seed);
  while (cup.playing().length > 0) {
    for (const { id } of cup.playing()) cup.report(id, { kind: "played", winner: ["a", "a", "b", "b", null][roll(5)] });
  }
  return cup;
}

/** For each entrant, how far their seats are from an even share. */
function seatImbalances({ entrants, pairings }) {
  const count = (seat, player) => pairings.filter((each) => each.b && each[seat] === player).length;
  return entrants.map(({ playerId }) => Math.abs(count("a", playerId) - count("b", playerId)));
}

describe("rematches in a Swiss", () => {
  test.each(range(4, 16))("%i players have no rematch or second bye over fewer rounds than players", (size) => {
    for (const rounds of range(1, size - 1)) {
      for (const seed of range(1, size <= 8 ? 8 : 2)) {
        const { state } = playAtRandom(begin("swiss", size, { rounds }), 7919 * seed + rounds);
        expect([state.pairings.at(-1).round, repeatsIn(state)], `seed ${seed}`).toEqual([rounds, []]);
      }
    }
  });

  test.each([
    [2, 0],
    [1, 1],
  ])(
    "version %i of the rules gives six players %i rematches in four rounds that need foresight",
    (rulesVersion, count) => {
      const upset = (pairing) =>
        pairing.round === 1 && [pairing.a, pairing.b].includes("p6") ? "p6" : favourite(pairing);
      const cup = begin("swiss", 6, { rounds: 4, rulesVersion }).playOut(upset);
      expect(repeatsIn(cup.state)).toHaveLength(count);
    },
  );

  test("after a withdrawal, the rounds are planned again", () => {
    for (const seed of range(1, 10)) {
      const cup = begin("swiss", 8, { rounds: 7 });
      cup.remove(`p${1 + (seed % 8)}`);
      expect(repeatsIn(playAtRandom(cup, 7919 * seed).state)).toEqual([]);
    }
  });

  test("when too few players are left to avoid them, rematches come as late as they can", () => {
    const cup = begin("swiss", 8, { rounds: 7 });
    for (const player of ["p1", "p5"]) cup.remove(player);
    const { pairings } = playAtRandom(cup, 7919).state;
    expect(repeatsIn({ pairings: pairings.filter(({ round }) => round <= 5) })).toEqual([]);
    expect(pairings.at(-1).round).toBe(7);
  });
});

describe("seats", () => {
  test("in a round robin are even, or one from it where the number of pairings is odd", () => {
    for (const size of range(2, 64)) {
      expect(new Set(seatImbalances(begin("round-robin", size).state))).toEqual(new Set([1 - (size % 2)]));
    }
  });

  test("in a Swiss alternate while the scores allow it", () => {
    const { state } = begin("swiss", 16, { rounds: 2 }).playOut();
    expect(Math.max(...seatImbalances(state))).toBe(0);
  });

  test("in a Swiss are never the same for a player in all of five rounds", () => {
    for (const size of range(6, 24)) {
      const { state } = playAtRandom(begin("swiss", size, { rounds: 5 }), 7919 * size);
      expect(Math.max(...seatImbalances(state))).toBeLessThanOrEqual(3);
    }
  });

  test.each(["swiss", "round-robin"])("in a %s on version 1 of the rules stay with the top seed", (format) => {
    const { pairings } = begin(format, 4, { rulesVersion: 1 }).playOut().state;
    expect(pairings.filter(({ b }) => b === "p1")).toEqual([]);
  });
});

describe("Buchholz", () => {
  const opponentIn = (cup, round, player) => {
    const { a, b } = cup.state.pairings.find((each) => each.round === round && [each.a, each.b].includes(player));
    return a === player ? b : a;
  };

  test.each([
    [2, 1],
    [1, 0],
  ])("in version %i counts a bye in two rounds as an opponent with %i points", (rulesVersion, worth) => {
    const cup = begin("swiss", 5, { rounds: 2, rulesVersion });
    cup.playOut((pairing) => ([pairing.a, pairing.b].includes("p5") ? "p5" : favourite(pairing)));
    const met = cup.standing(opponentIn(cup, 2, "p5")).points;
    expect(cup.standing("p5")).toMatchObject({ points: 2, buchholz: worth + met });
  });

  test("counts a bye as the player's own score, if that is less than half the rounds", () => {
    const cup = begin("swiss", 5, { rounds: 3 }).playOut();
    const met = [2, 3].map((round) => cup.standing(opponentIn(cup, round, "p5")).points);
    expect(cup.standing("p5")).toMatchObject({ points: 1, buchholz: 1 + met[0] + met[1] });
  });

  test("counts a forfeit as the lower of the two players' scores, for both", () => {
    const cup = begin("swiss", 4, { rounds: 3 });
    cup.miss("m1-1", "a");
    cup.playOut((pairing) => (meeting(pairing) === "p3,p4" ? "p4" : favourite(pairing)));
    expect([1, 2, 3, 4].map((seed) => cup.standing(`p${seed}`).points)).toEqual([2, 2, 1, 1]);
    expect([cup.standing("p3").buchholz, cup.standing("p1").buchholz]).toEqual([1 + 2 + 1, 1 + 2 + 1]);
  });

  test("counts an opponent's rounds after withdrawing as draws", () => {
    const cup = begin("swiss", 8, { rounds: 3 });
    cup.win("p1");
    cup.remove("p5");
    cup.playOut();
    const met = [2, 3].map((round) => cup.standing(opponentIn(cup, round, "p1")).points);
    expect([cup.standing("p5").points, cup.standing("p1").buchholz]).toEqual([0, 1 + met[0] + met[1]]);
  });
});

describe("someone who leaves a round robin", () => {
  /** p6 beats p1 and plays on for `played` pairings in all. Otherwise the better seed wins, except that p3 beats p1. */
  function withLeaver(played, structure) {
    const cup = begin("round-robin", 6, structure);
    cup.win("p6");
    const pick = (pairing) => (meeting(pairing) === "p1,p3" ? "p3" : favourite(pairing));
    while (cup.standing("p6").losses < played - 1) cup.win(pick(cup.playing()[0]));
    cup.remove("p6");
    return cup.playOut(pick);
  }

  test("before half their pairings is left out of the standings", () => {
    const cup = withLeaver(2);
    expect(cup.standing("p1")).toMatchObject({ rank: 1, wins: 3, losses: 1 });
    expect(cup.standing("p6")).toMatchObject({ rank: 6, wins: 0, losses: 0 });
  });

  test.each([
    ["after half their pairings", 3, {}],
    ["on version 1 of the rules", 2, { rulesVersion: 1 }],
  ])("%s keeps their results", (_, played, structure) => {
    const cup = withLeaver(played, structure);
    expect(cup.standing("p1")).toMatchObject({ rank: 3, wins: 3, losses: 2 });
    expect(cup.standing("p6")).toMatchObject({ wins: 1, losses: 4 });
  });
});
