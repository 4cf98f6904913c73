import { z } from "zod";
import { atSeat, type BotChoice, teamOf } from "../../../game/index.ts";
import { inReach, walk, walkAlong } from "../bots/footwork.ts";
import { type Situation, usableSkills } from "../bots/situation.ts";
import { bearing, between, plus, within, withLength } from "../geometry.ts";
import { isStrike, type StrikeId } from "../names.ts";
import { CORE } from "../rulesets.ts";
import { isInstant } from "../skill-phases.ts";
import { isCharging, skillIn, type VisibleFighter } from "../state.ts";
import { standingEnemies } from "../teams.ts";
import type { Variant } from "./variant.ts";

const settingsSchema = z
  .strictObject({ friendlyFire: z.boolean().describe("Whether a strike also hits an ally in its range.") })
  .describe("Four seats: `a` and `c` against `b` and `d`. A strike hits every enemy in its range.");

const viewSchema = z.object({ friendlyFire: z.boolean().describe("Whether a strike also hits an ally in its range.") });

export const teamFightSchemas = { settingsSchema, viewSchema };

type Settings = z.infer<typeof settingsSchema>;

/** How much farther than a strike's range a bot wants its ally, who may have moved since the bot last saw them. */
const MARGIN = 40;

/** Walks to the side of the target that is away from the ally, where a strike reaches only the target. */
function stepAside(situation: Situation, ally: VisibleFighter, skill: StrikeId): BotChoice | null {
  const { rules, self, rival } = situation;
  const spot = plus(rival.position, withLength(bearing(ally, rival), skillIn(rules, skill).range - MARGIN / 2));
  return walkAlong(situation, between(self.position, spot));
}

/** Changes a choice that would hit the ally, or that would walk back into them. */
function sparing(situation: Situation, ally: VisibleFighter, choice: BotChoice | null): BotChoice | null {
  const { rules, self } = situation;
  const charged = self.action && isCharging(self) && isStrike(self.action.skill) ? self.action.skill : null;
  const skill = charged ?? "attack";
  const move = choice?.move ?? "";
  const isNear = (strike: StrikeId, more = 0) => within(self, ally, skillIn(rules, strike).range + MARGIN + more);
  if (isStrike(move) && isInstant(rules, self, move)) return isNear(move) ? stepAside(situation, ally, move) : choice;
  if (move === "release") return isNear(skill) ? stepAside(situation, ally, skill) : choice;
  const closesIn = move === "walk/toward" || (!choice && self.walk === "toward");
  if (!closesIn || !inReach(situation, skill) || !isNear(skill, MARGIN)) return choice;
  return isNear(skill) ? stepAside(situation, ally, skill) : walk(situation, null);
}

export const teamFight: Variant<Settings, Settings, z.infer<typeof viewSchema>> = {
  builtIn: {
    description: "Two against two. A strike hits everyone in its range, and that includes your ally.",
    rules: { ...CORE, id: "arena-teams", teamFight: { friendlyFire: true } },
  },
  changes: ["seats"],
  formation: {
    teams: [
      ["a", "c"],
      ["b", "d"],
    ],
    marks: { a: { x: -80, y: -60 }, b: { x: 80, y: -60 }, c: { x: -80, y: 60 }, d: { x: 80, y: 60 } },
  },
  start: (_, settings) => settings,
  hooks: {
    view: (_, { friendlyFire }) => ({ friendlyFire }),
    exposedTo: (arena, { friendlyFire }, seat) =>
      friendlyFire ? arena.seats.filter((each) => each !== seat) : standingEnemies(arena, seat),
  },
  bot: {
    react(situation, contextFor, { settings, usual }) {
      const { rules, view, seat, self } = situation;
      const ally = teamOf(view.teams, seat)
        .filter((each) => each !== seat)
        .map((each) => atSeat(view.fighters, each))
        .find(({ health }) => health > 0);
      if (!ally || !settings.friendlyFire) return usual(situation, contextFor);
      // No footwork takes an ally out of the range of a strike that covers most of the ground.
      const skills = usableSkills(situation).filter(
        (id) => id === "attack" || !isStrike(id) || 2 * skillIn(rules, id).range < rules.ground.radius,
      );
      return sparing(situation, ally, usual({ ...situation, self: { ...self, skills } }, contextFor));
    },
  },
};
