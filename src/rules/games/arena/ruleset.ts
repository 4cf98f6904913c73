import { z } from "zod";
import { intBetween, orNull, rulesetIdSchema } from "../../game/index.ts";
import { MOST_POINTS } from "./loadout.ts";
import { STRIKES, TICKS_PER_SECOND } from "./names.ts";

// The bounds keep every product below 2^53, every divisor above 0, and every fight within five minutes.
const unit = (name: string, min: number, max: number, note?: string) =>
  intBetween(min, max).describe(note ? `${note} In ${name}.` : `In ${name}.`);
const ticks = (min: number, note?: string) => unit("ticks of 50 ms", min, 600, note);
const amount = (min: number, note?: string) => unit("hundredths", min, 100_000, note);
const length = (min: number, note?: string) => unit("hundredths of a pace", min, 10_000, note);
const rate = (note?: string) => unit("hundredths a second", 0, 10_000, note);
const percent = (max: number, note?: string) => unit("percent", 0, max, note);
const divisor = (note: string) => intBetween(1, 1000).describe(note);
const cone = (side: string) =>
  unit("hundredths", 0, 100, `The squared cosine of the angle from ${side} at which the flank begins: 50 is 45°.`);

const skill = z.strictObject({
  chargeTicks: ticks(1),
  stamina: amount(0, "Paid on starting."),
  recoveryTicks: ticks(1),
  missTicks: ticks(0, "Added to the recovery when it meets nothing."),
  cooldownTicks: ticks(0, "From one start to the next."),
});

const strike = skill
  .extend({
    chargeTicks: ticks(0, "With none, starting it releases it."),
    aimed: z.boolean().describe("It may be released early, for that share of its damage and buildup."),
    minRange: length(0),
    range: length(1),
    dash: length(0, "How far it carries its user."),
    damagePercent: percent(1000),
    impact: z.enum(["meter", "knockdown", "stun"]).describe("What it does besides damage."),
    beats: z.array(z.enum(STRIKES)).max(STRIKES.length).describe("In a clash, whatever the dexterity."),
    intoDefense: z.enum(["blocked", "stunned", "broken"]).describe("Stunned: blocked, and its user is stunned."),
    intoCounter: z.enum(["reflected", "broken"]),
    intoParry: z.enum(["parried", "broken"]),
    reflectPercent: percent(1000, "The share of its damage that Counter returns."),
    needsGuard: z.boolean().describe("It misses an opponent who has no guard up."),
    freeAttackTicks: ticks(0, "After it breaks Defense, one Attack within this time costs nothing."),
  })
  .refine(({ minRange, range }) => minRange <= range, { path: ["minRange"], message: "Must not be more than range" })
  .meta({ id: "ArenaStrike" });

const guard = skill.extend({ holdTicks: ticks(1, "Unless a blow meets it first.") }).meta({ id: "ArenaGuard" });

const provoke = skill.extend({
  range: length(1),
  ticks: ticks(1, "How long the opponent is provoked and its user fortified."),
  defensePercent: percent(1000, "Damage to a fortified fighter is divided by one plus this."),
  resistStamina: amount(0),
});

const adapt = skill.extend({
  counters: z
    .array(z.enum(STRIKES))
    .max(STRIKES.length)
    .describe("It becomes Counter if the opponent last released one of these, and otherwise Defense."),
});

const tier = z
  .strictObject({
    wins: intBetween(1, 100),
    bonusPercent: percent(400, "Added to damage."),
    staminaRate: rate("Added to the stamina regained."),
    stunProof: z.boolean(),
  })
  .meta({ id: "ArenaStreakTier" });

const expansion = <Shape extends z.ZodRawShape>(summary: string, shape: Shape) =>
  z.strictObject(shape).nullable().describe(`${summary} Null for off.`);

