import { expect, test } from "vitest";
import { gearScore, loadoutSchema, startingStats } from "../../../../src/rules/games/joust/loadout.ts";
import { RARITIES } from "../../../../src/rules/games/joust/names.ts";
import { fullGear, RULESETS } from "./fixtures.ts";

const { classic, expanded } = RULESETS;
const piece = (rarity, secondary) => ({ rarity, secondary });

function bonuses(rules, gear) {
  const stats = Object.entries(startingStats(rules, { archetype: "duelist", gear }));
  return Object.fromEntries(stats.filter(([, value]) => value !== 60).map(([stat, value]) => [stat, value - 60]));
}

test("a piece adds its primary and its chosen secondary, and takes its penalty", () => {
  expect(bonuses(classic, { lance: piece("epic", "control") })).toEqual({ momentum: 9, control: 5, guard: -3 });
});

test("a secondary and a penalty on the same stat both count", () => {
  expect(bonuses(classic, { barding: piece("giga", "stamina") })).toEqual({ guard: 16, stamina: 5 });
});

test("gear score runs from 0 with nothing to 297 with giga everywhere, in every ruleset", () => {
  for (const rules of Object.values(RULESETS)) {
    const scores = [{}, ...RARITIES.map((rarity) => fullGear(rarity))].map((gear) => gearScore(rules, gear));
    expect(scores).toEqual([0, 33, 66, 99, 154, 209, 253, 297]);
  }
});

test("diminishing returns round a bonus down and leave a penalty whole", () => {
  expect(bonuses(expanded, { lance: piece("giga", "control") })).toEqual({ momentum: 14, control: 10, guard: -6 });
});

test("diminishing returns give 50 for any bonus past 100", () => {
  const { lance: _, ...gear } = fullGear("giga", (choices) => (choices.includes("guard") ? "guard" : choices[0]));

  expect(bonuses(classic, gear).guard).toBe(113);
  expect(bonuses({ ...expanded, sets: [] }, gear).guard).toBe(50);
});

function setBonuses(gear) {
  const [withSets, without] = [expanded, { ...expanded, sets: [] }].map((rules) => bonuses(rules, gear));
  const gains = Object.keys({ ...withSets, ...without }).map((stat) => [
    stat,
    (withSets[stat] ?? 0) - (without[stat] ?? 0),
  ]);
  return Object.fromEntries(gains.filter(([, gain]) => gain !== 0));
}

test.each([
  ["momentum", ["chamfron", "barding", "horseshoes"]],
  ["control", ["saddle", "stirrups", "reins"]],
  ["guard", ["helm", "armor", "gauntlets"]],
  ["initiative", ["lance", "shield"]],
])("the %s set pays by its lowest rarity, and only when complete", (stat, [first, ...rest]) => {
  const others = Object.fromEntries(rest.map((slot) => [slot, fullGear("giga")[slot]]));
  const paid = RARITIES.map((rarity) => setBonuses({ ...others, [first]: fullGear(rarity)[first] }));

  expect(paid).toEqual([1, 1, 2, 2, 3, 3, 4].map((bonus) => ({ [stat]: bonus })));
  expect(setBonuses(others)).toEqual({});
});

test("a loadout without gear has empty gear", () => {
  expect(loadoutSchema.parse({ archetype: "bulwark" })).toEqual({ archetype: "bulwark", gear: {} });
});

test.each([
  ["an unknown archetype", { archetype: "wizard" }],
  ["an unknown slot", { archetype: "duelist", gear: { cape: piece("rare", "guard") } }],
  ["an unknown rarity", { archetype: "duelist", gear: { lance: piece("mythic", "control") } }],
  ["a secondary that the slot does not offer", { archetype: "duelist", gear: { lance: piece("rare", "stamina") } }],
  ["stats of its own", { archetype: "duelist", stats: { guard: 999 } }],
])("a loadout with %s is refused", (_, loadout) => {
  expect(loadoutSchema.safeParse(loadout).success).toBe(false);
});
