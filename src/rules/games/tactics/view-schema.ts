import { z } from "zod";
import { bySeatSchema, seatSchema } from "../../game/index.ts";
import { ACTIONS, AIMED, ARMORS, STATES, TERMS, TRAITS, UNIT_IDS } from "./names.ts";
import { formationsSchema, hexSchema } from "./ruleset-schema.ts";
import { speedSchema } from "./squad.ts";

const unitId = z.enum(UNIT_IDS);

const term = z
  .object({ term: z.enum(TERMS), amount: z.int(), reason: z.string().describe("An explanation in English.") })
  .meta({ id: "TacticsTerm" });

const actionPoints = z
  .object({
    terms: z.array(term).describe("The terms that apply, in order. They add up to the total."),
    total: z.int().describe("From 1 to 5, or 0 for a unit that is out."),
    left: z.int().describe("0 outside the unit's turn."),
  })
  .meta({
    id: "TacticsActionPoints",
    description: "The AP that a unit got when its turn began. For the waiting side, the AP that it would get now.",
  });

const effect = z
  .object({
    unit: unitId,
    health: z.int(),
    morale: z.int(),
    sanity: z.int(),
    gains: z.array(z.enum(STATES)).describe("The states that the unit gains."),
  })
  .meta({ id: "TacticsEffect", description: "The change to one unit. A loss is negative." });

const outcome = {
  cover: z.boolean().describe("Whether it is a shot at a target in cover."),
  effects: z.array(effect).describe("The effect on the target comes first."),
};

const option = z
  .object({ move: z.string(), action: z.enum(AIMED), target: unitId, ...outcome })
  .meta({ id: "TacticsOption" });

const unit = z
  .object({
    id: unitId,
    seat: seatSchema,
    armor: z.enum(ARMORS),
    speed: speedSchema,
    traits: z.array(z.enum(TRAITS)),
    at: hexSchema,
    health: z.int(),
    morale: z.int(),
    sanity: z.int(),
    states: z.array(z.enum(STATES)),
    ap: actionPoints,
    reach: z.int().describe("How many hexes the unit can go in one move now. 0 if it cannot move."),
    options: z.array(option).describe("Each attack or rally that it may make now, and what that would do."),
  })
  .meta({ id: "TacticsUnit" });

export const actionSchema = z
  .object({
    number: z.int().describe("Counts from 1 through the whole match."),
    turn: z.int(),
    seat: seatSchema,
    move: z.string(),
    action: z.enum(ACTIONS),
    unit: unitId.nullable().describe("Null for the end of a turn."),
    target: unitId.nullable(),
    path: z
      .array(hexSchema)
      .describe("The hexes of a move, including the first and the last. Empty for other actions."),
    ...outcome,
  })
  .meta({ id: "TacticsAction" });

export const viewSchema = z
  .object({
    board: z.object({
      radius: z.int(),
      obstacles: z.array(hexSchema).describe("The obstacles on both halves of the board."),
      formations: bySeatSchema(formationsSchema)
        .nullable()
        .describe("Where each formation would put a seat's units. Null once they are deployed."),
    }),
    turn: z.int().describe("0 during deployment. Seat a plays its turn 1, and then seat b."),
    turns: z.int().describe("The last turn."),
    active: seatSchema.nullable().describe("Whose turn it is. Null during deployment and after the end."),
    full: z.object({ health: z.int(), morale: z.int(), sanity: z.int() }).describe("A unit's maximum values."),
    units: z.array(unit).describe("Empty until both squads are deployed. A unit that is out stays in the list."),
    health: bySeatSchema(z.int()).describe("Each squad's total health, which decides the match after the last turn."),
    actions: z.array(actionSchema).describe("The actions of the current turn, and of each side's previous turn."),
  })
  .meta({ id: "TacticsState" });

export type TacticsView = z.infer<typeof viewSchema>;
export type UnitView = z.infer<typeof unit>;
export type ActionView = z.infer<typeof actionSchema>;
export type ActionPoints = z.infer<typeof actionPoints>;
export type Term = z.infer<typeof term>;
export type Effect = z.infer<typeof effect>;
