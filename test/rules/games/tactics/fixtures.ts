import fc from "fast-check";
import { withChanges } from "../../../../src/rules/game/ruleset-changes.ts";
import { beginTurn } from "../../../../src/rules/games/tactics/flow.ts";
import { parseHex } from "../../../../src/rules/games/tactics/hex.ts";
import { tactics } from "../../../../src/rules/games/tactics/index.ts";
import { ARMORS, SPEEDS, TRAITS } from "../../../../src/rules/games/tactics/names.ts";
import { BUDGET, priceOfSquad } from "../../../../src/rules/games/tactics/squad.ts";

export const RULES = Object.fromEntries(tactics.rulesets.map(({ rules }) => [rules.id.replace("tactics-", ""), rules]));
export const RECRUIT = { armor: "light", speed: 6, traits: [] };
export const PLAIN = { units: [RECRUIT, RECRUIT, RECRUIT] };

export const hexes = (list) => (list ? list.split(" ").map(parseHex) : []);
export const changed = (changes, base = RULES.normal) => withChanges(base, changes, "custom");

export function deploy(rules = RULES.normal, squads = { a: PLAIN, b: PLAIN }, moves = { a: "line", b: "line" }) {
  return tactics.play(tactics.start(rules, squads), moves);
}

/**
 * Seat a's turn begins, with only the units named, each as a hex or as `{ at, ...changes to a plain recruit }`.
 * The board has only the obstacles given, and their mirror images.
 */
export function stage(placed, { rules = RULES.normal, obstacles = "", turn = 1 } = {}) {
  const battle = deploy(changed({ map: { obstacles: hexes(obstacles) } }, rules));
  const units = battle.units.flatMap((unit) => {
    const given = typeof placed[unit.id] === "string" ? { at: placed[unit.id] } : placed[unit.id];
    return given ? [{ ...unit, states: [], ...given, at: parseHex(given.at) }] : [];
  });
  return beginTurn({ ...battle, units }, turn, "a");
}

/** One unit in the middle of an empty board, with an enemy in range. */
export const alone = (unit, options) => stage({ a1: { at: "0,0", ...unit }, b1: "0,-5" }, options);

/** Plays moves for whoever's turn it is. An illegal one throws. */
export const played = (battle, ...moves) =>
  moves.reduce((now, move) => tactics.play(now, { [now.active]: move }), battle);

export const seen = (battle) => tactics.view(battle, null, false);
export const unit = (battle, id = "a1") => seen(battle).units.find((each) => each.id === id);
export const objection = (battle, move) => tactics.objection(battle, battle.active, move);
export const legal = (battle) => tactics.legal(battle, battle.active);
export const terms = (battle, id) =>
  Object.fromEntries(unit(battle, id).ap.terms.map(({ term, amount }) => [term, amount]));

const anyRecruit = fc.record({
  armor: fc.constantFrom(...ARMORS),
  speed: fc.constantFrom(...SPEEDS),
  traits: fc.subarray([...TRAITS], { maxLength: 2 }),
});

export const anySquad = fc
  .record({ units: fc.tuple(anyRecruit, anyRecruit, anyRecruit) })
  .filter((squad) => priceOfSquad(squad) <= BUDGET);
