import { expect, test } from "vitest";
import { GUIDE_FIELDS } from "../../src/rules/game/contract.ts";
import { builtInRulesets } from "../../src/rules/games/index.ts";

test("no two built-in rulesets share an id", () => {
  const ids = builtInRulesets().map(({ rules }) => rules.id);
  expect(ids).toEqual([...new Set(ids)]);
});

test.each(builtInRulesets())("$rules.id has no field that its guide would overwrite", ({ rules }) => {
  expect(GUIDE_FIELDS.filter((field) => field in rules)).toEqual([]);
});
