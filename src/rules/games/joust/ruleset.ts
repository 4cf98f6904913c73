import { z } from "zod";
import { rulesetIdSchema, table, whole } from "../../game/schemas.ts";
import { CLASSIC } from "./classic.ts";
import { ARCHETYPES, JOUST_ATTACKS, MELEE_ATTACKS, RARITIES, SLOTS, SPEEDS, STANCES, STATS } from "./names.ts";

// The bounds keep the scaled integers of exact.ts below 2^53, and every match finite.
const change = whole(-50, 50);
const weight = z.number().min(0).max(1).multipleOf(0.05);
const stat = z.enum(STATS);

function attacks<const Id extends string>(ids: readonly [Id, ...Id[]], name: string) {
  const attack = z.strictObject({
    stance: z.enum(STANCES),
    momentum: change,
    control: change,
    guard: change,
    stamina: whole(-50, -1).describe("Always a cost, so that a melee ends."),
    beats: z.array(z.enum(ids)).max(ids.length),
    penetration: weight.describe("The share of the opponent's guard that this attack's impact ignores."),
  });
  return table(ids, attack.meta({ id: name }));
}

const shiftCost = z.strictObject({ stamina: whole(-50, 0), initiative: whole(-50, 0) });

const archetype = z.strictObject({
  momentum: whole(0, 120),
  control: whole(0, 120),
  guard: whole(0, 120),
  initiative: whole(0, 120),
  stamina: whole(25, 120),
});

const speed = z.strictObject({
  momentum: change,
  control: change,
  initiative: change,
  stamina: whole(-20, 20),
  shiftAt: whole(0, 300).describe("The effective control needed to shift."),
});

// A transcript holds its ruleset, and canonical JSON has no form for half a surrogate pair.
const setId = z
  .string()
  .max(40)
  .refine((id) => !/\p{Cs}/u.test(id), "Must be well-formed Unicode");

const slot = z.strictObject({ primary: stat, secondaries: z.array(stat).length(2), penalty: stat });

const rarity = z.strictObject({
  primary: whole(0, 20),
  secondary: whole(0, 20),
  penalty: whole(0, 20),
  setBonus: whole(0, 10),
});

export const rulesetSchema = z
  .strictObject({
    id: rulesetIdSchema,
    passes: whole(1, 9),
    archetypes: table(ARCHETYPES, archetype.meta({ id: "JoustArchetype" })),
    speeds: table(SPEEDS, speed.meta({ id: "JoustSpeed" })),
    joustAttacks: attacks(JOUST_ATTACKS, "JoustAttack"),
    meleeAttacks: attacks(MELEE_ATTACKS, "MeleeAttack"),
    shift: z.strictObject({ minStamina: whole(0, 120), sameStance: shiftCost, crossStance: shiftCost }),
    fatigue: z.strictObject({
      below: z
        .union([z.strictObject({ stamina: whole(1, 120) }), z.strictObject({ shareOfStart: weight.min(0.05) })])
        .describe("The stamina under which a rider tires."),
      guardFloor: weight.describe("The share of guard that is left at no stamina."),
    }),
    accuracy: z.strictObject({ initiative: weight, opponentMomentum: weight, counter: whole(0, 50) }),
    impact: z.strictObject({ momentum: weight, accuracy: weight, opponentGuard: weight }),
    unseat: z.strictObject({ base: whole(1, 100), guard: weight, stamina: weight }),
    carryover: z
      .strictObject({ momentum: whole(2, 20), control: whole(2, 20), guard: whole(2, 20) })
      .describe("The fallen rider loses the margin divided by each of these, rounded down."),
    melee: z.strictObject({ hitMargin: whole(1, 100), criticalMargin: whole(1, 100), hitsToWin: whole(1, 9) }),
    slots: table(SLOTS, slot.meta({ id: "JoustSlot" })),
    rarities: table(RARITIES, rarity.meta({ id: "JoustRarity" })),
    sets: z.array(z.strictObject({ id: setId, slots: z.array(z.enum(SLOTS)).min(1).max(11), stat })).max(4),
    diminishingPeak: whole(1, 200)
      .nullable()
      .describe("The net gear bonus past which more adds nothing; null for off."),
    visibility: z
      .strictObject({ slots: whole(0, 99), all: whole(0, 99) })
      .describe("After how many exchanges the opponent sees a rider's filled slots, and then everything."),
  })
  // Fatigue may divide by a share of the starting stamina.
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
export type Stats = z.infer<typeof archetype>;
export type Attack = Omit<JoustRules["joustAttacks"]["coup-fort"], "beats"> & { beats: string[] };
