// Small, correct games. A test breaks one by replacing a member.
import { z } from "zod";
import { bySeat, bySeatSchema, defineGame, leader, objectionUnlessListed } from "../../../src/rules/game/index.ts";

export const bidsUpTo = (coins) => Array.from({ length: coins + 1 }, (_, bid) => String(bid));

/** Three sealed bids from a secret purse. */
export const auction = defineGame({
  id: "auction",
  rulesets: [
    { description: "Five coins.", rules: { id: "auction-poor", coins: 5 } },
    { description: "Nine coins.", rules: { id: "auction-rich", coins: 9 } },
  ],
  exampleLoadout: { savings: 1 },
  rulesetSchema: z.strictObject({ id: z.string(), coins: z.int().min(1).max(20) }),
  loadoutSchema: z.strictObject({ savings: z.int().min(0).max(3).default(0) }),
  viewSchema: z.object({ lotsLeft: z.int(), won: bySeatSchema(z.int()), purse: z.int().min(0).nullable() }),
  normalize: () => ({ savings: 0 }),
  start: ({ coins }, loadouts) => ({
    lotsLeft: 3,
    won: { a: 0, b: 0 },
    purses: bySeat((seat) => coins + loadouts[seat].savings),
  }),
  next: ({ lotsLeft, won }) =>
    lotsLeft === 0
      ? { winner: leader(won), reason: "lots" }
      : { name: "bid", kind: "sealed", seats: ["a", "b"], silence: "0" },
  legal: ({ purses }, seat) => bidsUpTo(purses[seat]),
  objection: ({ purses }, seat, move) => objectionUnlessListed(bidsUpTo(purses[seat]), move),
  play(state, moves) {
    const bids = bySeat((seat) => Number(moves[seat]));
    return {
      ...state,
      lotsLeft: state.lotsLeft - 1,
      won: bySeat((seat) => state.won[seat] + Number(leader(bids) === seat)),
      purses: bySeat((seat) => state.purses[seat] - bids[seat]),
    };
  },
  view: ({ lotsLeft, won, purses }, viewer) => ({ lotsLeft, won, purse: viewer && purses[viewer] }),
});

const blank = {
  exampleLoadout: {},
  rulesetSchema: z.strictObject({ id: z.string() }),
  loadoutSchema: z.strictObject({}),
};

/** Four open steps in which any password of the right form is legal, so `legal` cannot list them. */
export const passwords = defineGame({
  ...blank,
  id: "passwords",
  rulesets: [{ description: "Four words.", rules: { id: "passwords" } }],
  viewSchema: z.object({ said: z.array(z.string()) }),
  start: () => ({ said: [] }),
  next: ({ said }) =>
    said.length === 4
      ? { winner: null, reason: "done" }
      : { name: "say", kind: "open", seats: [said.length % 2 === 0 ? "a" : "b"] },
  legal: () => null,
  objection: (_state, _seat, move) => (/^open-[a-z]+$/.test(move) ? null : "Say open-WORD."),
  play: ({ said }, moves) => ({ said: [...said, moves.a ?? moves.b] }),
  view: ({ said }) => ({ said }),
});

const LAST_TICK = 30;
const strides = ({ tick, restUntil }, seat) => (tick >= restUntil[seat] ? ["run", "sprint"] : []);

/** A live race of three seconds. A runner has no legal input while resting. */
export const race = defineGame({
  ...blank,
  id: "race",
  rulesets: [{ description: "Three seconds.", rules: { id: "race" } }],
  viewSchema: z.object({ tick: z.int(), ahead: bySeatSchema(z.int()), restUntil: bySeatSchema(z.int()) }),
  live: {
    tickMs: 100,
    nextEventTick: () => LAST_TICK,
    advance: (state, tick) => ({ ...state, tick: Math.min(tick, LAST_TICK) }),
  },
  start: () => ({ tick: 0, ahead: { a: 0, b: 0 }, restUntil: { a: 0, b: 0 } }),
  next: ({ tick, ahead }) =>
    tick >= LAST_TICK ? { winner: leader(ahead), reason: "time" } : { name: "race", kind: "live", seats: ["a", "b"] },
  legal: strides,
  objection: (state, seat, move) => (strides(state, seat).includes(move) ? null : "Not now."),
  play(state, moves) {
    const [[seat, move]] = Object.entries(moves);
    const length = move === "run" ? 2 : 5;
    return {
      ...state,
      ahead: { ...state.ahead, [seat]: state.ahead[seat] + length },
      restUntil: { ...state.restUntil, [seat]: state.tick + length },
    };
  },
  view: ({ tick, ahead, restUntil }) => ({ tick, ahead, restUntil }),
});
