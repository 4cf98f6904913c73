import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isResult } from "../../../../../src/rules/game/contract.ts";
import { ALL_SEATS, mapSeats } from "../../../../../src/rules/game/seats.ts";
import { arena } from "../../../../../src/rules/games/arena/index.ts";
import { anyCustom, anyLoadout, varied } from "../arbitraries.ts";
import { ALLOWED_PAIRS, SWITCHES, VARIANTS, withSwitches } from "./fixtures.ts";

const { advance, nextEventTick } = arena.live;
const RUNS = Number(process.env.VARIANT_RUNS ?? 3);

/** A small ground and little health, so that random inputs bring blows, falls and revivals. */
const cramped = (rules) => ({ ...rules, health: 4000, ground: { ...rules.ground, radius: 200, startGap: 200 } });
const withAnyNumbers = (keys) =>
  fc
    .tuple(anyCustom, ...keys.map((key) => varied(arena.rulesetSchema.shape[key].unwrap().unwrap(), SWITCHES[key])))
    .map(([rules, ...settings]) => ({ ...rules, ...Object.fromEntries(keys.map((key, n) => [key, settings[n]])) }))
    .map((rules) => (arena.teams(rules) ? { ...rules, finisher: null } : rules))
    .filter((rules) => arena.rulesetSchema.safeParse(rules).success);

const anyPair = fc.constantFrom(...ALLOWED_PAIRS);
const CASES = [
  ...VARIANTS.map((rules) => [rules.id, fc.constantFrom(cramped(rules), rules), RUNS]),
  ["two variants and the expansions", anyPair.map((pair) => cramped(withSwitches(...pair))), 4 * RUNS],
  ["custom numbers", anyPair.chain(withAnyNumbers), 4 * RUNS],
];

// In a beat, time passes and each seat makes the legal move that its number picks. Now and then a seat leaves.
const anyPick = fc.noBias(fc.nat(9999));
const anyBeat = fc.record({ wait: fc.nat(20), picks: fc.tuple(anyPick, anyPick, anyPick, anyPick), leaver: anyPick });
const fightsOn = (rules) =>
  fc.record({
    rules,
    loadouts: fc.record({ a: anyLoadout, b: anyLoadout, c: anyLoadout, d: anyLoadout }),
    beats: fc.array(anyBeat, { minLength: 70, maxLength: 70 }),
    dice: fc.array(anyPick, { minLength: 7, maxLength: 7 }),
  });

const isOver = (state) => isResult(arena.next(state));
const isLive = (state) => arena.next(state).kind === "live";
const stepTick = ({ tick, tickOffset }) => tick - tickOffset;
const viewersOf = ({ seats }) => [...seats, null];
const withoutRules = ({ rules: _, ...state }) => JSON.stringify(state);

/** Three picks in four leave out the walks, which are most of the list. */
function picked(state, seat, pick) {
  const legal = arena.legal(state, seat);
  const others = legal.filter((move) => !/^(walk|stop|target)/.test(move));
  const moves = pick % 4 > 0 && others.length > 0 ? others : legal;
  return moves[Math.floor(pick / 4) % moves.length];
}

/** The state after each beat. `roll` gets each draw's number, its sides, and the value that it would have had. */
function statesOf({ rules, loadouts, beats, dice }, { pass = advance, seen = (state) => state, roll } = {}) {
  let draws = 0;
  const die = (sides) => {
    const number = draws++;
    const value = (dice[number % dice.length] + number) % sides;
    return roll ? roll(number, sides, value) : value;
  };
  let state = seen(arena.start(rules, loadouts));
  return beats.map(({ wait, picks, leaver }) => {
    const moveOf = (seat) => picked(state, seat, picks[ALL_SEATS.indexOf(seat)]);
    const { kind, seats } = arena.next(state);
    if (kind === "live") {
      state = seen(pass(state, stepTick(state) + wait));
      for (const seat of seats) if (isLive(state)) state = seen(arena.play(state, { [seat]: moveOf(seat) }, die));
    } else if (kind)
      state = seen(arena.play(state, Object.fromEntries(seats.map((seat) => [seat, moveOf(seat)])), die));
    if (state.teams && leaver < 100 && !isOver(state)) state = seen(arena.leave(state, "c"));
    return state;
  });
}

function frozen(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const each of Object.values(value)) frozen(each);
  return Object.freeze(value);
}

/** What a client without the rules can work out, as the manual describes. */
function animated(view, tick) {
  const accrued = (rate) => Math.floor((rate * tick) / 20) - Math.floor((rate * view.tick) / 20);
  const moved = ({ position, velocity }, axis) => position[axis] + velocity[axis] * (tick - view.tick);
  const fighters = mapSeats(view.fighters, (each) => ({
    ...each,
    position: { x: moved(each, "x"), y: moved(each, "y") },
    stamina: Math.min(view.fullStamina, each.stamina + accrued(each.staminaRate)),
    meter: Math.max(0, each.meter - accrued(view.meterDecayRate)),
  }));
  return { ...view, tick, fighters };
}

