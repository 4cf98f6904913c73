import { type AnySeat, type BotStrategy, LEVELS } from "../../game/index.ts";
import { noviceInput } from "./bots/novice.ts";
import { isNovice, type Reaction, situationOf } from "./bots/situation.ts";
import { skilledInput } from "./bots/skilled.ts";
import { betterTarget } from "./bots/targets.ts";
import type { ArenaLoadout } from "./loadout.ts";
import { FIGHT, READY, SKILLS } from "./names.ts";
import type { ArenaRules } from "./ruleset-schema.ts";
import { guardOf, isCharging, isFloored } from "./state.ts";
import { variantsOf } from "./variants/list.ts";
import type { TeamArenaView } from "./view-schema.ts";

const plainReaction: Reaction = (situation, contextFor) => {
  const { self, view } = situation;
  if (isFloored(self) || (self.action && !isCharging(self) && !guardOf(self))) return null;
  if (isNovice(contextFor)) return noviceInput(situation, contextFor);
  return (view.teams && betterTarget(situation)) ?? skilledInput(situation, contextFor);
};

export const botStrategy: BotStrategy<ArenaRules, ArenaLoadout, TeamArenaView, AnySeat> = {
  levels: LEVELS,
  habits: { [FIGHT]: SKILLS },
  choose(observation, context) {
    const { rules, view, step } = observation;
    for (const { id, variant, settings } of variantsOf(rules)) {
      const choose = variant.bot?.steps?.[step.name];
      if (choose) return { move: choose(situationOf(observation), context, { settings, shown: view.variants?.[id] }) };
    }
    return { move: READY };
  },
  react(observation, contextFor) {
    const situation = situationOf(observation);
    const { rules, view, self } = situation;
    if (!view.variants) return plainReaction(situation, contextFor);
    if (self.health === 0) return null;
    // Each variant may answer by itself, or ask the ones after it in the list.
    const reaction = variantsOf(rules).reduceRight<Reaction>((usual, { id, variant: { bot }, settings }) => {
      const known = { settings, shown: view.variants?.[id], usual };
      return bot?.react ? (each, context) => bot.react?.(each, context, known) ?? null : usual;
    }, plainReaction);
    return reaction(situation, contextFor);
  },
};
