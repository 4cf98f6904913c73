import { z } from "zod";
import { anySeatSchema } from "../../../game/index.ts";
import { SKILLS, STRIKES } from "../names.ts";
import { length, tick, ticks, unit } from "../units.ts";

const settingsSchema = z
  .strictObject({
    healthPercent: unit("percent", 100, 1000, "The boss's health, as a share of a hero's."),
    damagePercent: unit("percent", 100, 500, "The boss's damage, as a share of a hero's."),
    exclusive: z
      .array(z.enum(SKILLS).exclude(["attack"]))
      .max(SKILLS.length)
      .describe("The skills that only the boss has."),
    sweeping: z
      .array(z.enum(STRIKES))
      .max(STRIKES.length)
      .describe("The strikes that hit every enemy in range. The others hit only their user's target."),
    reviveTicks: ticks(1, "How long a hero must stand beside a fallen one, unharmed."),
    reviveRange: length(1),
    revivePercent: unit("percent", 1, 100, "The share of full health that a revived hero has."),
  })
  .describe("Four seats: `a` is the boss, against the heroes `b`, `c` and `d`.");

const viewSchema = z.object({
  revivals: z
    .array(z.object({ seat: anySeatSchema.describe("The fallen hero."), by: anySeatSchema, from: tick, until: tick }))
    .describe("The revivals under way."),
});

export const bossSchemas = { settingsSchema, viewSchema };
