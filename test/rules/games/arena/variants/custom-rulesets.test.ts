import { expect, test } from "vitest";
import { withChanges } from "../../../../../src/rules/game/ruleset-changes.ts";
import { arena } from "../../../../../src/rules/games/arena/index.ts";
import { CORE, changed, FULL, stage } from "../fixtures.ts";
import { ALLOWED_PAIRS, rulesOf, SWITCHES, VARIANTS, variant } from "./fixtures.ts";

const refusalOf = (rules, changes) => {
  const [{ path, message }] = arena.rulesetSchema.safeParse(withChanges(rules, changes, "custom")).error.issues;
  return `${path.join(".")}: ${message}`;
};

test("there are ten variants, and only roulette and quantum use dice", () => {
  expect(VARIANTS.map(({ id }) => id.replace("arena-", "")).join(" ")).toBe(
    "roulette mirror combo-breaker draft boss prediction quantum teams permadeath wager",
  );
  const rulesets = arena.rulesets.map(({ rules }) => rules);
  expect(rulesets.filter(arena.usesDice)).toEqual([rulesOf("roulette"), rulesOf("quantum")]);
});

test("a custom ruleset can turn a variant on, change its numbers, or turn it off", () => {
  const cursed = (rules) => stage(rules).send("a", "smash").send("b", "smash").a.cooldowns.smash;
  expect(cursed(changed(FULL, { mirror: { barTicks: 7 } }))).toBe(7);
  expect(cursed(changed(rulesOf("mirror"), { mirror: null }))).toBeUndefined();
  expect(stage(changed(rulesOf("boss"), { boss: null })).view).toEqual(stage(CORE).view);
});

test("these pairs can be combined, and no others", () => {
  expect(ALLOWED_PAIRS.map((pair) => pair.join("+")).join(" ")).toBe(
    [
      "roulette+mirror roulette+comboBreaker",
      "mirror+comboBreaker mirror+draft mirror+prediction mirror+permadeath mirror+wager",
      "comboBreaker+draft comboBreaker+boss comboBreaker+prediction comboBreaker+quantum comboBreaker+teamFight",
      "comboBreaker+permadeath comboBreaker+wager",
      "draft+prediction draft+wager prediction+permadeath quantum+wager permadeath+wager",
    ].join(" "),
  );
});

test.each([
  [
    "roulette",
    { permadeath: SWITCHES.permadeath },
    "roulette: Cannot be combined with permadeath, which changes which skills a fighter may start",
  ],
  ["boss", { wager: SWITCHES.wager }, "wager: Cannot be combined with boss, which changes the number of fighters"],
  ["teams", { finisher: FULL.finisher }, "teamFight: A finisher needs exactly two fighters: set finisher to null"],
  [
    "mirror",
    { draft: SWITCHES.draft },
    "draft: Its bans and picks need 10 skills besides Attack, and the ruleset has 6",
  ],
  ["wager", { wager: { purse: 105 } }, "wager: The purse must be a whole number of betUnits, and at most 100 of them"],
  ["wager", { wager: { purse: 1010 } }, "wager: The purse must be a whole number of betUnits, and at most 100 of them"],
  ["wager", { wager: { betUnit: 0 } }, "wager.betUnit: Too small"],
  ["roulette", { roulette: { roundTicks: 99 } }, "roulette.roundTicks: Too small"],
  ["mirror", { quantum: {} }, "quantum.strikes: "],
])("arena-%s changed by %j is refused", (name, changes, refusal) => {
  expect(refusalOf(rulesOf(name), changes)).toContain(refusal);
});

test("a draft comes before the first bet", () => {
  const fight = variant(changed(rulesOf("draft"), { draft: { bans: 0, picks: 1 }, wager: SWITCHES.wager }));
  expect(fight.choose({ a: "smash" }).choose({ b: "lunge" }).next.name).toBe("bet");
});

test("a skill started in the round before is not mirrored", () => {
  const bets = { a: "bet/10", b: "bet/10" };
  const fight = variant(changed(rulesOf("wager"), { mirror: SWITCHES.mirror })).choose(bets);
  expect(fight.wait(199).send("a", "smash").wait(1).choose(bets).send("b", "smash").lost).toEqual({ a: 0, b: 0 });
});

test("an unknown input is answered with the ones that the ruleset adds", () => {
  expect(variant("combo-breaker").objection("a", "jump")).toMatch(/This ruleset also has: combo-breaker\.$/);
  expect(stage(CORE).objection("a", "combo-breaker")).toMatch(/^Send walk\/WAY .* finisher\.$/);
});

test.each(VARIANTS)("every word in the steps and moves of $id has a name", (rules) => {
  const fight = variant(rules, { roll: () => 0 });
  const words = [fight.next.name, ...fight.legal("a").flatMap((move) => move.split("/"))];
  expect(words.filter((word) => !arena.names[word] && !/^\d+$/.test(word))).toEqual([]);
});
