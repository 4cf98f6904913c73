import { z } from "zod";
import {
  type BySeat,
  bySeat,
  bySeatSchema,
  intBetween,
  leader,
  SEATS,
  type Seat,
  titled,
} from "../../../game/index.ts";
import { useWhatIsLeft } from "../bots/without-attack.ts";
import { healthier } from "../flow.ts";
import { isStrike, SKILLS, type SkillId } from "../names.ts";
import { CORE } from "../rulesets.ts";
import { type Fighter, isCharging, skillsIn } from "../state.ts";
import type { Variant } from "./variant.ts";

const settingsSchema = z
  .strictObject({ uses: intBetween(1, 20).describe("How often a fighter may start each skill.") })
  .describe("Skills run out. The fight ends when neither fighter has a strike left.");

const viewSchema = z.object({
  usesLeft: bySeatSchema(z.partialRecord(z.enum(SKILLS), z.int().min(0))).describe(
    "How often each may still start each skill.",
  ),
});

export const permadeathSchemas = { settingsSchema, viewSchema };

type Settings = z.infer<typeof settingsSchema>;

interface Permadeath {
  usesLeft: BySeat<Partial<Record<SkillId, number>>>;
}

const DEXTERITY = "dexterity";

/** A strike that has been started counts until its blow has landed. */
function hasStrikeLeft(fighter: Fighter): boolean {
  const { skills = [], action } = fighter;
  if (action && isStrike(action.skill) && (isCharging(fighter) || action.phase === "striking")) return true;
  return skills.some(isStrike) || action?.phase === "finishing";
}

export const permadeath: Variant<Settings, Permadeath, z.infer<typeof viewSchema>> = {
  builtIn: {
    description: "You have each skill once. When nobody has a strike left, the healthier fighter wins.",
    rules: { ...CORE, id: "arena-permadeath", permadeath: { uses: 1 } },
  },
  changes: ["skills"],
  needs: ["seats"],
  start({ rules, fighters }, { uses }) {
    const skills = skillsIn(rules);
    for (const seat of SEATS) fighters[seat].skills = skills;
    return { usesLeft: bySeat(() => Object.fromEntries(skills.map((id) => [id, uses]))) };
  },
  hooks: {
    view: (_, { usesLeft }) => ({ usesLeft }),
    whyBarred: (_, __, skill) => `You have used up ${titled(skill)}.`,
    onSkillStart({ fighters }, own, seat: Seat, skill) {
      const left = { ...own.usesLeft[seat], [skill]: (own.usesLeft[seat][skill] ?? 0) - 1 };
      own.usesLeft = { ...own.usesLeft, [seat]: left };
      fighters[seat].skills = SKILLS.filter((id) => left[id]);
    },
    result(arena) {
      const { fighters } = arena;
      if (SEATS.some((seat) => hasStrikeLeft(fighters[seat]))) return null;
      const winner = healthier(arena);
      if (winner) return { winner, reason: "health" };
      return { winner: leader(bySeat((seat) => fighters[seat].loadout.dexterity)), reason: DEXTERITY };
    },
  },
  bot: {
    react: (situation, contextFor, { usual }) => (situation.self.action ? usual : useWhatIsLeft)(situation, contextFor),
  },
};
