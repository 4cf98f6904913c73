import fc from "fast-check";
import { expect, test } from "vitest";
import { other } from "../../../../src/rules/game/seats.ts";
import { joust } from "../../../../src/rules/games/joust/index.ts";
import { anyBuiltIn, anyLoadouts, anyPicks, playOut, uncovered } from "./fixtures.ts";

function mirrored(value) {
  const swap = (each) => (each === "a" || each === "b" ? other(each) : each);
  if (Array.isArray(value)) return value.map(mirrored);
  if (value === null || typeof value !== "object") return swap(value);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [swap(key), mirrored(each)]));
}

test("every match ends within 30 steps", () => {
  fc.assert(
    fc.property(anyBuiltIn, anyLoadouts, anyPicks, (rules, loadouts, picks) => {
      expect(playOut(rules, loadouts, picks, 31).result).not.toBeNull();
    }),
    { numRuns: 500 },
  );
});

test("swapping seats mirrors the whole match", () => {
  fc.assert(
    fc.property(anyBuiltIn, anyLoadouts, anyPicks, (rules, loadouts, picks) => {
      const { states, moves, result } = playOut(rules, loadouts, picks);
      let state = joust.start(rules, mirrored(loadouts));
      for (const move of mirrored(moves)) {
        expect(joust.next(state).seats).toEqual(Object.keys(move).sort());
        state = joust.play(state, move);
      }

      expect(joust.next(state)).toEqual(mirrored(result));
      expect(uncovered(state)).toEqual(mirrored(uncovered(states.at(-1))));
    }),
  );
});

test("a move leaves the position that it was played from as it was", () => {
  fc.assert(
    fc.property(anyBuiltIn, anyLoadouts, anyPicks, (rules, loadouts, picks) => {
      let state = joust.start(rules, loadouts);
      for (const move of playOut(rules, loadouts, picks).moves) {
        const [before, text] = [state, JSON.stringify(state)];
        state = joust.play(state, move);
        expect(JSON.stringify(before)).toBe(text);
      }
    }),
    { numRuns: 25 },
  );
});
