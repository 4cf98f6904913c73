import fc from "fast-check";
import { isResult } from "../../../../src/rules/game/contract.ts";
import { CLASSIC } from "../../../../src/rules/games/joust/classic.ts";
import { joust } from "../../../../src/rules/games/joust/index.ts";
import { ARCHETYPES, RARITIES, SLOTS } from "../../../../src/rules/games/joust/names.ts";

export const RULESETS = Object.fromEntries(joust.rulesets.map(({ rules }) => [rules.id, rules]));

export const bare = (archetype) => ({ archetype, gear: {} });

export const fullGear = (rarity, pick = (choices) => choices[0]) =>
  Object.fromEntries(SLOTS.map((slot) => [slot, { rarity, secondary: pick(CLASSIC.slots[slot].secondaries) }]));

/** Two duelists, whose stats are all 60, each with some stats replaced. */
export function duel(a = {}, b = {}, rules = CLASSIC) {
  const { duelist } = rules.archetypes;
  const archetypes = { ...rules.archetypes, charger: { ...duelist, ...a }, breaker: { ...duelist, ...b } };
  return joust.start({ ...rules, archetypes }, { a: bare("charger"), b: bare("breaker") });
}

/** Plays one pass or round, in which nobody shifts. */
export function exchange(state, a, b = a) {
  let after = joust.play(state, { a, b });
  while (joust.next(after).name === "shift") {
    after = joust.play(after, Object.fromEntries(joust.next(after).seats.map((seat) => [seat, "hold"])));
  }
  return after;
}

/** Both on foot, with no penalties. */
export function onFoot(state) {
  const none = { momentum: 0, control: 0, guard: 0, initiative: 0 };
  return { ...state, phase: { name: "melee", penalties: { a: none, b: none } } };
}

export const uncovered = (state) => joust.view(state, null, true);

const anyPiece = (slot) =>
  fc.record({ rarity: fc.constantFrom(...RARITIES), secondary: fc.constantFrom(...CLASSIC.slots[slot].secondaries) });

export const anyGear = fc.record(Object.fromEntries(SLOTS.map((slot) => [slot, anyPiece(slot)])), {
  requiredKeys: [],
  noNullPrototype: true,
});
export const anyLoadout = fc.record(
  { archetype: fc.constantFrom(...ARCHETYPES), gear: anyGear },
  { noNullPrototype: true },
);
export const anyLoadouts = fc.record({ a: anyLoadout, b: anyLoadout });
export const anyBuiltIn = fc.constantFrom(...Object.values(RULESETS));
export const anyPicks = fc.array(fc.nat(17), { minLength: 40, maxLength: 40 });

/** Every state of a whole match, and the moves between them. It gives up after `limit` steps. */
export function playOut(rules, loadouts, picks, limit = 1000) {
  const states = [joust.start(rules, loadouts)];
  const moves = [];
  let picked = 0;
  while (moves.length < limit) {
    const state = states.at(-1);
    const next = joust.next(state);
    if (isResult(next)) return { states, moves, result: next };
    const choose = (legal) => legal[picks[picked++ % picks.length] % legal.length];
    moves.push(Object.fromEntries(next.seats.map((seat) => [seat, choose(joust.legal(state, seat))])));
    states.push(joust.play(state, moves.at(-1)));
  }
  return { states, moves, result: null };
}
