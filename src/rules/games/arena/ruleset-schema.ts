import { z } from "zod";
import { intBetween, orNull, rulesetIdSchema } from "../../game/index.ts";
import { MOST_POINTS } from "./loadout.ts";
import { STRIKES, TICKS_PER_SECOND } from "./names.ts";
import { amount, length, percent, rate, ticks, unit } from "./units.ts";
import { problemsWithVariants, VARIANT_SWITCHES } from "./variants/list.ts";

const divisor = (note: string) => intBetween(1, 1000).describe(note);
const cone = (side: string) =>
  unit("hundredths", 0, 100, `The squared cosine of the angle from ${side} at which the flank begins: 50 is 45°.`);

const skill = z.strictObject({
  chargeTicks: ticks(1),
  stamina: amount(0, "Paid when the skill starts."),
  recoveryTicks: ticks(1),
  missTicks: ticks(0, "Added to the recovery time if the skill misses, or if a guard stops nothing."),
  cooldownTicks: ticks(0, "The shortest time between two starts of the skill."),
});

const strike = skill
  .extend({
    chargeTicks: ticks(0, "With 0, the strike is released as soon as it starts."),
    aimed: z
      .boolean()
      .describe("Whether it can be released early. Its damage and buildup are then in proportion to its charge."),
    minRange: length(0),
    range: length(1),
    dash: length(0, "How far the strike moves its user."),
    damagePercent: percent(1000),
    impact: z.enum(["meter", "knockdown", "stun"]).describe("What it does besides damage."),
    beats: z
      .array(z.enum(STRIKES))
      .max(STRIKES.length)
      .describe("The strikes that it beats in a clash, regardless of dexterity."),
    intoDefense: z
      .enum(["blocked", "stunned", "broken"])
      .describe("What happens when it meets Defense. `stunned` means that it is blocked and its user is stunned."),
    intoCounter: z.enum(["reflected", "broken"]),
    intoParry: z.enum(["parried", "broken"]),
    reflectPercent: percent(1000, "The share of its damage that Counter reflects."),
    needsGuard: z.boolean().describe("Whether it misses an opponent who has no guard up."),
    freeAttackTicks: ticks(0, "After it breaks Defense, one Attack within this time costs nothing."),
  })
  .refine(({ minRange, range }) => minRange <= range, { path: ["minRange"], message: "Must not be more than range" })
  .meta({ id: "ArenaStrike" });

const guard = skill
  .extend({ holdTicks: ticks(1, "How long the guard stays up if no blow meets it.") })
  .meta({ id: "ArenaGuard" });

const provoke = skill.extend({
  range: length(1),
  ticks: ticks(1, "How long the opponent is provoked and its user fortified."),
  defensePercent: percent(1000, "Damage to a fortified fighter is multiplied by 100 / (100 + this)."),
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
    staminaRate: rate("Added to the rate at which stamina returns."),
    stunProof: z.boolean(),
  })
  .meta({ id: "ArenaStreakTier" });

const expansion = <Shape extends z.ZodRawShape>(summary: string, shape: Shape) =>
  z.strictObject(shape).nullable().describe(`${summary} Null turns it off.`);

