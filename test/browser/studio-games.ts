// Small games that the page has no screens for, as a studio might write them.
import { z } from "zod";
import { bySeat, defineGame, leader, objectionUnlessListed } from "../../src/rules/game/index.ts";
import { GAMES } from "../../src/rules/games/index.ts";

export const [joust, arena, tactics] = GAMES;

const COMMON = {
  exampleLoadout: {},
  rulesetSchema: z.looseObject({ id: z.string() }),
  loadoutSchema: z.strictObject({}),
  viewSchema: z.unknown(),
  view: (state) => state,
};
const oneRuleset = (id, description, numbers = {}) => [{ description, rules: { id, ...numbers } }];

const BIDS = ["low", "middle", "high"];

/** Sealed steps, a bot, gear and a loadout that can be wrong. The higher bid takes each round. */
export const auction = defineGame({
  ...COMMON,
  id: "auction",
  rulesets: oneRuleset("three-lots", "Outbid your rival for three lots.", { lots: 3 }),
  names: {
    auction: "Sealed Auction",
    low: "A Pittance",
    middle: "A Fair Price",
    high: "A Fortune",
    rich: "High rollers",
  },
  exampleLoadout: { purse: 5 },
  loadoutSchema: z.strictObject({ purse: z.int().max(10, "A purse holds at most 10 coins") }),
  gear: {
    score: (_, { purse }) => purse,
    brackets: [
      { id: "poor", from: 0 },
      { id: "rich", from: 8 },
    ],
  },
  items: { ids: Array.from({ length: 11 }, (_, coins) => `purse/${coins}`), usedBy: ({ purse }) => [`purse/${purse}`] },
  bots: { levels: ["novice"], habits: {}, choose: () => ({ move: "low" }) },
  start: ({ lots }, loadouts) => ({
    lotsLeft: lots,
    bidders: bySeat((seat) => ({ ...loadouts[seat], lotsWon: 0 })),
    sales: [],
  }),
  next: ({ lotsLeft, bidders }) =>
    lotsLeft > 0
      ? { name: "bid", kind: "sealed", seats: ["a", "b"] }
      : { winner: leader(bySeat((seat) => bidders[seat].lotsWon)), reason: "most-lots" },
  legal: () => BIDS,
  objection: (_state, _seat, move) => objectionUnlessListed(BIDS, move),
  play({ lotsLeft, bidders, sales }, moves) {
    const winner = leader(bySeat((seat) => BIDS.indexOf(moves[seat])));
    return {
      lotsLeft: lotsLeft - 1,
      bidders: bySeat((seat) => ({ ...bidders[seat], lotsWon: bidders[seat].lotsWon + Number(seat === winner) })),
      sales: [...sales, { winner, price: moves[winner ?? "a"] }],
    };
  },
});

const PULLS = ["heave", "hold"];

/** Two against one, with dice. Everyone pulls once, and the pair wins if either of them heaves. */
export const tug = defineGame({
  ...COMMON,
  id: "tug",
  rulesets: oneRuleset("uneven", "Two pull against one."),
  bots: { levels: ["novice"], habits: {}, choose: () => ({ move: "hold" }) },
  teams: () => [["a", "c"], ["b"]],
  usesDice: () => true,
  start: () => ({ seats: ["a", "b", "c"], pulls: null, wind: null }),
  next: ({ seats, pulls }) =>
    pulls
      ? { winner: [pulls.a, pulls.c].includes("heave") ? "a" : "b", reason: "rope" }
      : { name: "pull", kind: "sealed", seats },
  legal: () => PULLS,
  objection: (_state, _seat, move) => objectionUnlessListed(PULLS, move),
  play: (state, pulls, roll) => ({ ...state, pulls, wind: roll(6) }),
  leave: (state, seat) => ({ ...state, seats: state.seats.filter((each) => each !== seat) }),
});

const NUMBERS = Array.from({ length: 2000 }, (_, index) => `guess/${index + 1}`);

/** No bots. Both type a secret word, then seat a picks from a long list, and seat b types in the open. */
export const riddle = defineGame({
  ...COMMON,
  id: "riddle",
  rulesets: oneRuleset("plain-riddle", "Hide a word, and have the last one."),
  names: { guess: "Guess" },
  start: () => ({ words: null, guess: null, lastWord: null }),
  next({ words, guess, lastWord }) {
    if (!words) return { name: "hide", kind: "sealed", seats: ["a", "b"] };
    if (!guess) return { name: "guess", kind: "open", seats: ["a"] };
    return lastWord ? { winner: "b", reason: "last-word" } : { name: "retort", kind: "open", seats: ["b"] };
  },
  legal: ({ words, guess }) => (words && !guess ? NUMBERS : null),
  objection: ({ words, guess }, _seat, move) =>
    words && !guess ? objectionUnlessListed(NUMBERS, move) : /\d/.test(move) ? "A word has no digits." : null,
  play(state, moves) {
    if (!state.words) return { ...state, words: moves };
    return state.guess ? { ...state, lastWord: moves.b } : { ...state, guess: moves.a };
  },
});

const HOUR_TICKS = 36_000;
const raceMoves = (state, seat) => (state.strides[seat] < 2 ? ["stride", "wave"] : ["wave", "dive"]);

/** One live step that waits for the players: two strides, then a dive to win. */
export const race = defineGame({
  ...COMMON,
  id: "race",
  rulesets: oneRuleset("sprint", "First to the line."),
  live: {
    tickMs: 100,
    nextEventTick: () => HOUR_TICKS,
    advance: (state, tick) => ({ ...state, late: tick >= HOUR_TICKS }),
  },
  start: () => ({ strides: { a: 0, b: 0 }, winner: null, late: false }),
  next: ({ winner, late }) =>
    winner || late ? { winner, reason: "finish" } : { name: "run", kind: "live", seats: ["a", "b"] },
  legal: raceMoves,
  objection: (state, seat, move) => objectionUnlessListed(raceMoves(state, seat), move),
  play(state, moves) {
    const [[seat, move]] = Object.entries(moves);
    if (move === "dive") return { ...state, winner: seat };
    return { ...state, strides: { ...state.strides, [seat]: state.strides[seat] + Number(move === "stride") } };
  },
});

const nested = (depth) => (depth === 0 ? "the bottom" : { inner: nested(depth - 1) });
const range = (length, each) => Array.from({ length }, (_, index) => each(index));

/** A view of every awkward shape and size, in a game whose id is also a property of every object. */
export const awkward = {
  ...race,
  id: "constructor",
  rulesets: oneRuleset("awkward", "Hard to show."),
  view: () => ({
    markup: "<img src=x onerror=alert(1)>",
    toString: "valueOf",
    board: [
      ["x", null, "o"],
      [null, "x", null],
    ],
    mixed: [1, [true, { a: 2 }], {}, []],
    deep: nested(12),
    essay: "word ".repeat(2000),
    long: range(250, (index) => index),
    huge: range(90, () => range(90, (index) => ({ index }))),
    score: 42,
  }),
};

/** A studio's own game with the id of a built-in game and of its ruleset. It has no gear. */
export const ownJoust = {
  ...auction,
  id: "joust",
  gear: undefined,
  rulesets: oneRuleset("classic", "Not that joust.", { lots: 1 }),
};

export const arenaVersion2 = { ...arena, version: 2 };

/** Changed without a new version, so nothing warns the page. */
export const changedTactics = { ...tactics, view: () => ({ weather: "fog" }) };
