import { z } from "zod";
import { anySeatSchema, byAnySeatSchema, orNull, type TwoSeats } from "../../game/index.ts";
import { loadoutSchema } from "./loadout.ts";
import { ANGLES, OUTCOMES, PHASES, SKILLS, STATES, STRIKES, TIERS, WAYS } from "./names.ts";
import { hundredths, tick } from "./units.ts";
import { NOTICES, variantsViewSchema } from "./variants/list.ts";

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
    queued: z
      .literal(true)
      .optional()
      .describe("The skill will be used as soon as possible, with no further input. Only its owner sees this."),
    hidden: z
      .literal(true)
      .optional()
      .describe("A charge of a strike that nobody knows yet. Its `skill` is always `attack`, and means nothing."),
  })
  .meta({ id: "ArenaAction" });

const fighter = z
  .object({
    position: vector,
    velocity: vector,
    facing: vector,
    walk: z.enum(WAYS).nullable().describe("The direction last asked for. It is kept while the fighter cannot move."),
    health: hundredths("Remaining health"),
    stamina: hundredths("Remaining stamina"),
    staminaRate: hundredths("Stamina regained per second"),
    meter: hundredths("The knockdown meter, which can exceed the knockdown threshold"),
    action: orNull(action),
    states: z
      .partialRecord(z.enum(STATES), tick)
      .describe("The fighter's current states, each with the tick at which it ends."),
    cooldowns: z.partialRecord(z.enum(SKILLS), tick).describe("The tick at which each skill can be started again."),
    streak: z.int().min(0).describe("Exchanges won in a row."),
    tier: z.enum(TIERS).nullable(),
    lastStrike: z
      .enum(STRIKES)
      .nullable()
      .describe("The last strike that this fighter released. The opponent's Adapt depends on it."),
    loadout: loadoutSchema.optional(),
    skills: z
      .array(z.enum(SKILLS))
      .optional()
      .describe("The only skills that this fighter may start, if a variant limits them."),
    fullHealth: hundredths("This fighter's starting health, if it is not the usual one").optional(),
    target: anySeatSchema.optional().describe("With teams: the enemy that this fighter turns to and walks toward."),
    targetChosen: z.literal(true).optional().describe("The target was chosen. Otherwise it is the nearest enemy."),
    left: z.literal(true).optional().describe("The seat resigned or ran out of time. Its fighter cannot be revived."),
  })
  .meta({
    id: "ArenaFighter",
    description:
      "Velocity is per tick, and a facing is 100 long. Until the match ends, a loadout is shown only to its owner.",
  });

const happening = z
  .object({
    number: z.int().min(1).describe("Increases through the fight, so that a client can show each happening once."),
    tick,
    seat: anySeatSchema.describe("Who used the skill."),
    target: anySeatSchema.optional().describe("With teams: whom it met. A strike has a happening for each fighter."),
    skill: skillOrFinisher,
    outcome: z.enum(OUTCOMES).describe("A clash has one happening for each blow that lands."),
    against: z.enum(SKILLS).optional().describe("The guard or the strike that it met."),
    angle: z.enum(ANGLES).optional().describe("Absent for a blow from the front."),
    riposte: z.literal(true).optional(),
    damage: hundredths("Damage dealt to the opponent"),
    recoil: hundredths("Damage reflected back to the skill's user").optional(),
  })
  .meta({ id: "ArenaHappening" });

const notice = z
  .object({
    number: z.int().min(1).describe("Increases through the fight, apart from the numbers of the happenings."),
    tick,
    kind: z.enum(NOTICES),
    seat: anySeatSchema.describe("Who was cursed or revived, or who forfeited, guessed right or broke a combo."),
    other: anySeatSchema.optional().describe("Who revived them, or whom their Combo Breaker knocked down."),
    skill: z.enum(SKILLS).optional().describe("The skill that was mirrored, not started or guessed."),
    damage: hundredths("The health that it cost `seat`").optional(),
  })
  .meta({ id: "ArenaNotice" });

export const viewSchema = z
  .object({
    tick: tick.describe("The time of this view, in ticks of 50 ms from the start of the fight."),
    lastTick: tick,
    radius: hundredths("The radius of the arena"),
    fullHealth: hundredths("The starting health"),
    fullStamina: hundredths("The starting and maximum stamina"),
    meterDecayRate: hundredths("How much the meter falls per second"),
    fighters: byAnySeatSchema(fighter),
    escalation: z.int().min(0).describe("The number of tied clashes in a row, which sets the next blow's bonus."),
    happenings: z.array(happening).describe("The outcomes of the last few skills, oldest first."),
    teams: z.array(z.array(anySeatSchema)).optional().describe("Present if there are more than two fighters."),
    tickOffset: tick
      .optional()
      .describe("Present with a variant. Add it to a tick of the live step to get the tick of the fight."),
    notices: z
      .array(notice)
      .optional()
      .describe("Present with a variant: the last few things that one did, oldest first."),
    variants: variantsViewSchema.optional(),
  })
  .meta({ id: "ArenaState" });

export type TeamArenaView = z.infer<typeof viewSchema>;
export type TeamFighterView = z.infer<typeof fighter>;
export type TeamHappening = z.infer<typeof happening>;
export type ArenaNotice = z.infer<typeof notice>;
export type ArenaAction = z.infer<typeof action>;

// The same for a ruleset with two seats.
export type ArenaView = TwoSeats<TeamArenaView>;
export type FighterView = TwoSeats<TeamFighterView>;
export type Happening = TwoSeats<TeamHappening>;
