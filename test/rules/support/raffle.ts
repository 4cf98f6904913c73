import { z } from "zod";
import { defineTeamGame, objectionUnlessListed, seatsIn } from "../../../src/rules/game/index.ts";

const BIDS = ["1", "2", "3"];
const ROUNDS = 3;
const TEAMS = {
  pairs: [
    ["a", "c"],
    ["b", "d"],
  ],
  three: [["a"], ["b"], ["c"]],
  duel: null,
};

/**
 * Each round, every seat rolls as many dice as it bid, and the last seat then passes in the open. The second round's
 * bids are secret, and the third has five seconds and a default. The highest total wins for its team.
 */
export const raffle = defineTeamGame({
  id: "raffle",
  rulesets: Object.keys(TEAMS).map((id) => ({ description: id, rules: { id } })),
  exampleLoadout: {},
  rulesetSchema: z.strictObject({ id: z.string() }),
  loadoutSchema: z.looseObject({}),
  viewSchema: z.object({ round: z.int() }),
  teams: ({ id }) => TEAMS[id],
  usesDice: () => true,
  start: (_, loadouts) => ({ round: 1, passing: false, playing: seatsIn(loadouts), totals: {} }),
  leave: (state, seat) => ({ ...state, playing: state.playing.filter((each) => each !== seat) }),
  next({ round, passing, playing, totals }) {
    if (round > ROUNDS) return { winner: playing.toSorted((x, y) => totals[y] - totals[x])[0], reason: "total" };
    if (passing) return { name: "pass", kind: "open", seats: playing.slice(-1) };
    const extras = { 2: { secret: true }, 3: { seconds: 5, silence: "1" } }[round];
    return { name: "bid", kind: "sealed", seats: playing, ...extras };
  },
  legal: () => BIDS,
  objection: (_state, _seat, move) => objectionUnlessListed(BIDS, move),
  play(state, moves, roll) {
    if (state.passing) return { ...state, passing: false, round: state.round + 1 };
    const totals = { ...state.totals };
    for (const seat of state.playing)
      for (let die = 0; die < Number(moves[seat]); die++) totals[seat] = (totals[seat] ?? 0) + roll(6);
    return { ...state, passing: true, totals };
  },
  view: ({ round }) => ({ round }),
});

export const rulesOf = (id) => ({ game: raffle, ruleset: { id } });

/** Plays the current step for every seat that has yet to act, with escrow. */
export function playStep(table, bid = "1") {
  const { sealed, seats, commitments } = table.view().step;
  if (!sealed) return table.move(seats[0], bid);
  for (const seat of seats.filter((each) => !commitments[each])) table.commit(seat, bid, { escrow: true });
}

export function playOut(table, bid = "1") {
  while (!table.outcome) playStep(table, bid);
  return table;
}
