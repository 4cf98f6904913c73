import { z } from "zod";
import {
  type BySeat,
  bySeat,
  bySeatSchema,
  draw,
  intBetween,
  leader,
  other,
  SEATS,
  type Seat,
  seatSchema,
} from "../../../game/index.ts";
import { CORE } from "../rulesets.ts";
import type { Arena } from "../state.ts";
import { hundredths, roundTicks } from "../units.ts";
import { endRoundIfDue, firstRound, type Rounds, roundsShape, roundsView, roundTimers } from "./rounds.ts";
import type { Variant } from "./variant.ts";

const settingsSchema = z
  .strictObject({
    roundTicks,
    seconds: intBetween(2, 60).describe("The time to bet in."),
    purse: intBetween(1, 10_000).describe("The chips that each starts with. They exist only inside the match."),
    betUnit: intBetween(1, 10_000).describe("The least bet. Every bet is a multiple of it."),
  })
  .describe("Before each round both bet, and whoever deals more damage in it takes both bets.");

const chips = z.int().min(0);
const viewSchema = z.object({
  ...roundsShape,
  purses: bySeatSchema(chips).describe("Each seat's chips, including its bet."),
  bets: bySeatSchema(chips).describe("The bets on the round being fought. Between rounds, the last round's."),
  dealt: bySeatSchema(hundredths("Damage")).describe("The health that each one's opponent has lost in that round."),
  lastWinner: seatSchema
    .nullable()
    .describe("Who took the last bets. Null after a tie, and before any round has ended."),
});

export const wagerSchemas = { settingsSchema, viewSchema };

type Settings = z.infer<typeof settingsSchema>;

interface Wager extends Rounds {
  settings: Settings;
  purses: BySeat<number>;
  bets: BySeat<number>;
  /** When the bets were made. Health never rises, so the difference is the damage since. */
  healthAtStart: BySeat<number>;
  lastWinner: Seat | null;
}

const BET = "bet";
const PURSE = "purse";
const EMPTY_PURSE = "empty-purse";
/** Every view lists the legal bets, and a purse can double. */
const MOST_UNITS = 100;
/** How often the novice bets one, two and three units. */
const NOVICE_WEIGHTS = [3, 2, 1];

function betsUpTo(purse: number, { betUnit }: Settings): string[] {
  return Array.from({ length: purse / betUnit }, (_, index) => `${BET}/${(index + 1) * betUnit}`);
}

function healthIn({ fighters }: Arena): BySeat<number> {
  return bySeat((seat) => fighters[seat].health);
}

function dealtIn({ fighters }: Arena, { healthAtStart }: Wager): BySeat<number> {
  return bySeat((seat) => healthAtStart[other(seat)] - fighters[other(seat)].health);
}

export const wager: Variant<Settings, Wager, z.infer<typeof viewSchema>> = {
  builtIn: {
    description:
      "Bet play chips on each round of 10 s. Deal more damage to take both bets, and never empty your purse.",
    rules: { ...CORE, id: "arena-wager", wager: { roundTicks: 200, seconds: 10, purse: 100, betUnit: 10 } },
  },
  words: [BET, PURSE, EMPTY_PURSE],
  changes: ["rounds"],
  needs: ["seats"],
  problem: ({ purse, betUnit }) =>
    purse % betUnit === 0 && purse / betUnit <= MOST_UNITS
      ? null
      : `The purse must be a whole number of betUnits, and at most ${MOST_UNITS} of them`,
  start: (copy, settings) => ({
    ...firstRound(copy, settings.roundTicks),
    settings,
    purses: bySeat(() => settings.purse),
    bets: bySeat(() => 0),
    healthAtStart: healthIn(copy),
    lastWinner: null,
  }),
  hooks: {
    view(arena, own) {
      const { purses, bets, lastWinner } = own;
      return { ...roundsView(arena, own), purses, bets, dealt: dealtIn(arena, own), lastWinner };
    },
    steps: {
      due: (_, { isFighting, settings: { betUnit, seconds } }) =>
        isFighting ? null : { name: BET, kind: "sealed", seats: [...SEATS], silence: `${BET}/${betUnit}`, seconds },
      legal: (_, { settings, purses }, seat: Seat) => betsUpTo(purses[seat], settings),
      play(copy, own, moves) {
        own.isFighting = true;
        own.bets = bySeat((seat) => Number(moves[seat]?.split("/")[1]));
        own.healthAtStart = healthIn(copy);
      },
    },
    timers: roundTimers,
    onTimer(copy, own) {
      if (!endRoundIfDue(copy, own)) return;
      const winner = leader(dealtIn(copy, own));
      own.lastWinner = winner;
      if (!winner) return;
      const won = own.bets[other(winner)];
      own.purses = bySeat((seat) => own.purses[seat] + (seat === winner ? won : -won));
    },
    result({ rules, tick }, { purses }) {
      const winner = leader(purses);
      if (purses.a === 0 || purses.b === 0) return { winner, reason: EMPTY_PURSE };
      return winner && tick >= rules.fightTicks ? { winner, reason: PURSE } : null;
    },
  },
  bot: {
    steps: {
      // A round's winner gains the other's bet, whatever their own was. So a skilled bot always risks the least.
      [BET]({ seat }, { level, dice }, { settings, shown }) {
        const bets = betsUpTo(shown.purses[seat as Seat], settings);
        return draw(dice, bets, level === "novice" ? NOVICE_WEIGHTS : [1]);
      },
    },
  },
};
