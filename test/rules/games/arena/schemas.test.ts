import { expect, test } from "vitest";
import { withChanges } from "../../../../src/rules/game/ruleset-changes.ts";
import { arena } from "../../../../src/rules/games/arena/index.ts";
import { INPUTS } from "../../../../src/rules/games/arena/objections.ts";
import { CORE, changed, FULL, stage } from "./fixtures.ts";

test("the built-in rulesets and the example loadout fit their schemas, and the full rules are the default", () => {
  expect([FULL.id, CORE.id]).toEqual(["arena-full", "arena-core"]);
  for (const { rules } of arena.rulesets) expect(arena.rulesetSchema.parse(rules)).toEqual(rules);
  expect(arena.loadoutSchema.parse(arena.exampleLoadout)).toEqual({ strength: 20, dexterity: 20, focus: 20 });
});

test.each([
  [{ fightTicks: 6001 }, "fightTicks"],
  [{ fightTicks: 0 }, "fightTicks"],
  [{ health: 0 }, "health"],
  [{ health: 1.5 }, "health"],
  [{ damage: { strengthDivisor: 0 } }, "damage.strengthDivisor"],
  [{ control: { focusDivisor: 40 } }, "control.focusDivisor"],
  [{ ground: { startGap: 2001 } }, "ground.startGap"],
  [{ ground: { steerTicks: 0 } }, "ground.steerTicks"],
  [{ skills: { attack: null } }, "skills.attack"],
  [{ skills: { attack: { recoveryTicks: 0 } } }, "skills.attack.recoveryTicks"],
  [{ skills: { attack: { damagePercent: 1e9 } } }, "skills.attack.damagePercent"],
  [{ skills: { attack: { beats: ["defense"] } } }, "skills.attack.beats.0"],
  [{ skills: { lunge: { minRange: 401 } } }, "skills.lunge.minRange"],
  [{ skills: { defense: { chargeTicks: 0 } } }, "skills.defense.chargeTicks"],
  [{ skills: { fireball: {} } }, "skills"],
  [{ feint: { refundPercent: 101 } }, "feint.refundPercent"],
])("a ruleset changed by %j is refused at %s", (changes, path) => {
  const { error } = arena.rulesetSchema.safeParse(withChanges(FULL, changes, "custom"));
  expect(error.issues[0].path.join(".")).toBe(path);
});

test("a custom ruleset can turn one expansion on or off", () => {
  const feints = (rules) => stage(rules).send("a", "smash").objection("a", "cancel") === null;
  expect(feints(changed(CORE, { feint: FULL.feint }))).toBe(true);
  expect(feints(changed(FULL, { feint: null }))).toBe(false);
});

test.each([
  [{ strength: 20, dexterity: 20, focus: 21 }, /must add up to 60, and these make 61/],
  [{ strength: 0, dexterity: 0, focus: 0 }, /must add up to 60, and these make 0/],
  [{ strength: 41, dexterity: 19, focus: 0 }, /whole number from 0 to 40/],
  [{ strength: -1, dexterity: 31, focus: 30 }, /whole number from 0 to 40/],
  [{ strength: 20.5, dexterity: 19.5, focus: 20 }, /whole number from 0 to 40/],
  [{ strength: 30, dexterity: 30 }, /whole number from 0 to 40/],
  [{ strength: 20, dexterity: 20, focus: 20, luck: 1 }, /luck/],
])("the loadout %j is refused", (loadout, message) => {
  expect(arena.loadoutSchema.safeParse(loadout).error.issues[0].message).toMatch(message);
});

test("every part of every input has a name", () => {
  expect(INPUTS.flatMap((input) => input.split("/")).filter((id) => !arena.names[id])).toEqual([]);
  expect([arena.names["guard-break"], arena.names.nw]).toEqual(["Guard Break", "Northwest"]);
});
