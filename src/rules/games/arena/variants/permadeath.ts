import { z } from "zod";
import { bySeatSchema, intBetween } from "../../../game/index.ts";
import { SKILLS } from "../names.ts";

const settingsSchema = z
  .strictObject({ uses: intBetween(1, 20).describe("How often a fighter may start each skill.") })
  .describe("Skills run out. The fight ends when neither fighter has a strike left.");

const viewSchema = z.object({
  usesLeft: bySeatSchema(z.partialRecord(z.enum(SKILLS), z.int().min(0))).describe(
    "How often each may still start each skill.",
  ),
});

export const permadeathSchemas = { settingsSchema, viewSchema };
