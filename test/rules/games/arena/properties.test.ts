import fc from "fast-check";
import { expect, test } from "vitest";
import { isResult } from "../../../../src/rules/game/contract.ts";
import { other, SEATS } from "../../../../src/rules/game/seats.ts";
import { arena } from "../../../../src/rules/games/arena/index.ts";
import { SKILLS } from "../../../../src/rules/games/arena/names.ts";
import { INPUTS } from "../../../../src/rules/games/arena/objections.ts";
import { anyBuiltIn, anyCustom, anyLoadout } from "./arbitraries.ts";

const { advance, nextEventTick } = arena.live;

const anyInput = fc.oneof(
  fc.constantFrom(...INPUTS),
  fc.constantFrom(...SKILLS),
  fc.constantFrom("walk/toward", "attack", "release", "finisher"),
);
// Left to chance, two blows would hardly ever fall together.
const anyBeat = fc.oneof(
  fc.record({ wait: fc.nat(12), a: anyInput, b: anyInput }),
  fc.tuple(fc.nat(12), anyInput).map(([wait, input]) => ({ wait, a: input, b: input })),
);
const atCloseQuarters = (rules) => ({ ...rules, ground: { ...rules.ground, radius: 200, startGap: 200 } });
const anyFight = fc.record({
  rules: fc.oneof(anyBuiltIn, anyBuiltIn.map(atCloseQuarters), anyCustom),
  loadouts: fc.record({ a: anyLoadout, b: anyLoadout }).map(({ a, b }) => ({ a, b: a.focus % 2 ? a : b })),
  beats: fc.array(anyBeat, { minLength: 60, maxLength: 120 }),
});

const check = (numRuns, property) => fc.assert(fc.property(anyFight, property), { numRuns });
const isOver = (state) => isResult(arena.next(state));

/** The state after each beat, in which time passes and then each seat's input is played if it is legal. */
function statesOf({ rules, loadouts, beats }, { pass = advance, order = SEATS, seen = (state) => state } = {}) {
  let state = seen(arena.play(arena.start(rules, loadouts), { a: "ready", b: "ready" }));
  return beats.map((beat) => {
    state = seen(pass(state, state.tick + beat.wait));
    for (const seat of order) {
      if (!arena.objection(state, seat, beat[seat])) state = seen(arena.play(state, { [seat]: beat[seat] }));
    }
    return state;
  });
}

/** Much quicker than comparing whole states, which hold their ruleset. */
const withoutRules = ({ rules: _, ...state }) => JSON.stringify(state);

function frozen(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const each of Object.values(value)) frozen(each);
  return Object.freeze(value);
}

test("a replay gives the same states however the time is split into calls", () => {
  const inPiecesOf = (ticks) => (state, until) => {
    for (let tick = state.tick + ticks; tick < until; tick += ticks) state = advance(state, tick);
    return advance(state, until);
  };
  check(25, (fight) => {
    const whole = statesOf(fight).map(withoutRules);
    for (const ticks of [1, 3]) expect(statesOf(fight, { pass: inPiecesOf(ticks) }).map(withoutRules)).toEqual(whole);
  });
});

test("two inputs in one tick give the same state in either order, and no state is ever changed", () => {
  check(25, (fight) => {
    const reversed = statesOf(structuredClone(fight), { order: ["b", "a"], seen: frozen });
    expect(reversed.map(withoutRules)).toEqual(statesOf(fight).map(withoutRules));
  });
});

test("swapping the seats mirrors the fight", () => {
  const flipped = (input) => input.replace(/^(walk\/[ns]?)([ew])$/, (_, way, side) => way + (side === "e" ? "w" : "e"));
  const flip = ({ x, y }) => ({ x: 0 - x, y });
  const mirrored = (each) => ({
    ...each,
    position: flip(each.position),
    velocity: flip(each.velocity),
    facing: flip(each.facing),
    walk: each.walk && flipped(`walk/${each.walk}`).slice("walk/".length),
  });
  const sorted = (each) => ({ ...each, states: Object.entries(each.states).sort() });
  const told = (...fighters) => JSON.stringify(fighters.map(sorted));
  check(30, (fight) => {
    const swapped = statesOf({
      rules: fight.rules,
      loadouts: { a: fight.loadouts.b, b: fight.loadouts.a },
      beats: fight.beats.map(({ wait, a, b }) => ({ wait, a: flipped(b), b: flipped(a) })),
    });
    const states = statesOf(fight);
    expect(swapped.map(({ fighters: { a, b }, ties }) => [told(mirrored(b), mirrored(a)), ties])).toEqual(
      states.map(({ fighters: { a, b }, ties }) => [told(a, b), ties]),
    );
    const [result, mirror] = [states, swapped].map((each) => arena.next(advance(each.at(-1), 6000)));
    expect(mirror).toEqual({ ...result, winner: result.winner && other(result.winner) });
  });
});

/** What a client without the rules can work out, as the manual describes. */
function animated(view, tick) {
  const accrued = (rate) => Math.floor((rate * tick) / 20) - Math.floor((rate * view.tick) / 20);
  const moved = ({ position, velocity }, axis) => position[axis] + velocity[axis] * (tick - view.tick);
  const fighter = (each) => ({
    ...each,
    position: { x: moved(each, "x"), y: moved(each, "y") },
    stamina: Math.min(view.fullStamina, each.stamina + accrued(each.staminaRate)),
    meter: Math.max(0, each.meter - accrued(view.meterDecayRate)),
  });
  return { ...view, tick, fighters: { a: fighter(view.fighters.a), b: fighter(view.fighters.b) } };
}

test("until the next event, a view is enough to work out every later view", () => {
  check(25, (fight) => {
    for (const state of statesOf(fight).filter((each) => !isOver(each))) {
      const quiet = nextEventTick(state) - 1;
      expect(quiet).toBeGreaterThanOrEqual(state.tick);
      const later = advance(state, quiet);
      expect(isOver(later)).toBe(false);
      const [before, after] = [state, later].map((each) => arena.view(each, null, false));
      expect(JSON.stringify(after)).toBe(JSON.stringify(animated(before, quiet)));
    }
  });
});

test("every fight ends within five minutes, going from event to event", () => {
  check(30, (fight) => {
    let state = statesOf(fight).at(-1);
    for (let events = 0; events < 6000 && !isOver(state); events++) state = advance(state, nextEventTick(state));
    expect(isOver(state)).toBe(true);
    expect(state.tick).toBeLessThanOrEqual(Math.min(6000, fight.rules.fightTicks));
  });
});

test("the legal inputs are those without an objection, and each can be played", () => {
  check(8, (fight) => {
    for (const state of statesOf(fight)) {
      const legal = arena.legal(state, "a");
      expect(legal.join()).toBe(INPUTS.filter((input) => arena.objection(state, "a", input) === null).join());
      expect(legal.every((input) => arena.play(state, { a: input }).fighters.a.stamina >= 0)).toBe(true);
    }
  });
});

test("a view fits its schema in under 1.5 KB, with whole amounts in range and both fighters on the ground", () => {
  check(30, (fight) => {
    for (const state of statesOf(fight)) {
      const view = arena.view(state, "a", false);
      const inRange = Object.values(arena.viewSchema.parse(view).fighters).every(
        ({ health, stamina, position: { x, y } }) =>
          health <= view.fullHealth && stamina <= view.fullStamina && x * x + y * y <= view.radius ** 2,
      );
      expect(inRange).toBe(true);
      expect(JSON.stringify(view).length).toBeLessThan(1536);
    }
  });
});