export const rulesetSchema = z
  .strictObject({
    id: rulesetIdSchema,
    fightTicks: unit("ticks of 50 ms", 1, 300 * TICKS_PER_SECOND),
    health: amount(1),
    stamina: z.strictObject({ full: amount(1), rate: rate() }),
    ground: z.strictObject({
      radius: unit("hundredths of a pace", 100, 5000),
      startGap: length(2),
      closestGap: length(1, "Nobody steps nearer to the opponent."),
      walkSpeed: unit("hundredths of a pace a tick", 1, 100),
      steerTicks: unit("ticks of 50 ms", 1, 20, "How often a walker takes a new bearing, or tries a blocked way."),
      dashTicks: ticks(1),
    }),
    damage: z.strictObject({
      base: unit("hundredths", 0, 10_000),
      strengthDivisor: divisor("Strength over this is added."),
    }),
    clashTicks: unit("ticks of 50 ms", 0, 10, "Releases this close together clash. A blow lands one tick later."),
    control: z.strictObject({
      stunTicks: ticks(1),
      knockbackTicks: ticks(1),
      knockbackDistance: length(0),
      knockdownTicks: ticks(1),
      steadyTicks: ticks(0, "After rising, a skill's own impact cannot knock a fighter down for this long."),
      focusDivisor: intBetween(MOST_POINTS + 1, 10_000).describe(
        "Focus over this is the share cut from a stun or a fall.",
      ),
    }),
    meter: z.strictObject({
      buildup: amount(0),
      strengthDivisor: divisor("The striker's strength over this is added to the buildup."),
      focusDivisor: divisor("The target's focus over this is taken from it."),
      leastBuildup: amount(0),
      decayRate: rate(),
      knockbackAt: amount(1),
      knockdownAt: amount(1),
      knockdownDistance: length(0, "How far a knockdown by the meter throws."),
    }),
    skills: z.strictObject({
      attack: strike,
      smash: strike,
      windmill: strike,
      ranged: strike,
      lunge: strike,
      devastate: orNull(strike),
      "guard-break": orNull(strike),
      defense: guard,
      counter: guard,
      parry: orNull(guard),
      provoke: provoke.nullable(),
      adapt: adapt.nullable(),
    }),
    feint: expansion("Cancelling a skill.", { refundPercent: percent(100), stumbleTicks: ticks(1) }),
    advantage: expansion("For the winner of an exchange, and the reverse for its loser.", {
      ticks: ticks(1),
      speedPercent: percent(50),
      chargeTicks: ticks(0, "Taken from the next charge."),
    }),
    streaks: expansion("For exchanges won in a row.", { "on-fire": tier, unstoppable: tier, "god-mode": tier }),
    conditions: expansion("When a guard fails.", {
      defenseMeter: amount(0, "Above this on its user's meter, anything breaks Defense."),
      defenseStaminaPercent: percent(100, "Below this share of stamina, Lunge breaks Defense."),
      counterRange: length(0, "From beyond this, Ranged breaks Counter."),
      counterAdvantage: z.boolean().describe("Attack with advantage breaks Counter."),
    }),
    angles: expansion("Blows from the side and from behind.", {
      frontCone: cone("straight ahead"),
      backCone: cone("straight behind"),
      flankPercent: percent(500),
      backPercent: percent(500),
      leakPercent: percent(100, "The share of a blow from the flank that passes a guard which stops it."),
    }),
    riposte: expansion("After a Counter or a Parry.", {
      ticks: ticks(1),
      reelTicks: ticks(1, "For the fighter whose blow was reflected."),
      damagePercent: percent(500),
    }),
    finisher: expansion("Against a fighter who is down.", {
      healthPercent: percent(100, "It needs the opponent below this, or overwhelmed."),
      range: length(1),
      ticks: ticks(1),
    }),
    escalation: z
      .array(z.strictObject({ bonusPercent: percent(400), knockdown: z.boolean() }))
      .max(10)
      .describe("What the next blow gains after one tie, two ties, and so on. Empty for off."),
  })
  .refine(({ ground }) => ground.startGap <= 2 * ground.radius, {
    path: ["ground", "startGap"],
    message: "The fighters must start on the ground: give at most twice its radius",
  })
  .meta({ id: "ArenaRuleset" });

export type ArenaRules = z.infer<typeof rulesetSchema>;
export type Strike = z.infer<typeof strike>;
export type Tier = z.infer<typeof tier>;
export type Stakes = ArenaRules["escalation"][number];
