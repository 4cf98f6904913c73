import { z } from "zod";
import { type AnySeat, anySeatSchema, atSeat, type BotChoice, titled } from "../../../game/index.ts";
import { walk, walkAlong } from "../bots/footwork.ts";
import { gapBetween, ifLegal, isNovice, type Situation, usableSkills } from "../bots/situation.ts";
import { standingEnemiesIn } from "../bots/targets.ts";
import { applyPercents } from "../formulas.ts";
import { bearing, within } from "../geometry.ts";
import { SKILLS, STRIKES } from "../names.ts";
import { CORE, FULL } from "../rulesets.ts";
import { type Arena, addNotice, isFloored, isStill, skillIn, skillsIn } from "../state.ts";
import { standingEnemies, targetOf } from "../teams.ts";
import { length, tick, ticks, unit } from "../units.ts";
import type { Variant } from "./variant.ts";

const settingsSchema = z
  .strictObject({
    healthPercent: unit("percent", 100, 1000, "The boss's health, as a share of a hero's."),
    damagePercent: unit("percent", 100, 500, "The boss's damage, as a share of a hero's."),
    exclusive: z
      .array(z.enum(SKILLS).exclude(["attack"]))
      .max(SKILLS.length)
      .describe("The skills that only the boss has."),
    sweeping: z
      .array(z.enum(STRIKES))
      .max(STRIKES.length)
      .describe("The strikes that hit every enemy in range. The others hit only their user's target."),
    reviveTicks: ticks(1, "How long a hero must stand beside a fallen one, unharmed."),
    reviveRange: length(1),
    revivePercent: unit("percent", 1, 100, "The share of full health that a revived hero has."),
  })
  .describe("Four seats: `a` is the boss, against the heroes `b`, `c` and `d`.");

const viewSchema = z.object({
  revivals: z
    .array(z.object({ seat: anySeatSchema.describe("The fallen hero."), by: anySeatSchema, from: tick, until: tick }))
    .describe("The revivals under way."),
});

export const bossSchemas = { settingsSchema, viewSchema };

type Settings = z.infer<typeof settingsSchema>;
type View = z.infer<typeof viewSchema>;

interface Boss {
  settings: Settings;
  /** `health` is the reviver's when they began, which tells whether they have been harmed since. */
  revivals: (View["revivals"][number] & { health: number })[];
}

const BOSS = "a";
const HEROES: AnySeat[] = ["b", "c", "d"];

function canRevive({ fighters }: Arena, { reviveRange }: Settings, by: AnySeat, seat: AnySeat): boolean {
  const [helper, fallen] = [fighters[by], fighters[seat]];
  if (fallen.health > 0 || fallen.left || helper.health === 0) return false;
  return isStill(helper) && !isFloored(helper) && within(helper, fallen, reviveRange);
}

/** The fallen hero that this bot should revive: it is the nearest to them of those whom the boss is not pressing. */
function heroToRevive({ rules, view, seat, rival }: Situation): AnySeat | undefined {
  const hero = (each: AnySeat) => atSeat(view.fighters, each);
  const isPressed = (each: AnySeat) =>
    rival.target === each && !isFloored(rival) && within(hero(each), rival, rules.skills.windmill.range);
  const helpers = HEROES.filter((each) => hero(each).health > 0 && !isPressed(each));
  return HEROES.find((fallen) => {
    if (hero(fallen).health > 0 || hero(fallen).left) return false;
    const gapFrom = (each: AnySeat) => gapBetween(hero(each), hero(fallen));
    return helpers.toSorted((one, another) => gapFrom(one) - gapFrom(another))[0] === seat;
  });
}

/** A sweeping strike that would reach more than one hero. */
function sweep(situation: Situation, { sweeping }: Settings): BotChoice | null {
  const { rules, view, self } = situation;
  const heroes = standingEnemiesIn(situation).map((each) => atSeat(view.fighters, each));
  const skill = sweeping.find((id) => {
    if (!usableSkills(situation).includes(id)) return false;
    const { range, minRange } = skillIn(rules, id);
    return heroes.filter((hero) => !isFloored(hero) && within(self, hero, range, minRange)).length > 1;
  });
  return skill ? ifLegal(situation, skill) : null;
}

export const boss: Variant<Settings, Boss, View> = {
  builtIn: {
    description:
      "Three heroes against a boss with triple health and double damage. Stand by a fallen hero to revive them.",
    rules: {
      ...CORE,
      id: "arena-boss",
      skills: {
        ...CORE.skills,
        attack: { ...CORE.skills.attack, beats: ["devastate"] },
        devastate: FULL.skills.devastate,
        adapt: FULL.skills.adapt,
      },
      boss: {
        healthPercent: 300,
        damagePercent: 200,
        exclusive: ["devastate", "adapt"],
        sweeping: ["windmill"],
        reviveTicks: 60,
        reviveRange: 150,
        revivePercent: 50,
      },
    },
  },
  changes: ["seats", "skills"],
  formation: {
    teams: [[BOSS], HEROES],
    marks: { a: { x: -100, y: 0 }, b: { x: 100, y: 0 }, c: { x: 60, y: -80 }, d: { x: 60, y: 80 } },
  },
  start({ rules, fighters }, settings) {
    const health = applyPercents(rules.health, settings.healthPercent);
    Object.assign(fighters[BOSS], { health, fullHealth: health, damagePercent: settings.damagePercent });
    const skills = skillsIn(rules).filter((id) => !settings.exclusive.some((each) => each === id));
    for (const seat of HEROES) fighters[seat].skills = skills;
    return { settings, revivals: [] };
  },
  hooks: {
    view: (_, { revivals }) => ({ revivals: revivals.map(({ seat, by, from, until }) => ({ seat, by, from, until })) }),
    whyBarred: (_, __, skill) => `Only the boss has ${titled(skill)}.`,
    exposedTo: (arena, { settings }, seat, skill) =>
      settings.sweeping.includes(skill) ? standingEnemies(arena, seat) : [targetOf(arena, seat)],
    afterChange(copy, own) {
      const { tick, fighters } = copy;
      const until = tick + own.settings.reviveTicks;
      own.revivals = HEROES.filter((seat) => fighters[seat].health === 0).flatMap((seat) =>
        HEROES.filter((by) => canRevive(copy, own.settings, by, seat)).map((by) => {
          const { health } = fighters[by];
          const going = own.revivals.find((each) => each.seat === seat && each.by === by && each.health === health);
          return going ?? { seat, by, from: tick, until, health };
        }),
      );
    },
    timers: ({ revivals }) => revivals.map(({ until }) => until),
    onTimer(copy, { settings, revivals }) {
      const { rules, tick, fighters } = copy;
      for (const { seat, by, until, health } of revivals) {
        if (until !== tick || fighters[by].health !== health || !canRevive(copy, settings, by, seat)) continue;
        fighters[seat].health = Math.max(1, applyPercents(rules.health, settings.revivePercent));
        addNotice(copy, { kind: "revived", seat, other: by });
      }
    },
  },
  bot: {
    react(situation, contextFor, { settings, usual }) {
      const { view, seat, self } = situation;
      if (self.action || isFloored(self)) return usual(situation, contextFor);
      if (seat === BOSS)
        return (isNovice(contextFor) ? null : sweep(situation, settings)) ?? usual(situation, contextFor);
      const chosen = heroToRevive(situation);
      if (!chosen) return usual(situation, contextFor);
      const fallen = atSeat(view.fighters, chosen);
      return within(self, fallen, settings.reviveRange)
        ? walk(situation, null)
        : walkAlong(situation, bearing(self, fallen));
    },
  },
};