const fields = z.strictObject({
  id: rulesetIdSchema,
  fightTicks: unit("ticks of 50 ms", 1, 300 * TICKS_PER_SECOND),
  health: amount(1),
  stamina: z.strictObject({ full: amount(1), rate: rate() }),
  ground: z.strictObject({
    radius: unit("hundredths of a pace", 100, 5000),
    startGap: length(2),
    closestGap: length(1, "The closest that a fighter can get to the opponent."),
    walkSpeed: unit("hundredths of a pace a tick", 1, 100),
    steerTicks: unit(
      "ticks of 50 ms",
      1,
      20,
      "How often a walker's direction is updated, or a blocked walk is retried.",
    ),
    dashTicks: ticks(1),
  }),
  damage: z.strictObject({
    base: unit("hundredths", 0, 10_000),
    strengthDivisor: divisor("Strength divided by this is added to the damage."),
  }),
  clashTicks: unit(
    "ticks of 50 ms",
    0,
    10,
    "Two strikes released within this time clash. A blow lands this time plus one tick after its release.",
  ),
  control: z.strictObject({
    stunTicks: ticks(1),
    knockbackTicks: ticks(1),
    knockbackDistance: length(0),
    knockdownTicks: ticks(1),
    steadyTicks: ticks(0, "For this long after a fighter gets up, a skill's impact cannot knock them down."),
    focusDivisor: intBetween(MOST_POINTS + 1, 10_000).describe(
      "Focus divided by this is the share by which a stun or a knockdown is shortened.",
    ),
  }),
  meter: z.strictObject({
    buildup: amount(0),
    strengthDivisor: divisor("The striker's strength divided by this is added to the buildup."),
    focusDivisor: divisor("The target's focus divided by this is subtracted from the buildup."),
    leastBuildup: amount(0),
    decayRate: rate(),
    knockbackAt: amount(1),
    knockdownAt: amount(1),
    knockdownDistance: length(0, "How far a fighter is thrown when the meter knocks them down."),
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
  advantage: expansion("A bonus for the winner of an exchange, and an equal penalty for its loser.", {
    ticks: ticks(1),
    speedPercent: percent(50),
    chargeTicks: ticks(0, "Subtracted from the next charge."),
  }),
  streaks: expansion("Bonuses for exchanges won in a row.", { "on-fire": tier, unstoppable: tier, "god-mode": tier }),
  conditions: expansion("When a guard fails.", {
    defenseMeter: amount(0, "Any strike breaks the Defense of a fighter whose meter is above this."),
    defenseStaminaPercent: percent(100, "Lunge breaks the Defense of a fighter whose stamina is below this share."),
    counterRange: length(0, "From beyond this distance, Ranged breaks Counter."),
    counterAdvantage: z.boolean().describe("Whether an Attack with advantage breaks Counter."),
  }),
  angles: expansion("Blows from the side and from behind.", {
    frontCone: cone("straight ahead"),
    backCone: cone("straight behind"),
    flankPercent: percent(500),
    backPercent: percent(500),
    leakPercent: percent(100, "The share of a flank blow's damage that gets through a guard."),
  }),
  riposte: expansion("A stronger Attack after a successful Counter or Parry.", {
    ticks: ticks(1),
    reelTicks: ticks(1, "How long the fighter whose blow was reflected reels."),
    damagePercent: percent(500),
  }),
  finisher: expansion("A knockout move against a fighter who is down.", {
    healthPercent: percent(100, "The opponent must be below this share of health, or overwhelmed."),
    range: length(1),
    ticks: ticks(1),
  }),
  escalation: z
    .array(z.strictObject({ bonusPercent: percent(400), knockdown: z.boolean() }))
    .max(10)
    .describe("The next blow's bonus after one tied clash, two in a row, and so on. An empty list turns it off."),
  ...VARIANT_SWITCHES,
});

export const rulesetSchema = fields
  .refine(({ ground }) => ground.startGap <= 2 * ground.radius, {
    path: ["ground", "startGap"],
    message: "The fighters must start on the ground: give at most twice its radius",
  })
  .superRefine((rules, context): void => {
    // A number that is out of bounds does not stop this check, and its own message is the better one.
    if (context.issues.length > 0) return;
    for (const { id, message } of problemsWithVariants(rules))
      context.addIssue({ code: "custom", path: [id], message });
  })
  .meta({ id: "ArenaRuleset" });

export type ArenaRules = z.infer<typeof fields>;
export type Strike = z.infer<typeof strike>;
export type Tier = z.infer<typeof tier>;
export type Stakes = ArenaRules["escalation"][number];
