import { z } from "zod";
import { ticks } from "../units.ts";

const settingsSchema = z
  .strictObject({ barTicks: ticks(1, "How long neither may start that skill again.") })
  .describe("Two fighters who start the same skill within `clashTicks` are both cursed.");

const viewSchema = z.object({
  curses: z.int().min(0).describe("How often the pair has been cursed. A barred skill is in `cooldowns`."),
});

export const mirrorSchemas = { settingsSchema, viewSchema };
