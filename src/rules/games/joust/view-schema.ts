import { z } from "zod";
import { bySeatSchema, seatSchema } from "../../game/index.ts";
import { gearSchema } from "./loadout.ts";
import { ARCHETYPES, JOUST_ATTACKS, MELEE_ATTACKS, SLOTS, SPEEDS } from "./names.ts";

const rider = z
  .object({
    archetype: z.enum(ARCHETYPES),
    slots: z.array(z.enum(SLOTS)).optional().describe("The slots that have gear."),
    gear: gearSchema.optional(),
    gearScore: z.int().optional(),
    strength: z.int().optional().describe("What the gear is worth, in a ruleset that has `strength`."),
    stats: z
      .object({ momentum: z.int(), control: z.int(), guard: z.int(), initiative: z.int(), stamina: z.int() })
      .optional()
      .describe("The starting stats, including gear."),
    stamina: z.int().optional(),
  })
  .meta({ id: "JoustRider", description: "An optional field is absent until the viewer may see it." });

const charge = z.object({ speed: z.enum(SPEEDS), declared: z.enum(JOUST_ATTACKS), attack: z.enum(JOUST_ATTACKS) });

const why = z.object({
  staminaBefore: z
    .int()
    .describe("The stamina that fatigue is computed from: after speed and shift, and before the attack's cost."),
  fatigue: z.number().describe("The multiplier for momentum and control, from 0 to 1."),
  effective: z.object({ momentum: z.number(), control: z.number(), guard: z.number(), initiative: z.number() }),
});

const blow = z.object({
  accuracy: z.number(),
  impact: z.number(),
  counter: z.int().describe("The accuracy gained by countering the opponent's attack, or lost by being countered."),
  stamina: z.int().optional().describe("The stamina left after the exchange."),
});

const passSide = z
  .object({
    ...charge.shape,
    ...blow.shape,
    why: why.extend({ unseatThreshold: z.number().describe("The margin that unseats this rider.") }).optional(),
  })
  .meta({ id: "JoustPassSide" });

const roundSide = z
  .object({ attack: z.enum(MELEE_ATTACKS), ...blow.shape, why: why.optional() })
  .meta({ id: "JoustRoundSide" });

export const passSchema = bySeatSchema(passSide)
  .extend({
    margin: z.number(),
    unseated: seatSchema.nullable().describe("The seat that was unseated, or null."),
    carryover: z
      .object({ momentum: z.int(), control: z.int(), guard: z.int() })
      .nullable()
      .describe("The unseated rider's penalties for the whole melee."),
  })
  .meta({ id: "JoustPass" });

export const roundSchema = bySeatSchema(roundSide)
  .extend({ margin: z.number(), outcome: z.enum(["draw", "hit", "critical"]), winner: seatSchema.nullable() })
  .meta({ id: "JoustRound" });

export const viewSchema = z
  .object({
    riders: bySeatSchema(rider),
    current: bySeatSchema(charge).nullable().describe("The current pass during a shift step, and otherwise null."),
    passes: z.array(passSchema),
    rounds: z.array(roundSchema),
    score: bySeatSchema(z.number()),
    headStart: bySeatSchema(z.int())
      .optional()
      .describe(
        "The points that each rider started with, in a ruleset that has `strength`. It is absent, and left out of `score`, until both riders' gear is uncovered.",
      ),
    hits: bySeatSchema(z.int()),
  })
  .meta({ id: "JoustState" });

export type JoustView = z.infer<typeof viewSchema>;
export type RiderView = z.infer<typeof rider>;
export type PassView = z.infer<typeof passSchema>;
export type RoundView = z.infer<typeof roundSchema>;
