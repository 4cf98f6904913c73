import { z } from "zod";
import { bySeatSchema, intBetween, seatSchema } from "../../../game/index.ts";
import { hundredths, roundTicks, tick } from "../units.ts";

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
  round: z.int().min(1).describe("The round being fought or, between two, the next one."),
  rounds: z.int().min(1),
  until: tick.describe("The tick at which that round ends."),
  purses: bySeatSchema(chips).describe("Each seat's chips, including its bet."),
  bets: bySeatSchema(chips).describe("The bets on the round being fought. Between rounds, the last round's."),
  dealt: bySeatSchema(hundredths("Damage")).describe("The health that each one's opponent has lost in that round."),
  lastWinner: seatSchema
    .nullable()
    .describe("Who took the last bets. Null after a tie, and before any round has ended."),
});

export const wagerSchemas = { settingsSchema, viewSchema };
