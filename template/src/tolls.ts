import {
  type BySeat,
  bySeat,
  bySeatSchema,
  defineGame,
  draw,
  intBetween,
  leader,
  objectionUnlessListed,
  rulesetIdSchema,
  SEATS,
} from "tiltyard/game";
import { z } from "zod";

interface State {
  bridgesLeft: number;
  taken: BySeat<number>;
  purses: BySeat<number>;
}

const bidsUpTo = (coins: number) => Array.from({ length: coins + 1 }, (_, bid) => String(bid));

/** Both players bid in secret for each bridge. The higher bid takes it, and both bids are paid. */
export const tolls = defineGame({
  id: "tolls",
  version: 1,
  rulesets: [{ description: "Ten coins for three bridges.", rules: { id: "tolls-short", bridges: 3, coins: 10 } }],
  // API keys can store rulesets of their own, so these bounds must keep every match short.
  rulesetSchema: z.strictObject({ id: rulesetIdSchema, bridges: intBetween(1, 9), coins: intBetween(1, 50) }),
  loadoutSchema: z.strictObject({}),
  exampleLoadout: {},
  viewSchema: z.object({ bridgesLeft: z.int(), taken: bySeatSchema(z.int()), purse: z.int().nullable() }),

  start: ({ bridges, coins }): State => ({ bridgesLeft: bridges, taken: bySeat(() => 0), purses: bySeat(() => coins) }),
  next({ bridgesLeft, taken }) {
    if (bridgesLeft === 0) return { winner: leader(taken), reason: "bridges" };
    // A player who runs out of time bids nothing.
    return { name: "bid", kind: "sealed", seats: [...SEATS], silence: "0" };
  },
  legal: ({ purses }, seat) => bidsUpTo(purses[seat]),
  objection: ({ purses }, seat, move) => objectionUnlessListed(bidsUpTo(purses[seat]), move),
  play({ bridgesLeft, taken, purses }, moves) {
    const bids = bySeat((seat) => Number(moves[seat]));
    return {
      bridgesLeft: bridgesLeft - 1,
      taken: bySeat((seat) => taken[seat] + (leader(bids) === seat ? 1 : 0)),
      purses: bySeat((seat) => purses[seat] - bids[seat]),
    };
  },
  // A player is shown their own purse, and a spectator none.
  view: ({ bridgesLeft, taken, purses }, viewer) => ({ bridgesLeft, taken, purse: viewer && purses[viewer] }),

  bots: {
    levels: ["novice"],
    habits: {},
    // Bids about an even share of what is left.
    choose({ view: { purse, bridgesLeft } }, { dice }) {
      const bids = bidsUpTo(purse ?? 0);
      const evenShare = (purse ?? 0) / bridgesLeft;
      const weights = bids.map((bid) => (Math.abs(Number(bid) - evenShare) <= 1 ? 1 : 0));
      return { move: draw(dice, bids, weights) };
    },
  },
});
