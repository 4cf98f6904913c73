// Whole fights of each variant under the referee. They are slow, so `npm run test:slow` runs them.
import { describe, expect, test } from "vitest";
import { idle } from "../../../../../bench/bots/arena-matches.js";
import { variantFight } from "../../../../../bench/bots/arena-variant-matches.js";
import { bot } from "../../../../../bench/bots/play-match.js";
import { LEVELS } from "../../../../../src/rules/game/bot-levels.ts";
import { checkGame } from "../../../../../src/rules/game/index.ts";
import { teamOf } from "../../../../../src/rules/game/seats.ts";
import { arena } from "../../../../../src/rules/games/arena/index.ts";
import { ALLOWED_PAIRS, VARIANTS, withSwitches } from "./fixtures.ts";

const resultOf = (rules, playerAt) => variantFight(rules, playerAt).ending.result;

describe.each(VARIANTS)("$id", (rules) => {
  test("keeps the game contract", { timeout: 180_000 }, async () => {
    const [plain] = arena.rulesets;
    // The first ruleset has every position checked, so it is a short one.
    const rulesets = [
      { ...plain, rules: { ...rules, id: "short", fightTicks: 220 } },
      { ...plain, rules },
    ];
    await expect(checkGame({ ...arena, rulesets })).resolves.toBeUndefined();
  });

  test.each(LEVELS)("%s beats idle players", (level) => {
    const side = teamOf(arena.teams(rules), "b");
    expect(side).toContain(resultOf(rules, (seat) => (side.includes(seat) ? bot(level, seat) : idle)).winner);
  });
});

test.each(ALLOWED_PAIRS)("%s with %s keeps the game contract", async (...pair) => {
  const rules = { ...withSwitches(...pair), fightTicks: 220 };
  await expect(checkGame({ ...arena, rulesets: [{ description: "Two variants", rules }] })).resolves.toBeUndefined();
});
