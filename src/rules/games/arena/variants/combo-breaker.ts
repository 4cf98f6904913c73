import { z } from "zod";
import { type AnySeat, atSeat, type ByAnySeat, byAnySeat, byAnySeatSchema, intBetween } from "../../../game/index.ts";
import { inReach } from "../bots/footwork.ts";
import { isNovice } from "../bots/situation.ts";
import { shortened } from "../formulas.ts";
import { steer } from "../movement.ts";
import { CORE } from "../rulesets.ts";
import { provokeIfDue, raiseIfDue, releaseIfDue } from "../skill-phases.ts";
import { addNotice, isCharging, isDazed, isFloored, type WorkingCopy } from "../state.ts";
import { knockDown } from "../stuns-and-knockdowns.ts";
import { targetOf } from "../teams.ts";
import type { Variant } from "./variant.ts";

const settingsSchema = z
  .strictObject({ losses: intBetween(1, 100).describe("The exchanges lost in a row that earn it.") })
  .describe("A losing streak earns the input `combo-breaker`, which knocks the opponent down and stuns them.");

const viewSchema = z.object({
  needed: z.int().min(1).describe("The exchanges lost in a row that earn a Combo Breaker."),
  losses: byAnySeatSchema(z.int().min(0)).describe("The exchanges that each has lost in a row."),
  ready: byAnySeatSchema(z.boolean()).describe("Whether each has a Combo Breaker to use."),
});

export const comboBreakerSchemas = { settingsSchema, viewSchema };

type Settings = z.infer<typeof settingsSchema>;

interface ComboBreaker {
  settings: Settings;
  losses: ByAnySeat<number>;
  ready: ByAnySeat<boolean>;
}

const INPUT = "combo-breaker";
const HOLDS = ["stunned", "reeling", "knocked-back", "knocked-down", "overwhelmed"] as const;

function breakFree(copy: WorkingCopy, seat: AnySeat): void {
  const self = copy.fighters[seat];
  if (isFloored(self)) self.slideUntil = 0;
  for (const state of HOLDS) delete self.states[state];
  // A skill that was charged during the stun has been waiting for its end.
  for (const stage of [raiseIfDue, provokeIfDue, releaseIfDue]) stage(copy, seat);
}

/** A knockdown would replace a stun, so the stun lasts on after it. */
function floorAndStun(copy: WorkingCopy, seat: AnySeat): void {
  const { rules } = copy;
  const fighter = copy.fighters[seat];
  fighter.states.stunned = knockDown(copy, seat) + shortened(rules, rules.control.stunTicks, fighter.loadout);
  fighter.streak = 0;
  steer(copy, seat);
}

export const comboBreaker: Variant<Settings, ComboBreaker, z.infer<typeof viewSchema>> = {
  builtIn: {
    description: "Lose three exchanges in a row to earn a Combo Breaker, which frees you and floors your opponent.",
    rules: { ...CORE, id: "arena-combo-breaker", comboBreaker: { losses: 3 } },
  },
  start: ({ teams }, settings) => ({
    settings,
    losses: byAnySeat(teams, () => 0),
    ready: byAnySeat(teams, () => false),
  }),
  hooks: {
    view: (_, { settings, losses, ready }) => ({ needed: settings.losses, losses, ready }),
    onExchange(_, own, winner, loser) {
      const lost = atSeat(own.losses, loser) + 1;
      own.losses = { ...own.losses, [winner]: 0, [loser]: lost };
      if (lost >= own.settings.losses) own.ready = { ...own.ready, [loser]: true };
    },
    input: {
      id: INPUT,
      objection(_, { settings, losses, ready }, seat) {
        if (ready[seat]) return null;
        return `A Combo Breaker needs ${settings.losses} exchanges lost in a row, and you have lost ${losses[seat]}.`;
      },
      play(copy, own, seat) {
        own.losses = { ...own.losses, [seat]: 0 };
        own.ready = { ...own.ready, [seat]: false };
        const target = targetOf(copy, seat);
        floorAndStun(copy, target);
        breakFree(copy, seat);
        addNotice(copy, { kind: INPUT, seat, other: target });
      },
    },
  },
  bot: {
    react(situation, contextFor, { shown, usual }) {
      const { seat, self, rival } = situation;
      // A skilled bot waits until it escapes something, spoils a skill, or can follow up.
      const pays = isFloored(self) || isDazed(self) || isCharging(rival) || inReach(situation, "attack");
      const uses = shown.ready[seat] && !isFloored(rival) && (pays || isNovice(contextFor));
      return uses ? { move: INPUT } : usual(situation, contextFor);
    },
  },
};
