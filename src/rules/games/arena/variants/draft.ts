import { z } from "zod";
import { bySeatSchema, intBetween } from "../../../game/index.ts";
import { SKILLS } from "../names.ts";

const settingsSchema = z
  .strictObject({
    bans: intBetween(0, 4).describe("How many skills each seat bans."),
    picks: intBetween(1, 5).describe("How many skills each seat picks."),
  })
  .describe("Before the fight the seats ban skills in turn, and then pick their own. Attack is everyone's.");

const skills = z.array(z.enum(SKILLS));
const viewSchema = z.object({
  pool: skills.describe("The skills that nobody has banned or picked."),
  bans: bySeatSchema(skills),
  picks: bySeatSchema(skills),
  bansEach: z.int().min(0),
  picksEach: z.int().min(1),
});

export const draftSchemas = { settingsSchema, viewSchema };
