import { z } from "zod";

const LAST_TICK = 50;

/** A tug of war: seat a shouts any word in the open, and then both pull for 50 ticks of 100 ms. */
export const tug = {
  id: "tug",
  rulesets: [{ description: "One rope.", rules: { id: "rope" } }],
  names: {},
  exampleLoadout: {},
  rulesetSchema: z.strictObject({ id: z.string() }),
  loadoutSchema: z.looseObject({}),
  viewSchema: z.unknown(),
  live: {
    tickMs: 100,
    nextEventTick: ({ tick }) => tick - (tick % 10) + 10,
    advance: (state, tick) => ({ ...state, tick: Math.min(tick, LAST_TICK) }),
  },
  bots: { levels: [], habits: {} },
  start: () => ({ shout: null, tick: 0, pulls: [] }),
  next({ shout, tick, pulls }) {
    if (shout === null) return { name: "shout", kind: "open", seats: ["a"] };
    if (tick < LAST_TICK) return { name: "pull", kind: "live", seats: ["a", "b"] };
    return { winner: pulls.at(-1)?.seat ?? null, reason: "last-pull" };
  },
  legal: ({ shout }) => (shout === null ? null : ["pull"]),
  objection({ shout, tick }, _seat, move) {
    if (shout === null) return /^[a-z]+$/.test(move) ? null : "Shout one word.";
    return move === "pull" && tick >= 2 ? null : "Pull, from tick 2.";
  },
  play(state, moves) {
    if (state.shout === null) return { ...state, shout: moves.a };
    return { ...state, pulls: [...state.pulls, { seat: Object.keys(moves)[0], tick: state.tick }] };
  },
  view: (state) => state,
};
