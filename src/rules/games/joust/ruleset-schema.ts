import { z } from "zod";
import { intBetween, rulesetIdSchema, tableSchema } from "../../game/index.ts";
import { CLASSIC } from "./classic.ts";
import { ARCHETYPES, JOUST_ATTACKS, MELEE_ATTACKS, RARITIES, SLOTS, SPEEDS, STANCES, STATS } from "./names.ts";

// The bounds keep the integers of fixed-point.ts below 2^53, and every match finite.
const change = intBetween(-50, 50);
const weight = z.number().min(0).max(1).multipleOf(0.05);
const stat = z.enum(STATS);

function attacks<const Id extends string>(ids: readonly [Id, ...Id[]], name: string) {
  const attack = z.strictObject({
    stance: z.enum(STANCES),
    momentum: change,
    control: change,
    guard: change,
    stamina: intBetween(-50, -1).describe("Always negative, so that a melee must end."),
    beats: z.array(z.enum(ids)).max(ids.length),
    penetration: weight.describe("The share of the opponent's guard that this attack's impact ignores."),
  });
  return tableSchema(ids, attack.meta({ id: name }));
}

const shiftCost = z.strictObject({ stamina: intBetween(-50, 0), initiative: intBetween(-50, 0) });

const archetype = z.strictObject({
  momentum: intBetween(0, 120),
  control: intBetween(0, 120),
  guard: intBetween(0, 120),
  initiative: intBetween(0, 120),
  stamina: intBetween(25, 120),
});

const speed = z.strictObject({
  momentum: change,
  control: change,
  initiative: change,
  stamina: intBetween(-20, 20),
  shiftAt: intBetween(0, 300).describe("The effective control needed to shift."),
});

// A transcript holds its ruleset, and canonical JSON has no form for half a surrogate pair.
const setId = z
  .string()
  .max(40)
  .refine((id) => !/\p{Cs}/u.test(id), "Must be well-formed Unicode");

const slot = z.strictObject({ primary: stat, secondaries: z.array(stat).length(2), penalty: stat });

const rarity = z.strictObject({
  primary: intBetween(0, 20),
  secondary: intBetween(0, 20),
  penalty: intBetween(0, 20),
  setBonus: intBetween(0, 10),
});

const worth = intBetween(-50_000, 50_000);

const strength = z
  .strictObject({
    weights: tableSchema(STATS, worth).describe("The strength of one point of each stat, in thousandths."),
    rested: intBetween(0, 200).describe("A rider who starts with less stamina than this loses strength."),
    tiring: z
      .strictObject({ momentum: worth, control: worth })
      .describe("What one point of each stat loses, in millionths, times the square of that shortage."),
    headStart: z
      .number()
      .min(0)
      .max(10)
      .multipleOf(0.05)
      .describe("The points that the weaker rider starts with, for each point of strength that they lack."),
  })
  .meta({
    id: "JoustStrength",
    description: "With this, ladders pair by strength in place of gear score, and the weaker rider has a head start.",
  });

export const rulesetSchema = z
  .strictObject({
    id: rulesetIdSchema,
    passes: intBetween(1, 9),
    archetypes: tableSchema(ARCHETYPES, archetype.meta({ id: "JoustArchetype" })),
    speeds: tableSchema(SPEEDS, speed.meta({ id: "JoustSpeed" })),
    joustAttacks: attacks(JOUST_ATTACKS, "JoustAttack"),
    meleeAttacks: attacks(MELEE_ATTACKS, "MeleeAttack"),
    shift: z.strictObject({ minStamina: intBetween(0, 120), sameStance: shiftCost, crossStance: shiftCost }),
    fatigue: z.strictObject({
      below: z
        .union([z.strictObject({ stamina: intBetween(1, 120) }), z.strictObject({ shareOfStart: weight.min(0.05) })])
        .describe("The stamina under which a rider tires."),
      guardFloor: weight.describe("The share of guard that a rider keeps at 0 stamina."),
    }),
    accuracy: z.strictObject({ initiative: weight, opponentMomentum: weight, counter: intBetween(0, 50) }),
    impact: z.strictObject({ momentum: weight, accuracy: weight, opponentGuard: weight }),
    unseat: z.strictObject({ base: intBetween(1, 100), guard: weight, stamina: weight }),
    carryover: z
      .strictObject({ momentum: intBetween(2, 20), control: intBetween(2, 20), guard: intBetween(2, 20) })
      .describe(
        "In the melee, each of an unseated rider's stats is reduced by the margin divided by this, rounded down.",
      ),
    melee: z.strictObject({
      hitMargin: intBetween(1, 100),
      criticalMargin: intBetween(1, 100),
      hitsToWin: intBetween(1, 9),
    }),
    slots: tableSchema(SLOTS, slot.meta({ id: "JoustSlot" })),
    rarities: tableSchema(RARITIES, rarity.meta({ id: "JoustRarity" })),
    sets: z.array(z.strictObject({ id: setId, slots: z.array(z.enum(SLOTS)).min(1).max(11), stat })).max(4),
    diminishingPeak: intBetween(1, 200)
      .nullable()
      .describe("Gear bonuses have diminishing returns, and add nothing beyond this net bonus. Null turns that off."),
    visibility: z
      .strictObject({ slots: intBetween(0, 99), all: intBetween(0, 99) })
      .describe(
        "The number of exchanges after which others see a rider's filled slots (`slots`), and all their gear (`all`).",
      ),
    strength: strength.optional(),
  })
  // Fatigue may divide by a share of the starting stamina, so that must stay above 0.
  .refine(
    ({ archetypes, slots, rarities }) => {
      const draining = SLOTS.filter((id) => slots[id].penalty === "stamina").length;
      const heaviest = Math.max(...RARITIES.map((id) => rarities[id].penalty));
      return ARCHETYPES.every((id) => archetypes[id].stamina > draining * heaviest);
    },
    { path: ["archetypes"], message: "Every archetype needs more stamina than gear penalties can take" },
  )
  .refine(
    ({ slots }): boolean => SLOTS.every((id) => slots[id].secondaries.join() === CLASSIC.slots[id].secondaries.join()),
    {
      path: ["slots"],
      message: "A slot's secondaries cannot be changed, so that one loadout fits every ruleset",
    },
  )
  .meta({ id: "JoustRuleset" });

export type JoustRules = z.infer<typeof rulesetSchema>;
export type StrengthRules = z.infer<typeof strength>;
export type Stats = z.infer<typeof archetype>;
export type Attack = Omit<JoustRules["joustAttacks"]["coup-fort"], "beats"> & { beats: string[] };
