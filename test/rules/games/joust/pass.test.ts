import { describe, expect, test } from "vitest";
import { joust } from "../../../../src/rules/games/joust/index.ts";
import { duel, exchange, RULESETS, uncovered } from "./fixtures.ts";

const POINT = "standard/coup-de-pointe";
const FORT = "standard/coup-fort";

function asked(start, a, b) {
  const steps = [];
  for (let state = joust.play(start, { a, b }); joust.next(state).name === "shift"; state = joust.play(state, {})) {
    const { kind, seats } = joust.next(state);
    steps.push(`${kind} ${seats}`);
  }
  return steps;
}

describe("shifting", () => {
  test.each([
    ["slow", 15],
    ["standard", 40],
    ["fast", 65],
  ])("at %s speed, a rider is asked with exactly enough control and not with one less", (speed, control) => {
    const move = `${speed}/coup-de-pointe`;
    expect(asked(duel({ control }, { control: control - 1 }), move, move)).toEqual(["open a"]);
  });

  test("a rider needs 10 stamina, counted after the speed", () => {
    const state = duel({ control: 400, stamina: 14 }, { control: 400, stamina: 15 });
    expect(asked(state, "fast/coup-fort", "fast/coup-fort")).toEqual(["open b"]);
  });

  test("the rider with more initiative, speed included, decides last", () => {
    expect(asked(duel({ initiative: 61 }), POINT, POINT)).toEqual(["open b", "open a"]);
    expect(asked(duel({ initiative: 61 }), "slow/coup-de-pointe", POINT)).toEqual(["open a", "open b"]);
  });

  test("riders with equal initiative decide in secret, together", () => {
    expect(asked(duel(), POINT, POINT)).toEqual(["sealed a,b"]);
  });

  test("the second rider sees the first one's shift", () => {
    const declared = joust.play(duel({ initiative: 61 }), { a: POINT, b: POINT });
    const { current } = joust.view(joust.play(declared, { b: "coup-fort" }), "a", false);

    expect(current.b).toEqual({ speed: "standard", declared: "coup-de-pointe", attack: "coup-fort" });
  });

  test("a rider may hold or take any attack but the declared one", () => {
    const state = joust.play(duel(), { a: POINT, b: FORT });

    expect(joust.legal(state, "a")).toHaveLength(6);
    expect(joust.objection(state, "a", "hold")).toBeNull();
    expect(joust.objection(state, "a", "coup-de-pointe")).toMatch(/Choose one of: hold, coup-fort/);
  });

  test.each([
    ["hold", 40, 70, 28],
    ["course-de-lance", 35, 65, 25],
    ["coup-fort", 28, 60, 8],
  ])(
    "%s is paid for before the hit, and only the final attack after it",
    (move, staminaBefore, initiative, stamina) => {
      const state = joust.play(joust.play(duel({ stamina: 40 }), { a: POINT, b: FORT }), { a: move });
      const why = { staminaBefore, fatigue: staminaBefore / 40, effective: { initiative } };

      expect(uncovered(state).passes[0].a).toMatchObject({ stamina, why });
      expect(uncovered(exchange(state, FORT)).passes[1].a.why.effective.initiative).toBe(70);
    },
  );
});

describe("stamina", () => {
  test("Slow lifts it above the start", () => {
    expect(uncovered(exchange(duel(), "slow/coup-fort")).passes[0].a.why.staminaBefore).toBe(65);
  });

  test("it stops at 0, and Slow brings a spent rider back", () => {
    const spent = exchange(duel({ stamina: 3 }, { stamina: 3 }), "fast/coup-fort");
    const [first, second] = uncovered(exchange(spent, "slow/coup-fort")).passes;

    expect(first.a).toMatchObject({ stamina: 0, why: { staminaBefore: 0, fatigue: 0 } });
    expect(second.a.why).toMatchObject({ staminaBefore: 5, fatigue: 0.125 });
  });
});

describe("unseating", () => {
  const strong = { control: 120, guard: 75, stamina: 40 };

  test("a margin of exactly the threshold unseats, and the pass still scores", () => {
    const state = exchange(duel(strong), FORT);
    const { passes, score } = uncovered(state);

    expect(passes[0]).toMatchObject({ margin: 28.5, b: { why: { unseatThreshold: 28.5 } }, unseated: "b" });
    expect(score).toEqual({ a: passes[0].a.impact, b: passes[0].b.impact });
    expect(joust.next(state).name).toBe("melee");
  });

  test("a margin just short of the threshold does not", () => {
    const state = exchange(duel(strong, { stamina: 61 }), FORT);

    expect(uncovered(state).passes[0]).toMatchObject({ margin: 28.5, unseated: null, carryover: null });
    expect(joust.next(state).name).toBe("declare");
  });

  test("the fallen rider loses a third, a quarter and a fifth of the margin, before fatigue", () => {
    const { passes, rounds } = uncovered(exchange(exchange(exchange(duel(strong), FORT), "guard-high"), "guard-high"));

    expect(passes[0].carryover).toEqual({ momentum: -9, control: -7, guard: -5 });
    expect(rounds.map(({ b }) => b.why.effective)).toEqual([
      { momentum: 46, control: 58, guard: 75, initiative: 60 },
      { momentum: 36.8, control: 46.4, guard: 75, initiative: 60 },
    ]);
  });

  test("a fall in the last pass leads to melee too", () => {
    expect(joust.next(exchange(duel(strong, {}, { ...RULESETS.classic, passes: 1 }), FORT)).name).toBe("melee");
  });
});

describe("after five passes", () => {
  const fivePasses = (start) => [1, 2, 3, 4, 5].reduce((state) => exchange(state, "slow/port-de-lance"), start);

  test("the higher score wins, however slim the lead", () => {
    expect(joust.next(fivePasses(duel({}, { initiative: 61 })))).toEqual({ winner: "b", reason: "points" });
  });

  test("an exact tie between unlike riders leads to melee with no penalties", () => {
    const state = fivePasses(duel({ initiative: 63 }, { guard: 62 }));
    const { a, b } = uncovered(exchange(state, "guard-high")).rounds[0];

    expect(joust.next(state).name).toBe("melee");
    expect([a.why.effective.guard, b.why.effective.guard]).toEqual([80, 82]);
  });
});
