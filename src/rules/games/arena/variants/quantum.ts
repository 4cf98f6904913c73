import { z } from "zod";
import { bySeatSchema, intBetween } from "../../../game/index.ts";
import { STRIKES } from "../names.ts";
import { amount, ticks } from "../units.ts";

const settingsSchema = z
  .strictObject({
    strikes: intBetween(2, 5).describe("How many strikes each fighter chooses."),
    chargeTicks: ticks(1, "The time to charge, whichever strike is drawn."),
    stamina: amount(0, "The cost of a charge, whichever strike is drawn."),
  })
  .describe(
    "The only way to strike is the input `quantum`, which releases one of the fighter's chosen strikes at random.",
  );

const viewSchema = z.object({
  strikes: bySeatSchema(z.array(z.enum(STRIKES))).describe("The strikes that each has chosen. Empty until both have."),
});

export const quantumSchemas = { settingsSchema, viewSchema };
