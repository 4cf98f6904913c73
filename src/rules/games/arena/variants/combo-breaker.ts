import { z } from "zod";
import { byAnySeatSchema, intBetween } from "../../../game/index.ts";

const settingsSchema = z
  .strictObject({ losses: intBetween(1, 100).describe("The exchanges lost in a row that earn it.") })
  .describe("A losing streak earns the input `combo-breaker`, which knocks the opponent down and stuns them.");

const viewSchema = z.object({
  needed: z.int().min(1).describe("The exchanges lost in a row that earn a Combo Breaker."),
  losses: byAnySeatSchema(z.int().min(0)).describe("The exchanges that each has lost in a row."),
  ready: byAnySeatSchema(z.boolean()).describe("Whether each has a Combo Breaker to use."),
});

export const comboBreakerSchemas = { settingsSchema, viewSchema };
