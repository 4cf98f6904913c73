import { z } from "zod";
import { type BySeat, bySeat, bySeatSchema, draw, intBetween, other, SEATS, type Seat } from "../../../game/index.ts";
import { FIGHT, isSkill, SKILLS, type SkillId } from "../names.ts";
import { CORE } from "../rulesets.ts";
import { addNotice, skillsIn } from "../state.ts";
import { percent, roundTicks, unit } from "../units.ts";
import { endRoundIfDue, firstRound, type Rounds, roundsShape, roundsView, roundTimers } from "./rounds.ts";
import type { Variant } from "./variant.ts";

const settingsSchema = z
  .strictObject({
    roundTicks,
    seconds: intBetween(2, 60).describe("The time to predict in."),
    bonusPercent: percent(400, "Added to damage after a right guess."),
    chargePercent: unit("percent", 1, 100, "The share of its usual time that a charge takes after a right guess."),
  })
  .describe("Before each round, each fighter guesses the first skill that the other will start.");

const guess = z.object({
  skill: z
    .enum(SKILLS)
    .nullable()
    .optional()
    .describe("The skill named, or null for none. Only its owner sees it until `actual` is known or the round ends."),
  actual: z.enum(SKILLS).nullable().describe("The first skill that the opponent started in the round, if any."),
  right: z.boolean().describe("Whether the guess earned the bonus, which lasts until the round ends."),
});

const viewSchema = z.object({
  ...roundsShape,
  guesses: bySeatSchema(guess).describe("Each seat's guess about the other. Between rounds, the last round's."),
});

export const predictionSchemas = { settingsSchema, viewSchema };

type Settings = z.infer<typeof settingsSchema>;

interface Prediction extends Rounds {
  settings: Settings;
  guesses: BySeat<{ skill: SkillId | null; actual: SkillId | null }>;
}

const PREDICT = "predict";
const NONE = "none";
/** How much likelier than any other skill a bot thinks Attack, and the skill that the opponent last opened with. */
const ATTACK_WEIGHT = 4;
const REPEAT_WEIGHT = 6;

export const prediction: Variant<Settings, Prediction, z.infer<typeof viewSchema>> = {
  builtIn: {
    description:
      "Before each round of 10 s, guess your opponent's first skill. Guess right to hit harder and charge faster.",
    rules: {
      ...CORE,
      id: "arena-prediction",
      prediction: { roundTicks: 200, seconds: 5, bonusPercent: 50, chargePercent: 50 },
    },
  },
  words: [PREDICT, NONE],
  changes: ["rounds"],
  needs: ["seats", "tells"],
  start: (copy, settings) => ({
    ...firstRound(copy, settings.roundTicks),
    settings,
    guesses: bySeat(() => ({ skill: null, actual: null })),
  }),
  hooks: {
    view: (arena, own, showsSecretsOf) => ({
      ...roundsView(arena, own),
      guesses: bySeat((seat) => {
        const { skill, actual } = own.guesses[seat];
        const shown = showsSecretsOf(seat) || actual !== null || !own.isFighting;
        return { ...(shown && { skill }), actual, right: actual !== null && actual === skill };
      }),
    }),
    steps: {
      due: (_, { isFighting, settings: { seconds } }) =>
        isFighting ? null : { name: PREDICT, kind: "sealed", seats: [...SEATS], silence: NONE, seconds, secret: true },
      legal: ({ rules }) => [...skillsIn(rules), NONE],
      play(_, own, moves) {
        own.isFighting = true;
        own.guesses = bySeat((seat) => ({ skill: SKILLS.find((id) => id === moves[seat]) ?? null, actual: null }));
      },
    },
    onSkillStart(copy, own, starter: Seat, actual) {
      const seat = other(starter);
      const { skill, actual: earlier } = own.guesses[seat];
      if (earlier) return;
      own.guesses = { ...own.guesses, [seat]: { skill, actual } };
      if (skill !== actual) return;
      const { bonusPercent, chargePercent } = own.settings;
      Object.assign(copy.fighters[seat], { damagePercent: 100 + bonusPercent, chargePercent });
      addNotice(copy, { kind: "guessed", seat, skill });
    },
    timers: roundTimers,
    onTimer(copy, own) {
      if (!endRoundIfDue(copy, own)) return;
      for (const seat of SEATS) Object.assign(copy.fighters[seat], { damagePercent: 100, chargePercent: 100 });
    },
  },
  bot: {
    steps: {
      [PREDICT]({ rules, seat, rival }, { level, dice, read }, { shown }) {
        const skills = rival.skills?.length ? rival.skills : skillsIn(rules);
        const last = shown.guesses[seat as Seat].actual;
        const habit = read(FIGHT) ?? NONE;
        // Follow-ups make Attack everybody's commonest skill, so that habit says little about how they open.
        if (isSkill(habit) && skills.includes(habit) && (habit !== "attack" || last === habit)) return habit;
        const weight = (id: SkillId) =>
          (id === "attack" ? ATTACK_WEIGHT : 1) * (id === last && level !== "novice" ? REPEAT_WEIGHT : 1);
        return draw(dice, skills, skills.map(weight));
      },
    },
  },
};
