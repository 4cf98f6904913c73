import { z } from "zod";
import { type BySeat, bySeat, bySeatSchema, SEATS, type Seat, titled } from "../../../game/index.ts";
import { nextInputFor, walk } from "../bots/footwork.ts";
import { ifLegal } from "../bots/situation.ts";
import { keepAway, strikeWith } from "../bots/without-attack.ts";
import { applyPercents } from "../formulas.ts";
import { isStrike, SKILLS, type SkillId, TICKS_PER_SECOND } from "../names.ts";
import { CORE } from "../rulesets.ts";
import { addNotice, skillsIn, type WorkingCopy } from "../state.ts";
import { percent, roundTicks, tick } from "../units.ts";
import type { Variant } from "./variant.ts";

const settingsSchema = z
  .strictObject({
    roundTicks,
    forfeitPercent: percent(100, "The share of full health that a fighter loses by not starting their skill."),
  })
  .describe("Each round, each fighter is dealt the only skill that they may start.");

const viewSchema = z.object({
  round: z.int().min(0).describe("From 1. It is 0 before the first deal."),
  until: tick.describe("The tick at which this round ends."),
  dealt: bySeatSchema(z.enum(SKILLS).nullable()).describe("This round's skills. Null before the first deal."),
  started: bySeatSchema(z.boolean()).describe("Whether each has started their skill in this round."),
});

export const rouletteSchemas = { settingsSchema, viewSchema };

type Settings = z.infer<typeof settingsSchema>;

interface Roulette {
  settings: Settings;
  /** Every round's skills. They are all rolled before the fight, since time cannot roll dice, and are secret until then. */
  deals: BySeat<SkillId>[];
  round: number;
  started: BySeat<boolean>;
}

/** With this little time left, a bot starts its skill even if it will miss. */
const LAST_CHANCE_TICKS = 4 * TICKS_PER_SECOND;

function dealtTo({ deals, round }: Roulette, seat: Seat): SkillId | null {
  return deals[round - 1]?.[seat] ?? null;
}

function deal({ fighters }: WorkingCopy, own: Roulette): void {
  own.round++;
  own.started = bySeat(() => false);
  for (const seat of SEATS) fighters[seat].skills = SKILLS.filter((id) => id === dealtTo(own, seat));
}

function forfeit(copy: WorkingCopy, own: Roulette, seat: Seat): void {
  const fighter = copy.fighters[seat];
  const damage = applyPercents(copy.rules.health, own.settings.forfeitPercent);
  fighter.health = Math.max(0, fighter.health - damage);
  addNotice(copy, { kind: "forfeited", seat, skill: fighter.skills?.[0], damage });
}

export const roulette: Variant<Settings, Roulette, z.infer<typeof viewSchema>> = {
  builtIn: {
    description: "Every 10 s you are dealt the only skill that you may start. Use it, or lose a tenth of your health.",
    rules: { ...CORE, id: "arena-roulette", roulette: { roundTicks: 200, forfeitPercent: 10 } },
  },
  changes: ["skills", "rounds"],
  needs: ["seats"],
  usesDice: true,
  start({ fighters }, settings) {
    for (const seat of SEATS) fighters[seat].skills = [];
    return { settings, deals: [], round: 0, started: bySeat(() => false) };
  },
  hooks: {
    view: ({ rules }, own) => ({
      round: own.round,
      until: Math.min(own.round * own.settings.roundTicks, rules.fightTicks),
      dealt: bySeat((seat) => dealtTo(own, seat)),
      started: own.started,
    }),
    onReady(copy, own, roll) {
      const skills = skillsIn(copy.rules);
      const length = Math.ceil(copy.rules.fightTicks / own.settings.roundTicks);
      own.deals = Array.from({ length }, () => bySeat(() => skills[roll(skills.length)] as SkillId));
      deal(copy, own);
    },
    whyBarred: (own, seat: Seat) =>
      `You were dealt ${titled(dealtTo(own, seat) ?? "nothing")}, and may start only that.`,
    onSkillStart(_, own, seat) {
      own.started = { ...own.started, [seat]: true };
    },
    timers: ({ round, settings }) => [round * settings.roundTicks],
    onTimer(copy, own) {
      const isKnockout = () => SEATS.some((seat) => copy.fighters[seat].health === 0);
      if (copy.tick !== own.round * own.settings.roundTicks || isKnockout()) return;
      for (const seat of SEATS) if (!own.started[seat]) forfeit(copy, own, seat);
      if (own.round < own.deals.length && !isKnockout()) deal(copy, own);
    },
  },
  bot: {
    react(situation, contextFor, { shown, usual }) {
      const { seat, tick, self, rival } = situation;
      const skill = self.skills?.[0];
      if (self.action || !skill) return usual(situation, contextFor);
      const owed = !shown.started[seat as Seat];
      const urgent = owed && (!isStrike(skill) || shown.until - tick < LAST_CHANCE_TICKS);
      if (urgent) return ifLegal(situation, skill) ?? ifLegal(situation, "resist");
      if (isStrike(skill)) return strikeWith(situation, contextFor, skill);
      if (!rival.skills?.some(isStrike)) return walk(situation, null);
      return nextInputFor(situation, skill) ?? keepAway(situation);
    },
  },
};
