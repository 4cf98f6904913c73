import fc from "fast-check";
import { expect, test } from "vitest";
import { isResult } from "../../../../src/rules/game/contract.ts";
import { diceFrom } from "../../../../src/rules/game/dice.ts";
import { hexText } from "../../../../src/rules/games/tactics/hex.ts";
import { tactics } from "../../../../src/rules/games/tactics/index.ts";
import { AIMED, FORMATIONS, UNIT_IDS } from "../../../../src/rules/games/tactics/names.ts";
import { anySquad, changed, deploy, legal, objection, played, RULES, seen } from "./fixtures.ts";

const whole = (min, max) => fc.integer({ min, max });
const anyFormation = fc.constantFrom(...FORMATIONS);
const anyCustom = fc
  .record({
    turns: whole(1, 12),
    unit: fc.record({ health: whole(1, 120), morale: whole(1, 20), sanity: whole(1, 20) }),
    ap: fc.record({ base: whole(1, 5), healthPercent: whole(0, 100), morale: whole(0, 20), stunned: whole(0, 5) }),
    stun: fc.record({ range: whole(1, 24) }),
    psi: fc.record({ range: whole(1, 24) }),
  })
  .map((changes) => tactics.rulesetSchema.parse(changed(changes)));

const anyMatch = fc.record({
  rules: fc.oneof(fc.constantFrom(...Object.values(RULES)), anyCustom),
  squads: fc.record({ a: anySquad, b: anySquad }),
  formations: fc.record({ a: anyFormation, b: anyFormation }),
  picks: fc.infiniteStream(fc.noBias(fc.nat())),
});

/** Each position of a random match. The kind of action is drawn first, or nearly every action would be a move. */
function* positions({ rules, squads, formations, picks }) {
  const pick = (choices) => choices[picks.next().value % choices.length];
  const kindOf = (move) => move.slice(0, 3);
  let battle = deploy(rules, squads, formations);
  while (!isResult(tactics.next(battle))) {
    yield battle;
    const moves = legal(battle);
    const kind = pick([...new Set(moves.map(kindOf)), kindOf(moves[0])]);
    battle = played(battle, pick(moves.filter((move) => kindOf(move) === kind)));
  }
}

/** Checks every so many positions of some random matches. */
function always(check, { every, matches }) {
  const property = fc.property(anyMatch, (match) => {
    let count = 0;
    for (const battle of positions(match)) if (++count % every === 0) check(battle, count);
  });
  fc.assert(property, { numRuns: matches, endOnFailure: true });
}

test("random play ends within 15 actions a turn, and a living unit always has 1 to 5 AP, the sum of its terms", () => {
  const check = (battle, actions) => {
    expect(actions).toBeLessThanOrEqual(2 * 15 * battle.rules.turns);
    const { units } = seen(battle);
    const wrong = units.filter(({ health, ap: { terms, total, left } }) => {
      const [least, most] = health > 0 ? [1, 5] : [0, 0];
      const sum = terms.reduce((sum, { amount }) => sum + amount, 0);
      return total < least || total > most || total !== sum || left < 0 || left > total;
    });
    expect(wrong).toEqual([]);
  };
  always(check, { every: 1, matches: 12 });
});

const range = Array.from({ length: 23 }, (_, index) => index - 11);
const SPELLABLE = [
  "end",
  ...FORMATIONS,
  ...UNIT_IDS.flatMap((id) => [
    `recover/${id}`,
    ...AIMED.flatMap((action) => UNIT_IDS.map((target) => `${action}/${id}/${target}`)),
    ...range.flatMap((q) => range.map((r) => `move/${id}/${q},${r}`)),
  ]),
];

test("every listed move is accepted, and no other", () => {
  const check = (battle) => {
    const accepted = SPELLABLE.filter((move) => objection(battle, move) === null);
    expect(legal(battle).sort()).toEqual(accepted.sort());
  };
  always(check, { every: 41, matches: 6 });
});

test("the view fits its schema, has a name for each id, and never has two living units on one hex", () => {
  const check = (battle) => {
    const view = seen(battle);
    expect(tactics.viewSchema.parse(JSON.parse(JSON.stringify(view)))).toEqual(view);
    const ids = view.units.flatMap(({ id, armor, traits, states, ap }) => [
      ...[id, armor, ...traits, ...states],
      ...ap.terms.map(({ term }) => term),
    ]);
    expect([...ids, ...view.actions.map(({ action }) => action)].filter((id) => !tactics.names[id])).toEqual([]);
    const taken = view.units.filter(({ health }) => health > 0).map(({ at }) => hexText(at));
    expect(new Set(taken).size).toBe(taken.length);
  };
  always(check, { every: 11, matches: 5 });
});

test("the bot finds a legal move in any position, under any ruleset", () => {
  const check = (battle, count) => {
    const observation = { rules: battle.rules, seat: battle.active, view: seen(battle), step: tactics.next(battle) };
    expect(legal(battle)).toContain(tactics.bots.choose(observation, { dice: diceFrom(String(count)) }).move);
  };
  always(check, { every: 5, matches: 6 });
});

test("an option does what the view predicted, and leaves the position that it was played on as it was", () => {
  const check = (battle) => {
    const before = JSON.stringify(battle);
    for (const { move, target, cover, effects } of seen(battle).units.flatMap(({ options }) => options)) {
      const { actions, units } = played(battle, move);
      expect(actions.at(-1)).toMatchObject({ move, target, cover, effects });
      for (const effect of effects) {
        const [was, now] = [battle.units, units].map((each) => each.find(({ id }) => id === effect.unit));
        for (const stat of ["health", "morale", "sanity"]) expect(now[stat] - was[stat]).toBe(effect[stat]);
      }
    }
    expect(JSON.stringify(battle)).toBe(before);
  };
  always(check, { every: 11, matches: 5 });
});
