import { expect, test } from "vitest";
import { predictabilityOf } from "../../../src/rules/bots/predictability.ts";
import { mostFrequent, predict } from "../../../src/rules/bots/predictor.ts";
import { diceFrom } from "../../../src/rules/game/dice.ts";
import { joust } from "../../../src/rules/games/joust/index.ts";
import { DECLARATIONS } from "../../../src/rules/games/joust/pass.ts";

const matches = (text) => text.split(" ").map((match) => [...match.replace(".", "")]);

test.each([
  ["nothing at first", ".", null],
  ["a favourite", "aabaa aaaca .", "a"],
  ["a cycle that runs on across matches", "abcab cabca bcabc a", "b"],
  ["a cycle that starts again with each match", "abcab abcab abcab abcab .", "a"],
  ["what follows a pair", "aabaa baaba abaab aa", "b"],
  ["a new habit, over an older one", `${"aaaaa ".repeat(12)}${"bbbbb ".repeat(3)}.`, "b"],
])("the boss predicts %s", (_, played, next) => {
  expect(predict(matches(played)).next).toBe(next);
});

test("the reader expects the most common move, and the latest one in a tie", () => {
  expect(["", "aab", "abba", "abab"].map((moves) => mostFrequent([...moves]))).toEqual([null, "a", "a", "b"]);
});

test("a report gives use, sequences, a score and a tip", () => {
  const [fort, port] = ["fast/coup-fort", "slow/port-de-lance"];
  const report = predictabilityOf(joust, Array(4).fill({ declare: [fort, fort, fort, port] }));
  const [declare, , melee] = report.kinds;

  expect(declare.use.slice(0, 3).map(({ share }) => share)).toEqual([0.75, 0.25, 0]);
  expect(declare.sequences[0]).toEqual({ moves: [fort, fort], count: 8 });
  expect(report.score).toBe(predict(Array(4).fill([fort, fort, fort, port])).correct / 16);
  expect(melee).toMatchObject({ moves: 0, score: null });
  expect(report.tip).toContain("Fast Coup Fort 75%");
});

test("a cycle is named in the tip, and random play is called hard to read", () => {
  const dice = diceFrom("report");
  const random = Array.from({ length: 30 }, () => ({
    declare: Array.from({ length: 5 }, () => DECLARATIONS[Math.floor(dice() * 18)]),
  }));
  expect(predictabilityOf(joust, random).score).toBeLessThan(0.12);
  expect(predictabilityOf(joust, random).tip).toContain("hard to read");
  expect(predictabilityOf(joust, Array(5).fill({ declare: DECLARATIONS.slice(0, 5) })).tip).toContain(
    "Slow Coup Fort, then Slow Bris de Garde",
  );
});
