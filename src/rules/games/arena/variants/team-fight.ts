import { z } from "zod";

const settingsSchema = z
  .strictObject({ friendlyFire: z.boolean().describe("Whether a strike also hits an ally in its range.") })
  .describe("Four seats: `a` and `c` against `b` and `d`. A strike hits every enemy in its range.");

const viewSchema = z.object({ friendlyFire: z.boolean().describe("Whether a strike also hits an ally in its range.") });

export const teamFightSchemas = { settingsSchema, viewSchema };
