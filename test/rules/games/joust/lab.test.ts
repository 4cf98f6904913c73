import { expect, test } from "vitest";
import { matchedPairs, wouldMatch } from "../../../../src/cli/balance/pairs.ts";
import { diceFrom } from "../../../../src/rules/game/dice.ts";
import { joust } from "../../../../src/rules/games/joust/index.ts";
import { advantageBetween, chanceBetween } from "../../../../src/rules/games/joust/lab/duel.ts";
import { fitStrength } from "../../../../src/rules/games/joust/lab/fit.ts";
import { keepsIdentities, search } from "../../../../src/rules/games/joust/lab/search.ts";
import { worthOfGear } from "../../../../src/rules/games/joust/lab/worth.ts";
import { gearScore, startingStats } from "../../../../src/rules/games/joust/loadout.ts";
import { ARCHETYPES, STATS } from "../../../../src/rules/games/joust/names.ts";
import { GridSolver } from "../../../../src/rules/games/joust/solver/grid-solver.ts";
import { solverAt, survey } from "../../../../src/rules/games/joust/solver/survey.ts";
import { worthOf } from "../../../../src/rules/games/joust/strength.ts";
import { bare, fullGear, RULESETS } from "./fixtures.ts";

const { classic, tourney, "tourney-geared": geared } = RULESETS;
const QUICK_MELEE = { ...tourney.melee, hitsToWin: 1 };
const SHORT = { ...tourney, passes: 2, melee: QUICK_MELEE };

test("tourney changes only numbers, and each archetype is still the best at what it was", () => {
  const withoutNumbers = (rules) =>
    JSON.stringify({ ...rules, id: "" }, (_, each) => (typeof each === "number" ? 0 : each));
  const bestAt = ({ archetypes }, stat) => ARCHETYPES.toSorted((x, y) => archetypes[y][stat] - archetypes[x][stat])[0];

  expect(withoutNumbers(tourney)).toBe(withoutNumbers(classic));
  for (const stat of STATS) expect(bestAt(tourney, stat)).toBe(bestAt(classic, stat));
  expect({ ...geared, id: "tourney", strength: undefined }).toEqual(tourney);
});

test.each([
  ["charger", "bulwark"],
  ["technician", "tactician"],
])("on a very fine grid, the grid solver agrees with the exact one on two passes of %s against %s", (a, b) => {
  const loadouts = { a: bare(a), b: bare(b) };
  const { setup, stamina } = joust.start(SHORT, loadouts);
  const solver = new GridSolver(setup, { stamina: 1, leads: 2000, meleeStamina: 1, fall: 1 });
  expect(solver.chance({ passesRidden: 0, stamina, lead: 0 })).toBeCloseTo(chanceBetween(SHORT, loadouts, "exact"), 2);
});

test("an advantage is the head start at which the favourite changes", () => {
  const loadouts = { a: { archetype: "duelist", gear: fullGear("common") }, b: bare("charger") };
  const { setup, stamina } = joust.start(SHORT, loadouts);
  const points = advantageBetween(SHORT, loadouts, "rough");
  const chance = (given) => solverAt("rough", setup).analyse({ passesRidden: 0, stamina, lead: -given * setup.one });

  expect(points).toBeGreaterThan(5);
  expect(chance(points - 0.5).guaranteed.a).toBeGreaterThan(0.5);
  expect(chance(points + 0.5).guaranteed.a).toBeLessThan(0.5);
  expect(advantageBetween(SHORT, { a: loadouts.b, b: loadouts.a }, "rough")).toBeCloseTo(-points, 0);
});

test("the solver counts the head start", () => {
  const rare = { archetype: "duelist", gear: fullGear("rare") };
  const better = { ...rare, gear: { ...rare.gear, lance: { rarity: "giga", secondary: "control" } } };
  const [without, evened] = [tourney, geared].map((rules) => chanceBetween(rules, { a: better, b: rare }, "rough"));
  expect(without).toBeGreaterThan(0.7);
  expect(Math.abs(evened - 0.5)).toBeLessThan(0.08);
});

test("a search lessens the shortfall, and reports the true figures of what it returns", async () => {
  const start = { ...SHORT, passes: 1, shift: { ...SHORT.shift, minStamina: 120 } };
  const rough = (rules, matchup) => survey(rules, matchup, "rough");
  const shortfalls = [];
  const onBetter = ({ shortfall }) => shortfalls.push(shortfall);
  const best = await search(start, { steps: 25, dice: diceFrom("test"), survey: rough, onBetter });
  const afresh = await search(best.rules, { steps: 0, dice: diceFrom("test"), survey: rough });

  expect(best.shortfall).toBeLessThan(shortfalls[0]);
  expect(shortfalls).toEqual(shortfalls.toSorted((x, y) => y - x));
  expect(best.balance).toEqual(afresh.balance);
  expect(keepsIdentities(start, best.rules)).toBe(true);
});

test.each([
  [{ momentum: 66 }, true],
  [{ momentum: 65 }, false],
  [{ momentum: 81 }, false],
])("a charger with %j keeps its identity: %s", (change, keeps) => {
  const archetypes = { ...classic.archetypes, charger: { ...classic.archetypes.charger, ...change } };
  expect(keepsIdentities(classic, { ...classic, archetypes })).toBe(keeps);
});

test("the fit finds a strength that was planted in the advantages", () => {
  const weights = { momentum: 2400, control: 1500, guard: 1100, initiative: 700, stamina: 900 };
  const planted = { weights, rested: 85, tiring: { momentum: 600, control: 400 }, headStart: 1 };
  const points = (loadout) =>
    (worthOf(planted, startingStats(tourney, loadout)) - worthOf(planted, tourney.archetypes[loadout.archetype])) / 1e6;
  const pairs = matchedPairs(tourney, "first fit", 40);
  const samples = pairs.map((loadouts) => ({ loadouts, advantage: points(loadouts.a) - points(loadouts.b) }));
  const { strength, error } = fitStrength(tourney, samples);

  expect([strength.rested, error]).toEqual([85, expect.closeTo(0, 1)]);
  for (const stat of STATS) expect(strength.weights[stat] * strength.headStart).toBeCloseTo(weights[stat], -0.5);
  expect(() => fitStrength(tourney, samples.slice(0, 3))).toThrow("too few");
});

test("a piece is measured against an empty slot, and the means group the pieces", async () => {
  const worth = await worthOfGear(classic, ({ a, b }) => gearScore(classic, a.gear) - gearScore(classic, b.gear));
  expect(worth.pieces).toHaveLength(154);
  expect(worth.rarities).toMatchObject({ common: 3, rare: 9, giga: 27 });
  expect([worth.slots.lance, worth.secondaries.stamina]).toEqual([14.4, 14.4]);
});

test("the pairs that check a fit are ones that the ladder would match, and share no loadout with the fit's", () => {
  const loadoutsIn = (pairs) => pairs.flatMap(({ a, b }) => [a, b]).map((each) => JSON.stringify(each));
  const checked = matchedPairs(geared, "check", 10);
  const fitted = ["first fit", "second fit"].flatMap((purpose) => loadoutsIn(matchedPairs(geared, purpose, 10)));

  expect(checked.filter((pair) => !wouldMatch(geared, pair))).toEqual([]);
  expect(wouldMatch(geared, { a: checked[0].a, b: bare("duelist") })).toBe(false);
  expect(loadoutsIn(checked).filter((each) => fitted.includes(each))).toEqual([]);
});
