import { z } from "zod";
import { orNull } from "../rules/game/schemas.ts";
import { bySeatSchema, seatSchema } from "../rules/game/seats.ts";
import { resultSchema } from "../rules/referee/view.ts";
import { gameStateSchema, loadoutField } from "./games.ts";
import { LIMITS } from "./limits.ts";
import { matchOptionsBody } from "./matches.ts";

const move = z.string().max(LIMITS.moveCharacters).optional();

export const simulationBody = matchOptionsBody
  .pick({ game: true, ruleset: true })
  .extend({
    loadouts: z.strictObject({ a: loadoutField, b: loadoutField }),
    moves: z
      .array(z.strictObject({ a: move, b: move }))
      .max(LIMITS.simulatedSteps)
      .default([])
      .describe("For each step in turn, the move of each seat that it asks. It may stop before the end."),
  })
  .meta({
    example: {
      loadouts: { a: { archetype: "charger" }, b: { archetype: "technician" } },
      moves: [{ a: "fast/coup-fort", b: "standard/course-de-lance" }, { b: "coup-en-passant" }],
    },
  });

export const simulationSchema = z
  .object({
    game: z.string(),
    ruleset: z.string(),
    state: gameStateSchema.describe("With nothing hidden."),
    step: z
      .object({
        number: z.int(),
        name: z.string(),
        sealed: z.boolean(),
        seats: z.array(seatSchema),
        legal: bySeatSchema(z.array(z.string()).nullable()).describe("Empty if not asked, null if too many to list."),
      })
      .nullable()
      .describe("The next, if the match is not over."),
    result: orNull(resultSchema),
  })
  .meta({ id: "Simulation" });

export type SimulationRequest = z.input<typeof simulationBody>;
export type Simulation = z.infer<typeof simulationSchema>;
