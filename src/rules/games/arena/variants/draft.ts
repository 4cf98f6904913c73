import { z } from "zod";
import {
  type BotContext,
  type BySeat,
  bySeat,
  bySeatSchema,
  draw,
  intBetween,
  SEATS,
  type Seat,
  titled,
} from "../../../game/index.ts";
import { FIGHT, SKILLS, type SkillId } from "../names.ts";
import { FULL } from "../rulesets.ts";
import { skillsIn } from "../state.ts";
import type { Variant } from "./variant.ts";

const settingsSchema = z
  .strictObject({
    bans: intBetween(0, 4).describe("How many skills each seat bans."),
    picks: intBetween(1, 5).describe("How many skills each seat picks."),
  })
  .describe("Before the fight the seats ban skills in turn, and then pick their own. Attack is everyone's.");

const skills = z.array(z.enum(SKILLS));
const viewSchema = z.object({
  pool: skills.describe("The skills that nobody has banned or picked."),
  bans: bySeatSchema(skills),
  picks: bySeatSchema(skills),
  bansEach: z.int().min(0),
  picksEach: z.int().min(1),
});

export const draftSchemas = { settingsSchema, viewSchema };

type Settings = z.infer<typeof settingsSchema>;
type View = z.infer<typeof viewSchema>;

interface Draft {
  settings: Settings;
  pool: SkillId[];
  bans: BySeat<SkillId[]>;
  picks: BySeat<SkillId[]>;
}

const BAN = "ban";
const PICK = "pick";
/** The guards that stop a run of Attacks, which is the one threat that no ban removes. */
const LASTING_GUARDS: readonly SkillId[] = ["defense", "counter", "adapt"];
/** How much a skilled bot wants each skill. Any other has a weight of 1. */
const WORTH: Partial<Record<SkillId, number>> = {
  counter: 12,
  defense: 10,
  smash: 6,
  windmill: 6,
  adapt: 4,
  parry: 3,
  ranged: 2,
};

function turnIn({ settings, bans, picks }: Draft): { name: string; seat: Seat } | null {
  if (bans.b.length < settings.bans) return { name: BAN, seat: bans.a.length > bans.b.length ? "b" : "a" };
  const seat = SEATS.find((each) => picks[each].length < settings.picks);
  return seat ? { name: PICK, seat } : null;
}

function drawByWorth(skills: SkillId[], { level, dice }: BotContext): SkillId {
  return draw(
    dice,
    skills,
    skills.map((id) => (level === "novice" ? 1 : (WORTH[id] ?? 1))),
  );
}

export const draft: Variant<Settings, Draft, View> = {
  builtIn: {
    description: "Ban two skills each, pick three of those that are left, and fight with them and Attack.",
    rules: { ...FULL, id: "arena-draft", draft: { bans: 2, picks: 3 } },
  },
  words: [BAN, PICK],
  changes: ["skills"],
  needs: ["seats"],
  problem({ bans, picks }, rules) {
    const [needed, pool] = [2 * (bans + picks), skillsIn(rules).length - 1];
    return needed > pool
      ? `Its bans and picks need ${needed} skills besides Attack, and the ruleset has ${pool}`
      : null;
  },
  start({ rules, fighters }, settings) {
    for (const seat of SEATS) fighters[seat].skills = ["attack"];
    const pool = skillsIn(rules).filter((id) => id !== "attack");
    return { settings, pool, bans: bySeat(() => []), picks: bySeat(() => []) };
  },
  hooks: {
    view: (_, { settings, pool, bans, picks }) => ({
      pool,
      bans,
      picks,
      bansEach: settings.bans,
      picksEach: settings.picks,
    }),
    steps: {
      due(_, own) {
        const turn = turnIn(own);
        return turn && { name: turn.name, kind: "open", seats: [turn.seat], silence: own.pool[0] };
      },
      legal: (_, { pool }) => [...pool],
      play({ fighters }, own, moves) {
        const turn = turnIn(own);
        if (!turn) throw new Error("The draft is over");
        const { name, seat } = turn;
        const skill = moves[seat] as SkillId;
        const list = name === BAN ? "bans" : "picks";
        own.pool = own.pool.filter((id) => id !== skill);
        own[list] = { ...own[list], [seat]: [...own[list][seat], skill] };
        fighters[seat].skills = ["attack", ...own.picks[seat]];
      },
    },
    whyBarred: (_, __, skill) => `You did not pick ${titled(skill)}.`,
  },
  bot: {
    steps: {
      [BAN]({ seat }, context, { shown: { pool } }) {
        const favourite = context.read(FIGHT);
        // Seat a picks first, so it has no reason to ban what it wants.
        const others = seat === "a" ? pool.filter((id) => !LASTING_GUARDS.includes(id)) : pool;
        return pool.find((id) => id === favourite) ?? drawByWorth(others.length > 0 ? others : pool, context);
      },
      [PICK]({ seat }, context, { shown: { pool, picks } }) {
        const guards = pool.filter((id) => LASTING_GUARDS.includes(id));
        const needsGuard = guards.length > 0 && !picks[seat as Seat].some((id) => LASTING_GUARDS.includes(id));
        return drawByWorth(needsGuard ? guards : pool, context);
      },
    },
  },
};
