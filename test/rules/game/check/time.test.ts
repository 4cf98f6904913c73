import { describe, expect, test } from "vitest";
import { auction, race } from "../small-games.ts";
import { errorFrom, expectPass } from "./helpers.ts";

const TOO_LONG = /never ends, or is too long: it has filled the referee's log of 20000 entries/;
const withClock = (changes) => ({ ...race, live: { ...race.live, ...changes } });

/** Each seat plays one of three moves, and the step repeats whenever `repeats` says so. */
const repeating = (repeats) => ({
  ...auction,
  next: (state) => ({ ...auction.next(state), ...(state.lotsLeft > 0 && { silence: "1" }) }),
  legal: () => ["0", "1", "2"],
  objection: (_state, _seat, move) => (["0", "1", "2"].includes(move) ? null : "No."),
  play: (state, moves) => (repeats(moves) ? state : { ...state, lotsLeft: 0 }),
});

describe("a match that never ends", () => {
  test.each([
    ["always first", "0"],
    ["always silent", "1"],
    ["always last", "2"],
  ])("only if both players are %s", async (player, move) => {
    const { message, reproduction } = await errorFrom(repeating(({ a, b }) => a === move && b === move));
    expect(message).toMatch(TOO_LONG);
    expect(reproduction.players).toEqual({ a: player, b: player });
    expect(message.split("\n").length).toBeLessThan(80);
  });

  test("a live step that waits for an input", async () => {
    const { message, reproduction } = await errorFrom({
      ...withClock({ nextEventTick: ({ tick }) => tick + 10, advance: (state, tick) => ({ ...state, tick }) }),
      next: (state) => race.next({ ...state, tick: state.ahead.a > 0 ? 30 : 0 }),
    });
    expect(message).toMatch(TOO_LONG);
    expect(reproduction.players.a).toBe("always silent");
  });

  test("or that ends, but does not fit the log", async () => {
    const lasting = (lotsLeft) => ({
      ...repeating(() => true),
      rulesets: [auction.rulesets[0]],
      start: (...args) => ({ ...auction.start(...args), lotsLeft }),
      play: (state) => ({ ...state, lotsLeft: state.lotsLeft - 1 }),
    });
    // Two joins, and then two commitments and two reveals in each step.
    await expectPass(lasting(4999), { rounds: 1 });
    expect((await errorFrom(lasting(5000))).message).toMatch(TOO_LONG);
  });
});

describe("the live clock", () => {
  test("passes when it is correct", () => expectPass(race));

  test.each([
    ["counts its calls", (state) => (state.wind ?? 0) + 1],
    ["rounds in each call", (state, tick) => (state.wind ?? 0) + Math.floor((tick - state.tick) / 3)],
    ["goes wrong only over a long span", (state, tick) => (state.wind ?? 0) + Math.min(tick - state.tick, 15)],
  ])("an advance that %s", async (_, wind) => {
    const advance = (state, tick) => ({ ...race.live.advance(state, tick), wind: wind(state, tick) });
    const { message } = await errorFrom(withClock({ advance }));
    expect(message).toMatch(/live\.advance depends on how the time is split into calls\. At tick \d+.*state\.wind/);
  });

  test.each([
    [({ tick }) => tick, /nextEventTick must return a later tick than the current one, 0/],
    [() => 5, /later tick than the current one, 5/],
    [() => 2.5, /nextEventTick returned 2\.5/],
    [() => undefined, /nextEventTick returned undefined/],
  ])("a nextEventTick of %s", async (nextEventTick, message) => {
    expect((await errorFrom(withClock({ nextEventTick }))).message).toMatch(message);
  });

  test("a live step whose name the next step keeps", async () => {
    const next = (state) => ({ ...race.next({ ...state, tick: 0 }), ...(state.tick > 10 && { kind: "sealed" }) });
    expect((await errorFrom({ ...race, next })).message).toMatch(/followed by a step of the same name/);
  });
});
