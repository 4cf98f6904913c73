import { z } from "zod";
import { bySeatSchema, orNull, seatSchema } from "../../game/index.ts";
import { loadoutSchema } from "./loadout.ts";
import { ANGLES, OUTCOMES, PHASES, SKILLS, STATES, STRIKES, TIERS, WAYS } from "./names.ts";

const tick = z.int().min(0);
const hundredths = (note: string) => z.int().min(0).describe(`${note}, in hundredths.`);
const skillOrFinisher = z.enum([...SKILLS, "finisher"]);

const vector = z
  .object({ x: z.int(), y: z.int() })
  .meta({ id: "ArenaVector", description: "In hundredths of a pace: x to the east, and y to the south." });

const action = z
  .object({
    skill: skillOrFinisher,
    phase: z.enum(PHASES),
    from: tick.describe("The tick at which this phase began."),
    until: tick.nullable().describe("The tick at which it ends. Null while a charged skill waits."),
    queued: z.literal(true).optional().describe("It goes off by itself as soon as it can. Only its owner sees this."),
  })
  .meta({ id: "ArenaAction" });

const fighter = z
  .object({
    position: vector,
    velocity: vector,
    facing: vector,
    walk: z.enum(WAYS).nullable().describe("The intent in force, even while the fighter cannot move."),
    health: hundredths("What is left"),
    stamina: hundredths("What is left"),
    staminaRate: hundredths("Regained a second"),
    meter: hundredths("The knockdown meter, which can pass its last threshold"),
    action: orNull(action),
    states: z.partialRecord(z.enum(STATES), tick).describe("Those in force, each with the tick at which it ends."),
    cooldowns: z.partialRecord(z.enum(SKILLS), tick).describe("The tick at which each may be started again."),
    streak: z.int().min(0).describe("Exchanges won in a row."),
    tier: z.enum(TIERS).nullable(),
    lastStrike: z.enum(STRIKES).nullable().describe("The offensive skill last released, which Adapt answers."),
    loadout: loadoutSchema.optional(),
  })
  .meta({
    id: "ArenaFighter",
    description: "Velocity is per tick, and a facing is 100 long. Until the end, only its owner sees a loadout.",
  });

const happening = z
  .object({
    number: z.int().min(1).describe("Counts up through the fight, so that each can be told once."),
    tick,
    seat: seatSchema.describe("Who used the skill."),
    skill: skillOrFinisher,
    outcome: z.enum(OUTCOMES).describe("A clash is listed for each blow that lands in it."),
    against: z.enum(SKILLS).optional().describe("The guard or the strike that it met."),
    angle: z.enum(ANGLES).optional().describe("Absent for a blow from the front."),
    riposte: z.literal(true).optional(),
    damage: hundredths("Dealt to the opponent"),
    recoil: hundredths("Reflected on its user").optional(),
  })
  .meta({ id: "ArenaHappening" });

export const viewSchema = z
  .object({
    tick: tick.describe("Of 50 ms, from the start of the fight. Everything here is as of this tick."),
    lastTick: tick,
    radius: hundredths("The ground's"),
    fullHealth: hundredths("At the start"),
    fullStamina: hundredths("At the start, and at most"),
    meterDecayRate: hundredths("Lost a second"),
    fighters: bySeatSchema(fighter),
    escalation: z.int().min(0).describe("The ties in a row that the next blow will be paid for."),
    happenings: z.array(happening).describe("The last few, oldest first."),
  })
  .meta({ id: "ArenaState" });

export type ArenaView = z.infer<typeof viewSchema>;
export type FighterView = z.infer<typeof fighter>;
export type ArenaAction = z.infer<typeof action>;
export type Happening = z.infer<typeof happening>;
