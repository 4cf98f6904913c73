import { expect, test } from "vitest";
import { raffle } from "../../support/raffle.ts";
import { errorFrom, expectPass } from "./helpers.ts";

const rolling = (rolls) => ({
  play(state, moves, roll) {
    rolls(roll);
    return raffle.play(state, moves, roll);
  },
});
const nextWith = (change) => ({ next: (state) => ({ ...raffle.next(state), ...change(state) }) });

test("a game with teams and dice passes", () => expectPass(raffle, { rounds: 4 }));

test.each([
  ["teams without leave", { leave: undefined }, /has no leave/],
  [
    "a seat in two teams",
    {
      teams: () => [
        ["a", "c"],
        ["b", "c"],
      ],
    },
    /share out the seats/,
  ],
  ["seat d without c", { teams: () => [["a"], ["b", "d"]] }, /share out the seats/],
  ["a single team", { teams: () => [["a", "b", "c"]] }, /two or more teams/],
  [
    "asking a seat that has left",
    { leave: (state) => ({ ...state }) },
    /asks seat a, which is not in the match or has left/,
  ],
  [
    "a leave that changes its state",
    { leave: (state, seat) => Object.assign(state, raffle.leave(state, seat)) },
    /leave changed its argument/,
  ],
  ["a winner who is not in the match", nextWith(({ round }) => round > 3 && { winner: "d" }), /The winner, seat d/],
  ["a bad view for seat d", { view: (state, viewer) => (viewer === "d" ? {} : raffle.view(state)) }, /view for seat d/],
  ["rolling without usesDice", { usesDice: undefined }, /usesDice is not true/],
  ["a die with no sides", rolling((roll) => roll(0)), /from 1 to 1000000 sides, not 0/],
  ["endless rolling", rolling((roll) => Array.from({ length: 1001 }, () => roll(2))), /at most 1000 dice/],
  [
    "dice without every seat's salt",
    nextWith(() => ({ seats: ["a"] })),
    /first step must be sealed and ask every seat/,
  ],
  ["half a second for a step", nextWith(() => ({ seconds: 0.5 })), /seconds must be a whole number/],
])("it reports %s", async (_, changes, message) => {
  expect((await errorFrom({ ...raffle, ...changes })).message).toMatch(message);
});

test("its report shows who left, and how the dice fell", async () => {
  const view = (state) => (state.playing.length === 3 && state.round === 2 ? {} : raffle.view(state));
  const { message } = await errorFrom({ ...raffle, view });
  expect(message).toMatch(/1\. bid: a leaves\n +2\. bid: b "\d", c "\d", d "\d", dice \d \d \d/);
});