/** Everything that a viewer is told, and when they will next be told something. */
const toldTo = (viewer, state) =>
  JSON.stringify([
    arena.view(state, viewer, false),
    arena.next(state),
    isLive(state) && nextEventTick(state),
    viewer && [
      arena.legal(state, viewer),
      ...["attack", "smash", "defense"].map((move) => arena.objection(state, viewer, move)),
    ],
  ]);

describe.each(CASES)("%s", (_, anyRules, numRuns) => {
  const check = (property) => fc.assert(fc.property(fightsOn(anyRules), property), { numRuns, endOnFailure: true });

  test("every match ends by its last tick, going from event to event and with silence in each step", () => {
    check((fight) => {
      let state = statesOf(fight).at(-1);
      for (let events = 0; events < 6200 && !isOver(state); events++) {
        const { seats, silence } = arena.next(state);
        if (isLive(state)) state = advance(state, nextEventTick(state));
        else state = arena.play(state, Object.fromEntries(seats.map((seat) => [seat, silence])));
      }
      expect([isOver(state), state.tick <= fight.rules.fightTicks]).toEqual([true, true]);
    });
  });

  test("a replay is exact however the time is split into calls, and no state is ever changed", () => {
    const tickByTick = (state, until) => {
      for (let tick = stepTick(state) + 1; tick <= until; tick++) state = advance(state, tick);
      return state;
    };
    check((fight) => {
      const replayed = statesOf(structuredClone(fight), { pass: tickByTick, seen: frozen });
      expect(replayed.map(withoutRules)).toEqual(statesOf(fight).map(withoutRules));
    });
  });

  test("a view fits its schema, shows nobody else's loadout or queued release, and holds until the next event", () => {
    check((fight) => {
      for (const [index, state] of statesOf(fight).entries()) {
        const viewer = viewersOf(state)[index % viewersOf(state).length];
        const view = arena.view(state, viewer, false);
        expect(JSON.stringify(arena.viewSchema.parse(view)).length).toBe(JSON.stringify(view).length);
        const exposed = state.seats.filter((seat) => view.fighters[seat].loadout || view.fighters[seat].action?.queued);
        expect(exposed).toEqual(viewer ? [viewer] : []);
        if (!isLive(state)) continue;
        const later = advance(state, nextEventTick(state) - 1);
        expect(isLive(later)).toBe(true);
        expect(JSON.stringify(arena.view(later, viewer, false))).toBe(JSON.stringify(animated(view, later.tick)));
      }
    });
  });
});

describe("no viewer is told anything different", () => {
  const containing = (key) =>
    fc.constantFrom(
      ...[[key], ...ALLOWED_PAIRS.filter((pair) => pair.includes(key))].map((keys) => withSwitches(...keys)),
    );
  const check = (key, property) =>
    fc.assert(fc.property(fightsOn(containing(key)), fc.nat(5), property), { numRuns: 3 * RUNS, endOnFailure: true });

  /** Plays the fight with one draw changed. Expects the two to look alike to everyone until `isDue(state)`. */
  function expectAlikeUntil(fight, changed, isDue) {
    const states = statesOf(fight);
    const others = statesOf(fight, { roll: (n, sides, value) => (n === changed ? (value + 1) % sides : value) });
    for (const [index, state] of states.entries()) {
      if (isDue(state)) return;
      for (const viewer of viewersOf(state)) expect(toldTo(viewer, others[index])).toBe(toldTo(viewer, state));
    }
  }

  test("if a later round of roulette is dealt differently", () => {
    check("roulette", (fight, n) => expectAlikeUntil(fight, n + 2, ({ tick }) => tick >= 200 * Math.floor(n / 2 + 1)));
  });

  test("if a quantum charge has drawn another strike", () => {
    check("quantum", (fight) => {
      for (const state of statesOf(fight)) {
        for (const seat of state.seats.filter((each) => state.fighters[each].action?.concealed)) {
          const fighter = state.fighters[seat];
          const concealed = fighter.action.concealed === "ranged" ? "smash" : "ranged";
          const other = {
            ...state,
            fighters: { ...state.fighters, [seat]: { ...fighter, action: { ...fighter.action, concealed } } },
          };
          for (const viewer of viewersOf(state)) expect(toldTo(viewer, other)).toBe(toldTo(viewer, state));
        }
      }
    });
  });

  test("if their opponent has made another prediction, until they start a skill", () => {
    check("prediction", (fight) => {
      for (const state of statesOf(fight).filter((each) => arena.next(each).name === "predict")) {
        const [one, another] = ["smash", "none"].map((a) => advance(arena.play(state, { a, b: "lunge" }), 50));
        for (const viewer of ["b", null]) expect(toldTo(viewer, one)).toBe(toldTo(viewer, another));
      }
    });
  });
});
