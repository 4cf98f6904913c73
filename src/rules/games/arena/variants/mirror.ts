import { z } from "zod";
import { type BySeat, other, SEATS, type Seat } from "../../../game/index.ts";
import { useWhatIsLeft } from "../bots/without-attack.ts";
import { dealDamage } from "../damage.ts";
import { baseDamage } from "../formulas.ts";
import { steer } from "../movement.ts";
import type { SkillId } from "../names.ts";
import { CORE } from "../rulesets.ts";
import { addNotice, type WorkingCopy } from "../state.ts";
import { stun } from "../stuns-and-knockdowns.ts";
import { ticks } from "../units.ts";
import type { Variant } from "./variant.ts";

const settingsSchema = z
  .strictObject({ barTicks: ticks(1, "How long neither may start that skill again.") })
  .describe("Two fighters who start the same skill within `clashTicks` are both cursed.");

const viewSchema = z.object({
  curses: z.int().min(0).describe("How often the pair has been cursed. A barred skill is in `cooldowns`."),
});

export const mirrorSchemas = { settingsSchema, viewSchema };

type Settings = z.infer<typeof settingsSchema>;

interface Mirror {
  settings: Settings;
  lastStarts: Partial<BySeat<{ skill: SkillId; tick: number }>>;
  curses: number;
}

/** The skill is lost, and so is its stamina. No blow has landed yet, since a swing outlasts the window. */
function curse(copy: WorkingCopy, { barTicks }: Settings, seat: Seat, skill: SkillId): void {
  const { rules, tick, fighters } = copy;
  const self = fighters[seat];
  self.action = null;
  self.cooldowns[skill] = Math.max(self.cooldowns[skill] ?? 0, tick + barTicks);
  const damage = dealDamage(copy, seat, baseDamage(rules, fighters[other(seat)].loadout));
  stun(copy, seat);
  steer(copy, seat, true);
  addNotice(copy, { kind: "cursed", seat, skill, damage });
}

export const mirror: Variant<Settings, Mirror, z.infer<typeof viewSchema>> = {
  builtIn: {
    description:
      "Start the same skill together and you are both cursed: hurt, stunned, and without that skill for 5 s.",
    rules: { ...CORE, id: "arena-mirror", mirror: { barTicks: 100 } },
  },
  needs: ["seats", "tells"],
  start: (_, settings) => ({ settings, lastStarts: {}, curses: 0 }),
  hooks: {
    view: (_, { curses }) => ({ curses }),
    onSkillStart(copy, own, seat: Seat, skill) {
      const { rules, tick, tickOffset } = copy;
      // A skill started in an earlier round has been dropped.
      const earliest = Math.max(tickOffset, tick - rules.clashTicks);
      const theirs = own.lastStarts[other(seat)];
      if (theirs?.skill !== skill || theirs.tick < earliest) {
        own.lastStarts = { ...own.lastStarts, [seat]: { skill, tick } };
        return;
      }
      own.lastStarts = {};
      own.curses++;
      for (const each of SEATS) curse(copy, own.settings, each, skill);
    },
  },
  bot: {
    react(situation, contextFor, { usual }) {
      const { action, cooldowns } = situation.self;
      return (!action && cooldowns.attack ? useWhatIsLeft : usual)(situation, contextFor);
    },
  },
};
