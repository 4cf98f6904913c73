import { z } from "zod";
import { bySeatSchema } from "../../../game/index.ts";
import { SKILLS } from "../names.ts";
import { percent, roundTicks, tick } from "../units.ts";

const settingsSchema = z
  .strictObject({
    roundTicks,
    forfeitPercent: percent(100, "The share of full health that a fighter loses by not starting their skill."),
  })
  .describe("Each round, each fighter is dealt the only skill that they may start.");

const viewSchema = z.object({
  round: z.int().min(0).describe("From 1. It is 0 before the first deal."),
  until: tick.describe("The tick at which this round ends."),
  dealt: bySeatSchema(z.enum(SKILLS).nullable()).describe("This round's skills. Null before the first deal."),
  started: bySeatSchema(z.boolean()).describe("Whether each has started their skill in this round."),
});

export const rouletteSchemas = { settingsSchema, viewSchema };
