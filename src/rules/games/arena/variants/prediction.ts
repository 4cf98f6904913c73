import { z } from "zod";
import { bySeatSchema, intBetween } from "../../../game/index.ts";
import { SKILLS } from "../names.ts";
import { percent, roundTicks, tick, unit } from "../units.ts";

const settingsSchema = z
  .strictObject({
    roundTicks,
    seconds: intBetween(2, 60).describe("The time to predict in."),
    bonusPercent: percent(400, "Added to damage after a right guess."),
    chargePercent: unit("percent", 1, 100, "The share of its usual time that a charge takes after a right guess."),
  })
  .describe("Before each round, each fighter guesses the first skill that the other will start.");

const guess = z.object({
  skill: z
    .enum(SKILLS)
    .nullable()
    .optional()
    .describe("The skill named, or null for none. Only its owner sees it until `actual` is known or the round ends."),
  actual: z.enum(SKILLS).nullable().describe("The first skill that the opponent started in the round, if any."),
  right: z.boolean().describe("Whether the guess earned the bonus, which lasts until the round ends."),
});

const viewSchema = z.object({
  round: z.int().min(1).describe("The round being fought or, between two, the next one."),
  rounds: z.int().min(1),
  until: tick.describe("The tick at which that round ends."),
  guesses: bySeatSchema(guess).describe("Each seat's guess about the other. Between rounds, the last round's."),
});

export const predictionSchemas = { settingsSchema, viewSchema };
