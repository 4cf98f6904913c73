import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cycling, playJoust, scoreOf } from "../../../../bench/bots/joust-matches.js";
import { bot, player } from "../../../../bench/bots/play-match.js";
import { readsIn } from "../../../../src/rules/bots/take-turn.ts";
import { LEVELS } from "../../../../src/rules/game/bot-levels.ts";
import { diceFrom } from "../../../../src/rules/game/dice.ts";
import { runAllSlices } from "../../../../src/rules/game/slices.ts";
import { estimateMatch } from "../../../../src/rules/games/joust/bots/estimate-opponent.ts";
import { joust } from "../../../../src/rules/games/joust/index.ts";
import { DECLARATIONS } from "../../../../src/rules/games/joust/pass.ts";
import { rulesetSchema } from "../../../../src/rules/games/joust/ruleset-schema.ts";
import { anyBuiltIn, anyLoadouts, bare, exchange, fullGear, RULESETS } from "./fixtures.ts";

const mapRows = (table, change) =>
  Object.fromEntries(Object.entries(table).map(([id, row]) => [id, { ...row, ...change }]));
const withFreeShifts = (rules) => ({ ...rules, speeds: mapRows(rules.speeds, { shiftAt: 0 }) });

function randomPlayer(seed, shifts = true) {
  const dice = diceFrom(String(seed));
  return player((legal, name) => (name === "shift" && !shifts ? "hold" : legal[Math.floor(dice() * legal.length)]));
}

describe("in a duelist mirror on classic", () => {
  test.each(DECLARATIONS)("nash scores at least 60% against %s", (move) => {
    const matches = move === "slow/coup-en-passant" ? 80 : 8;
    expect(scoreOf("nash", () => cycling(move), { matches })).toBeGreaterThanOrEqual(0.6);
  });

  test.each([
    [["slow/coup-en-passant"]],
    [["slow/course-de-lance", "slow/port-de-lance", "slow/coup-en-passant"]],
    [DECLARATIONS],
  ])("after ten matches the boss scores at least 95% against %j", (cycle) => {
    const opponent = cycling(...cycle);
    expect(scoreOf("boss", () => opponent, { lessons: 10, matches: 40 })).toBeGreaterThanOrEqual(0.95);
  });

  test("the boss scores at least 40% against nash", () => {
    expect(scoreOf("boss", (n) => bot("nash", `other ${n}`), { lessons: 10, matches: 70 })).toBeGreaterThanOrEqual(0.4);
  });

  test("a newcomer who picks anything and never shifts beats the novice more often than not", () => {
    const score = scoreOf("novice", (n) => randomPlayer(n, false), { matches: 100 });
    expect(score).toBeGreaterThan(0.15);
    expect(score).toBeLessThan(0.5);
  });

  test.each([
    ["reader", 0.6],
    ["boss", 0.8],
    ["nash", 0],
  ])("%s acts on a read in %d of the passes where it has one", (level, share) => {
    const seconds = Array.from({ length: 120 }, (_, n) => {
      const match = playJoust(cycling("slow/port-de-lance"), bot(level, String(n)), {
        rules: { ...RULESETS.classic, passes: 2 },
      });
      const second = match.closed.findLast(({ name }) => name === "declare").number;
      return readsIn(match, "b").filter(({ step, expected }) => step === second && expected === "slow/port-de-lance");
    });
    expect(Math.abs(seconds.flat().length / 120 - share)).toBeLessThan(0.1);
  });
});

test("every bot plays only legal moves, and the same ones again from the same seed", () => {
  fc.assert(
    fc.property(fc.constantFrom(...LEVELS), anyBuiltIn, anyLoadouts, fc.nat(), (level, rules, loadouts, seed) => {
      const [first, again] = [1, 2].map(() =>
        playJoust(randomPlayer(seed), bot(level, String(seed)), { rules, loadouts }),
      );
      expect(again.log).toEqual(first.log);
    }),
    { numRuns: 12 },
  );
});

test("a bot's first move does not depend on gear that it cannot see", () => {
  const firstMoves = (gear) =>
    ["1", "2", "3", "4", "5"].map((seed) => {
      const loadouts = { a: { archetype: "duelist", gear }, b: bare("duelist") };
      return playJoust(randomPlayer(seed), bot("nash", seed), { loadouts }).closed[0].hands.b.move;
    });
  expect(firstMoves(fullGear("giga"))).toEqual(firstMoves({}));
});

test("one pass nearly always tells a bot its opponent's momentum, guard, and control plus half initiative", () => {
  const rules = RULESETS.classic;
  const measurable = ({ momentum, guard, control, initiative }) => [momentum, guard, control + initiative / 2];
  const right = fc.sample(anyLoadouts, 200).filter((loadouts) => {
    const state = exchange(joust.start(rules, loadouts), "slow/port-de-lance");
    const view = joust.view(state, "b", false);
    expect(view.riders.a.stats).toBeUndefined();
    const guessed = runAllSlices(estimateMatch({ rules, seat: "b", loadout: loadouts.b, view })).setup.stats.a;
    return measurable(guessed).join() === measurable(state.setup.stats.a).join();
  });
  expect(right.length).toBeGreaterThanOrEqual(190);
});

test("a read is listed when the bot shifts in the open, ahead of a rider who always holds", () => {
  const loadouts = { a: bare("tactician"), b: bare("duelist") };
  const rules = { ...RULESETS.classic, passes: 1 };
  const reads = ["1", "2", "3", "4", "5"].flatMap((seed) => {
    const boss = bot("boss", seed, [{ shift: ["hold", "hold"] }]);
    const match = playJoust(cycling("fast/coup-de-pointe"), boss, { rules: withFreeShifts(rules), loadouts });
    return readsIn(match, "b").map(({ step, expected }) => [match.closed[step - 1].kind, expected]);
  });
  expect(reads).toContainEqual(["open", "hold"]);
});

test.each(["novice", "boss"])("%s plays legally to the end of the longest joust and melee, in giga gear", (level) => {
  const { classic } = RULESETS;
  const rules = rulesetSchema.parse({
    ...withFreeShifts(classic),
    passes: 9,
    joustAttacks: mapRows(classic.joustAttacks, { stamina: -1 }),
    meleeAttacks: mapRows(classic.meleeAttacks, { stamina: -1 }),
    impact: { momentum: 0, accuracy: 0, opponentGuard: 0 },
    melee: { ...classic.melee, hitsToWin: 9 },
    visibility: { slots: 99, all: 99 },
  });
  const loadouts = { a: { archetype: "duelist", gear: fullGear("giga") }, b: bare("charger") };
  const match = playJoust(randomPlayer(1), bot(level, "1"), { rules, loadouts });
  expect(match.ending.result).toEqual({ winner: null, reason: "exhaustion" });
});
