import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { startingStats } from "../../../../src/rules/games/joust/loadout.ts";
import { SLOTS } from "../../../../src/rules/games/joust/names.ts";
import { rulesetSchema } from "../../../../src/rules/games/joust/ruleset-schema.ts";
import { anyBuiltIn, anyLoadouts, anyPicks, fullGear, playOut, RULESETS } from "./fixtures.ts";

const { classic } = RULESETS;
const document = z.toJSONSchema(rulesetSchema);
const mapRows = (table, change) =>
  Object.fromEntries(Object.entries(table).map(([id, row]) => [id, { ...row, ...change }]));

/** Drawn from the schema itself, so that a loosened bound is tried too. Numbers sit at or next to their limits. */
function extreme(schema) {
  if (schema.$ref) return extreme(document.$defs[schema.$ref.split("/").at(-1)]);
  if (schema.anyOf) return fc.oneof(...schema.anyOf.map(extreme));
  if (schema.enum) return fc.constantFrom(...schema.enum);
  const { type, minimum, maximum, multipleOf = 1 } = schema;
  if (type === "null") return fc.constant(null);
  if (type === "string") return fc.constant("custom");
  if (type === "array")
    return fc.array(extreme(schema.items), { minLength: schema.minItems, maxLength: schema.maxItems });
  if (type !== "object") return fc.constantFrom(minimum, minimum + multipleOf, maximum - multipleOf, maximum);
  return fc.record(Object.fromEntries(Object.entries(schema.properties).map(([key, each]) => [key, extreme(each)])));
}

const withSecondaries = (slots) =>
  Object.fromEntries(SLOTS.map((id) => [id, { ...slots[id], secondaries: classic.slots[id].secondaries }]));

const anyExtreme = extreme(document)
  .map((rules) => ({ ...rules, slots: withSecondaries(rules.slots) }))
  .filter((rules) => rulesetSchema.safeParse(rules).success);

function inexact(value, path = "") {
  if (typeof value === "number") return Number.isSafeInteger(value) ? [] : [`${path} = ${value}`];
  if (value === null || typeof value !== "object") return [];
  const amounts = Object.entries(value).filter(([key]) => key !== "rules" && key !== "row");
  return amounts.flatMap(([key, each]) => inexact(each, `${path}.${key}`));
}

/** Works a blow out again in BigInt, where no step can round or overflow unseen. */
function expectExact({ rules, one }, own, opponent) {
  const weigh = (amount, weight) => BigInt(amount) * BigInt(Math.round(weight * 20));
  const accuracy =
    20n * (BigInt(own.effective.control) + BigInt(own.counter) * BigInt(one)) +
    weigh(own.effective.initiative, rules.accuracy.initiative) -
    weigh(opponent.effective.momentum, rules.accuracy.opponentMomentum);
  const impact =
    20n * weigh(own.effective.momentum, rules.impact.momentum) +
    weigh(accuracy, rules.impact.accuracy) -
    weigh(weigh(opponent.effective.guard, 1 - own.effective.row.penetration), rules.impact.opponentGuard);
  expect([20n * BigInt(own.accuracy), 400n * BigInt(own.impact)]).toEqual([accuracy, impact]);
}

function expectExactMatch(rules, loadouts, picks) {
  const { states, result } = playOut(rules, loadouts, picks);
  const last = states.at(-1);
  expect(result).not.toBeNull();
  expect(Math.min(last.setup.stats.a.stamina, last.setup.stats.b.stamina)).toBeGreaterThanOrEqual(1);
  expect(inexact([last, states.map(({ score }) => score)])).toEqual([]);
  for (const { blows } of [...last.passes, ...last.rounds]) {
    expectExact(last.setup, blows.a, blows.b);
    expectExact(last.setup, blows.b, blows.a);
  }
}

test.each(Object.values(RULESETS))("$id is within the bounds for a ruleset", (rules) => {
  expect(rulesetSchema.parse(rules)).toEqual(rules);
});

test("under the built-in rulesets every amount is exact", () => {
  fc.assert(fc.property(anyBuiltIn, anyLoadouts, anyPicks, expectExactMatch));
});

test("under the most extreme rulesets every match ends and every amount is exact", () => {
  fc.assert(fc.property(anyExtreme, anyLoadouts, anyPicks, expectExactMatch), { numRuns: 200 });
});

test.each(["guard", "momentum"])(
  "nine of the hardest passes at the finest scale are exact, with %s penalties",
  (penalty) => {
    const rules = rulesetSchema.parse({
      ...classic,
      passes: 9,
      archetypes: mapRows(classic.archetypes, { momentum: 120, control: 120, guard: 0, initiative: 120, stamina: 120 }),
      speeds: mapRows(classic.speeds, { momentum: 50, control: 50, initiative: 50, stamina: 20 }),
      joustAttacks: mapRows(classic.joustAttacks, { momentum: 50, control: 50, guard: -50, stamina: -1 }),
      fatigue: { below: { shareOfStart: 1 }, guardFloor: 0.95 },
      accuracy: { initiative: 1, opponentMomentum: 0, counter: 50 },
      impact: { momentum: 1, accuracy: 1, opponentGuard: 1 },
      slots: mapRows(classic.slots, { primary: "stamina", penalty }),
      rarities: mapRows(classic.rarities, { primary: 20, secondary: 20, penalty: 20, setBonus: 10 }),
      sets: Array(4).fill({ id: "all", slots: [...SLOTS], stat: "stamina" }),
    });
    const gear = fullGear("giga", (choices) =>
      choices.includes("stamina") ? "stamina" : choices.find((stat) => stat !== "guard"),
    );
    const loadout = { archetype: "duelist", gear };

    expect(startingStats(rules, loadout).stamina).toBe(460);
    expectExactMatch(rules, { a: loadout, b: loadout }, [0]);
  },
);

test("a ruleset is refused if gear could leave a rider with no stamina to start on", () => {
  const heavy = (stamina) => ({
    ...classic,
    archetypes: { ...classic.archetypes, duelist: { ...classic.archetypes.duelist, stamina } },
    slots: { ...classic.slots, helm: { ...classic.slots.helm, penalty: "stamina" } },
    rarities: { ...classic.rarities, giga: { ...classic.rarities.giga, penalty: 20 } },
  });
  const { barding, helm } = fullGear("giga");

  expect(startingStats(heavy(41), { archetype: "duelist", gear: { barding, helm } }).stamina).toBe(1);
  expect(rulesetSchema.safeParse(heavy(41)).success).toBe(true);
  expect(rulesetSchema.safeParse(heavy(40)).error?.issues).toMatchObject([{ path: ["archetypes"] }]);
});

test.each([
  ["a free attack", { meleeAttacks: mapRows(classic.meleeAttacks, { stamina: 0 }) }],
  ["a weight between twentieths", { impact: { ...classic.impact, accuracy: 0.33 } }],
  ["a fatigue threshold of 0", { fatigue: { below: { shareOfStart: 0 }, guardFloor: 1 } }],
])("a ruleset with %s is refused", (_, change) => {
  expect(rulesetSchema.safeParse({ ...classic, ...change }).success).toBe(false);
});
